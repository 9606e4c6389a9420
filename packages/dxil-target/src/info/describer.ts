/** What `gpuir info` says of a shader. */
import type { ModuleDescriber } from '@gpuir/ir-analysis';
import { shaderOf } from '../shader/shader.js';
import { shaderData } from './shader-data.js';
import { shaderSections } from './shader-sections.js';

/** The plugin's entry for the extension point `moduleDescribers`. */
export const dxilDescriber: ModuleDescriber = {
  name: 'dxil',
  describe(module) {
    const shader = shaderOf(module);
    if (shader === undefined) return undefined;
    const data = shaderData(shader);
    return { data, sections: shaderSections(data), showsKernels: true };
  },
};
