/** `gpuir link`. */
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';

export function link(_invocation: Invocation): Promise<number> {
  throw new UsageError('gpuir link is not built yet');
}
