/** Branch weights may say that they come from `llvm.expect`, and a check may be left to the profile. */
import type { MetadataNode } from '@gpuir/ir-core';
import { number } from '../intrinsics/arithmetic.js';
import type { ConversionStep } from '../step.js';

export const expectedWeights: ConversionStep = {
  release: 19,
  down(conversion) {
    conversion.replaceCalls(/^allow\.(?:runtime|ubsan)\.check$/, (call) => number(call.type, 1));
    const isMarked = (node: MetadataNode | undefined): boolean =>
      node?.getString(0) === 'branch_weights' && node.getString(1) === 'expected';
    if (!conversion.nodes('').some(isMarked)) return;
    const plain = new Map<MetadataNode, MetadataNode>();
    for (const instruction of conversion.opcodes().flatMap((opcode) => conversion.instructions(opcode))) {
      const weights = instruction.getMetadata('prof');
      if (weights === undefined || !isMarked(weights)) continue;
      if (!plain.has(weights)) plain.set(weights, conversion.module.metadataTuple(weights.operands.toSpliced(1, 1)));
      instruction.setMetadata('prof', plain.get(weights));
    }
  },
};
