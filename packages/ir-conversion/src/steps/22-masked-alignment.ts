/** A masked access states its alignment as an attribute of its pointer, rather than as the argument after that. */
import { type Attribute, constantInt, type IrFunction, type Value } from '@gpuir/ir-core';
import { replaceEverywhere } from '../attribute-edits.js';
import { argumentIndices, changeCalls } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

const NAMES = /^masked\.(?:load|store|gather|scatter)$/;

function pointerIndexOf({ functionType }: IrFunction): number {
  return functionType.returnType.kind === 'void' ? 1 : 0;
}

export const maskedAlignment: ConversionStep = {
  release: 22,
  down(conversion) {
    for (const fn of conversion.intrinsics(NAMES)) {
      if (fn.functionType.parameters.length !== 3) continue;
      const index = pointerIndexOf(fn);
      changeCalls(conversion, fn, (call, _builder, name) => {
        const align = call.attributes.parameter(index).get('align');
        const bytes = constantInt(call.type.types.i32, align?.form === 'integer' ? align.value : 1);
        return {
          name,
          arguments: (argumentIndices(call) as (number | Value)[]).toSpliced(index + 1, 0, bytes),
          attributes: (kept) => replaceEverywhere(kept, 'align', () => []),
        };
      });
    }
  },
  up(conversion) {
    for (const fn of conversion.intrinsics(NAMES)) {
      if (fn.functionType.parameters.length !== 4) continue;
      const index = pointerIndexOf(fn);
      changeCalls(conversion, fn, (call, _builder, name) => {
        const stated = call.operand(index + 1);
        const align: Attribute = {
          form: 'integer',
          name: 'align',
          value: (stated.kind === 'int' && stated.unsigned) || 1n,
        };
        return {
          name,
          arguments: argumentIndices(call).toSpliced(index + 1, 1),
          attributes: (kept) => kept.withParameter(index, kept.parameter(index).with(align)),
        };
      });
    }
  },
};
