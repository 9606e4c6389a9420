/** `gpuir info`. */
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';

export function info(_invocation: Invocation): Promise<number> {
  throw new UsageError('gpuir info is not built yet');
}
