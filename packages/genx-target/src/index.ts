/** The GenX plugin: a pass of IGC's vector compiler, and GenX's work-item model. */
import { definePlugin } from '@gpuir/pass-registry';

/** Everything that this package contributes to a registry. */
export default definePlugin({ name: '@gpuir/genx-target' });
