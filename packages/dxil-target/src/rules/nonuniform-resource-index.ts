/**
 * `nonuniform-resource-index`: an index into an array or a heap of resources that may differ within a wave, and lacks
 * `NonUniformResourceIndex`. A GPU that keeps descriptors in scalar registers then gives all lanes the first one's.
 */
import { defineLintRule, type LintRule } from '@gpuir/pass-registry';
import { handleCreatedBy } from '../shader/handles.js';
import { readResources } from '../shader/resources.js';
import { checkShaders } from './shader-uniformity.js';

export const nonuniformResourceIndex: LintRule = defineLintRule({
  name: 'nonuniform-resource-index',
  description: 'A resource index that may differ within a wave and lacks NonUniformResourceIndex',
  optIn: true,
  run(module, context) {
    const resources = readResources(module);
    checkShaders(module, context, {
      scope: 'subgroup',
      noun: 'indexed resource',
      messageFor(instruction) {
        const source = handleCreatedBy(instruction, resources);
        if (source?.index === undefined || source.index.kind === 'int' || source.isNonUniform) return undefined;
        const name = source.resource?.name;
        const array = source.heap ? `the ${source.heap} heap` : name ? `'${name}'` : 'an array of resources';
        return `this index into ${array} may differ within a wave, so it needs NonUniformResourceIndex`;
      },
      causesOf(creation, info) {
        const causes = info.explain(creation);
        // The only cause of dead code is that it is dead, and the last step of any other is the finding itself.
        return causes.filter(({ at, kind }) => at !== creation || kind === 'loop-exit');
      },
    });
  },
});
