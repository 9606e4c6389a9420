/** `denormal_fpenv` took the place of the string attributes `"denormal-fp-math"` and `"denormal-fp-math-f32"`. */
import type { DenormalMode } from '@gpuir/ir-core';
import { replaceEverywhere, stringAttribute, stringValueOf } from '../attribute-edits.js';
import type { ConversionStep } from '../step.js';

const [OTHER, FLOAT] = ['denormal-fp-math', 'denormal-fp-math-f32'];

const SPELLINGS: Readonly<Record<DenormalMode['input'], string>> = {
  ieee: 'ieee',
  preservesign: 'preserve-sign',
  positivezero: 'positive-zero',
  dynamic: 'dynamic',
};

function spell({ output, input }: DenormalMode): string {
  return `${SPELLINGS[output]},${SPELLINGS[input]}`;
}

function read(text: string): DenormalMode {
  const kinds = Object.keys(SPELLINGS) as DenormalMode['input'][];
  const [output, input = output] = text
    .split(',')
    .map((word) => kinds.find((kind) => SPELLINGS[kind] === word) ?? 'ieee');
  return { output, input };
}

export const denormalEnvironment: ConversionStep = {
  release: 23,
  attributesDown: (list) =>
    replaceEverywhere(list, 'denormal_fpenv', (attribute) => {
      if (attribute.form !== 'denormal_fpenv') return [attribute];
      const [other, float] = [spell(attribute.other), spell(attribute.float)];
      return [
        ...(other === 'ieee,ieee' ? [] : [stringAttribute(OTHER, other)]),
        ...(float === other ? [] : [stringAttribute(FLOAT, float)]),
      ];
    }),
  attributesUp(list) {
    const { fn } = list;
    if (!fn.has(OTHER) && !fn.has(FLOAT)) return list;
    const other = stringValueOf(fn, OTHER) ?? 'ieee';
    const modes = { other: read(other), float: read(stringValueOf(fn, FLOAT) ?? other) };
    const rest = fn.without(OTHER).without(FLOAT);
    if (Object.values(modes).every((mode) => spell(mode) === 'ieee,ieee')) return list.withFunction(rest);
    return list.withFunction(rest.with({ form: 'denormal_fpenv', name: 'denormal_fpenv', ...modes }));
  },
};
