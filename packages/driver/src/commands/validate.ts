/** `gpuir validate`. */
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';

export function validate(_invocation: Invocation): Promise<number> {
  throw new UsageError('gpuir validate is not built yet');
}
