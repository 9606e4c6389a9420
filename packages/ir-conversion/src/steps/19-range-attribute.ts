/** `range(...)` on a result says what `!range` on each call used to. */
import { constantInt } from '@gpuir/ir-core';
import type { ConversionStep } from '../step.js';

export const rangeAttribute: ConversionStep = {
  release: 19,
  down(conversion) {
    const { input, module, mapper } = conversion;
    for (const original of input.functions()) {
      const range = original.attributes.result.get('range');
      const fn = range && original.isIntrinsic ? mapper.lookup(original) : undefined;
      // Only an intrinsic's is kept, as clang did: it bounds the ids of work-items, which address arithmetic gains from.
      if (range?.form !== 'range' || fn?.kind !== 'function' || fn.isErased || range.start === range.end) continue;
      const type = fn.functionType.returnType;
      if (type.kind !== 'integer') continue;
      const node = module.metadataTuple([constantInt(type, range.start), constantInt(type, range.end)]);
      for (const user of fn.users()) {
        if (user.kind === 'instruction' && user.opcode === 'call' && user.getMetadata('range') === undefined)
          user.setMetadata('range', node);
      }
    }
  },
};
