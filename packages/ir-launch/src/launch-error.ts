import { UsageError } from '@gpuir/pass-registry';

/** A launch that could not run, or could not finish. The message says why. */
export class LaunchError extends UsageError {}
