/** `gpuir launch`. */
import { UsageError } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';

export function launch(_invocation: Invocation): Promise<number> {
  throw new UsageError('gpuir launch is not built yet');
}
