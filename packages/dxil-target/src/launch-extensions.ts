/** What tells a launch where this target's built-ins are. */
import { launchTargets } from '@gpuir/ir-analysis';
import type { Plugin } from '@gpuir/pass-registry';

export const launchExtensions: NonNullable<Plugin['extensions']> = [
  launchTargets.entry({
    appliesTo: (module) => module.triple.startsWith('dxil'),
    load: async () => (await import('./launch.js')).launchTarget,
  }),
];
