/** A subprogram names its compile unit, which used to list it; and the unit's `emissionKind` became a keyword. */
import { debugConstant, type MetadataNode } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import { listIn, setList } from '../debug-info/fields.js';
import type { ConversionStep } from '../step.js';

const EMISSION_KINDS = ['NoDebug', 'FullDebug', 'LineTablesOnly'];

export const subprogramUnits: ConversionStep = {
  release: 3.9,
  down(conversion) {
    const lists = new Map(conversion.nodes('DICompileUnit').map((unit) => [unit, listIn(unit, 'subprograms')]));
    for (const subprogram of conversion.nodes('DISubprogram')) {
      lists.get(subprogram.getNode('unit')!)?.push(subprogram);
      subprogram.delete('unit');
    }
    for (const [unit, subprograms] of lists) {
      setList(unit, 'subprograms', subprograms);
      unit.set('emissionKind', unit.getNumber('emissionKind') === 1 ? 1 : 2);
    }
  },
  up(conversion) {
    const units = conversion.nodes('DICompileUnit');
    for (const unit of units) {
      for (const subprogram of listIn(unit, 'subprograms')) if (subprogram.distinct) subprogram.set('unit', unit);
      unit.delete('subprograms');
      const kind = EMISSION_KINDS.at(unit.getNumber('emissionKind') ?? 1);
      if (kind !== undefined) unit.set('emissionKind', debugConstant(kind));
    }
    for (const subprogram of conversion.nodes('DISubprogram')) {
      if (!subprogram.distinct || subprogram.getNode('unit') !== undefined) continue;
      if (units.length === 0) units.push(addUnit(conversion, subprogram));
      subprogram.set('unit', units[0]);
    }
    // Every unit must be listed now.
    const listed = conversion.module.getNamedMetadata('llvm.dbg.cu');
    if (units.length > 0) conversion.module.setNamedMetadata('llvm.dbg.cu', [...new Set([...listed, ...units])]);
  },
};

/** DXC tracks locations for its own messages without a compile unit, which a subprogram must now have. */
function addUnit(conversion: Conversion, subprogram: MetadataNode): MetadataNode {
  const file = subprogram.getNode('file') ?? conversion.addNode('DIFile', { filename: '<unknown>', directory: '' });
  const fields = { language: debugConstant('DW_LANG_C_plus_plus'), file, emissionKind: debugConstant('NoDebug') };
  return conversion.addNode('DICompileUnit', fields, true);
}
