/** `gpuir reduce`. */
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';

export function reduce(_invocation: Invocation): Promise<number> {
  throw new UsageError('gpuir reduce is not built yet');
}
