/** `strip-debug`: leaves no debug info and no embedded source, in the module or in the container that it came in. */
import { containerWriters } from '@gpuir/ir-analysis';
import { stripDebugInfo } from '@gpuir/ir-editing';
import { defineModulePass } from '@gpuir/pass-registry';

export const stripDebug = defineModulePass({
  name: 'strip-debug',
  description: 'Remove all debug info and embedded source',
  run(module, { extensions }) {
    stripDebugInfo(module);
    for (const writer of extensions(containerWriters)) writer.dropDebugParts?.(module);
  },
});
