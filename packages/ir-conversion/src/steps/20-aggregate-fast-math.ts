/** A call, a phi or a select may have fast-math flags when it gives a struct of floats; an array could since LLVM 10. */
import type { Release, Type } from '@gpuir/ir-core';
import { fastMathOf } from '../intrinsics/arithmetic.js';
import type { ConversionStep } from '../step.js';

function hadFlags(type: Type, release: Release): boolean {
  return type.kind === 'array' ? release >= 10 && hadFlags(type.element, release) : type.kind !== 'struct';
}

export const aggregateFastMath: ConversionStep = {
  release: 20,
  down(conversion) {
    for (const instruction of conversion.aggregateInstructions()) {
      const { opcode, type } = instruction;
      const mayHaveFlags = opcode === 'call' || opcode === 'phi' || opcode === 'select';
      if (!mayHaveFlags || hadFlags(type, conversion.release) || fastMathOf(instruction).length === 0) continue;
      conversion.dropHint(`the fast-math flags of a ${opcode} that gives an aggregate`, instruction);
      instruction.setFlag('fast', false);
    }
  },
};
