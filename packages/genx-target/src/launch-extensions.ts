/** What tells a launch where this target's built-ins are. */
import type { Plugin } from '@gpuir/pass-registry';

export const launchExtensions: NonNullable<Plugin['extensions']> = [];
