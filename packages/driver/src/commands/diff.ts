/** `gpuir diff`. */
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';

export function diff(_invocation: Invocation): Promise<number> {
  throw new UsageError('gpuir diff is not built yet');
}
