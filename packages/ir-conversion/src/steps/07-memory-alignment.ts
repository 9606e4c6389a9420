/**
 * `llvm.memcpy`, `llvm.memmove` and `llvm.memset` state each pointer's alignment as an attribute. Before, one argument
 * gave the alignment of both.
 */
import { type Attribute, constantInt } from '@gpuir/ir-core';
import { replaceEverywhere } from '../attribute-edits.js';
import { type Call, changeCalls } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

const NAMES = /^mem(?:cpy|move|set)$/;

function pointersOf(call: Call): number[] {
  return call.operand(1).type.kind === 'pointer' ? [0, 1] : [0];
}

function alignmentOf(call: Call, index: number): bigint {
  const attribute = call.attributes.parameter(index).get('align');
  return attribute?.form === 'integer' ? attribute.value : 1n;
}

export const memoryAlignment: ConversionStep = {
  release: 7,
  down(conversion) {
    for (const fn of conversion.intrinsics(NAMES)) {
      if (fn.functionType.parameters.length !== 4) continue;
      changeCalls(conversion, fn, (call, _builder, name) => {
        const least = Math.min(...pointersOf(call).map((index) => Number(alignmentOf(call, index))));
        return {
          name,
          arguments: [0, 1, 2, constantInt(call.type.types.i32, least), 3],
          attributes: (kept) => replaceEverywhere(kept, 'align', () => []),
        };
      });
    }
  },
  up(conversion) {
    for (const fn of conversion.intrinsics(NAMES)) {
      if (fn.functionType.parameters.length !== 5) continue;
      changeCalls(conversion, fn, (call, _builder, name) => {
        const stated = call.operand(3);
        const align: Attribute = {
          form: 'integer',
          name: 'align',
          value: (stated.kind === 'int' && stated.unsigned) || 1n,
        };
        return {
          name,
          arguments: [0, 1, 2, 4],
          attributes: (kept) =>
            pointersOf(call).reduce((list, i) => list.withParameter(i, list.parameter(i).with(align)), kept),
        };
      });
    }
  },
};
