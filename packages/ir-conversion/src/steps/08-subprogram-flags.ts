/** Four fields of a subprogram became its `spFlags`, and a unit's `gnuPubnames` became a `nameTableKind`. */
import { debugConstant, debugConstantValue } from '@gpuir/ir-core';
import { wordsOf } from '../debug-info/fields.js';
import type { ConversionStep } from '../step.js';

const BOOLEANS = {
  isLocal: 'DISPFlagLocalToUnit',
  isDefinition: 'DISPFlagDefinition',
  isOptimized: 'DISPFlagOptimized',
};

/** By the number of the virtuality, less one. */
const VIRTUALITIES = [
  { flag: 'DISPFlagVirtual', virtuality: 'DW_VIRTUALITY_virtual' },
  { flag: 'DISPFlagPureVirtual', virtuality: 'DW_VIRTUALITY_pure_virtual' },
];

export const subprogramFlags: ConversionStep = {
  release: 8,
  down(conversion) {
    for (const subprogram of conversion.nodes('DISubprogram')) {
      if (subprogram.get('spFlags') === undefined) continue;
      const bits = subprogram.getNumber('spFlags') ?? 0;
      let rest = bits;
      const take = (flag: string): boolean => {
        const bit = debugConstantValue(debugConstant(flag))!;
        rest &= ~bit;
        return (bits & bit) !== 0;
      };
      subprogram.delete('spFlags');
      for (const [field, flag] of Object.entries(BOOLEANS)) subprogram.set(field, take(flag));
      for (const { flag, virtuality } of VIRTUALITIES)
        if (take(flag)) subprogram.set('virtuality', debugConstant(virtuality));
      if (rest !== 0) conversion.dropHint('the newer spFlags of a DISubprogram');
    }
    for (const unit of conversion.nodes('DICompileUnit')) {
      if (wordsOf(unit.get('nameTableKind'))[0] === 'GNU') unit.set('gnuPubnames', true);
      unit.delete('nameTableKind');
    }
  },
  up(conversion) {
    for (const subprogram of conversion.nodes('DISubprogram')) {
      if (subprogram.get('spFlags') !== undefined) continue;
      const virtuality = VIRTUALITIES[(subprogram.getNumber('virtuality') ?? 0) - 1];
      const words = virtuality === undefined ? [] : [virtuality.flag];
      for (const [field, flag] of Object.entries(BOOLEANS)) {
        if (subprogram.get(field) ?? field === 'isDefinition') words.push(flag);
        subprogram.delete(field);
      }
      subprogram.delete('virtuality');
      subprogram.set('spFlags', words.length === 0 ? 0 : debugConstant(...words));
    }
    for (const unit of conversion.nodes('DICompileUnit')) {
      if (unit.get('gnuPubnames') === true) unit.set('nameTableKind', debugConstant('GNU'));
      unit.delete('gnuPubnames');
    }
  },
};
