/** A subprogram retains the imports that are local to it, which its compile unit used to list. */
import type { MetadataNode } from '@gpuir/ir-core';
import { listIn, setList, subprogramAround } from '../debug-info/fields.js';
import type { ConversionStep } from '../step.js';

export const localImports: ConversionStep = {
  release: 17,
  down(conversion) {
    const imports = new Map(conversion.nodes('DICompileUnit').map((unit) => [unit, [] as MetadataNode[]]));
    for (const subprogram of conversion.nodes('DISubprogram')) {
      const nodes = listIn(subprogram, 'retainedNodes');
      const kept = nodes.filter(({ name }) => name === 'DILocalVariable' || name === 'DILabel');
      if (kept.length === nodes.length) continue;
      setList(subprogram, 'retainedNodes', kept);
      imports.get(subprogram.getNode('unit')!)?.push(...nodes.filter(({ name }) => name === 'DIImportedEntity'));
    }
    for (const [unit, moved] of imports)
      if (moved.length > 0) setList(unit, 'imports', [...listIn(unit, 'imports'), ...moved]);
  },
  up(conversion) {
    for (const unit of conversion.nodes('DICompileUnit')) {
      const imports = listIn(unit, 'imports');
      const kept = imports.filter((entity) => {
        const subprogram = subprogramAround(entity);
        if (subprogram) setList(subprogram, 'retainedNodes', [...listIn(subprogram, 'retainedNodes'), entity]);
        return subprogram === undefined;
      });
      if (kept.length < imports.length) setList(unit, 'imports', kept);
    }
  },
};
