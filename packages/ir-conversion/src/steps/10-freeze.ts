/**
 * `freeze`. It goes where its operand can be made well defined. Elsewhere the value passes through a volatile slot,
 * so that no optimizer can find `undef` behind it and give two uses two values.
 */
import { Builder } from '@gpuir/ir-core';
import { removeNeedlessFreezes } from '../intrinsics/needless-freezes.js';
import type { ConversionStep } from '../step.js';

export const freeze: ConversionStep = {
  release: 10,
  down(conversion) {
    removeNeedlessFreezes(conversion);
    conversion.replaceInstructions('freeze', (instruction, builder) => {
      const { type, value } = instruction;
      const slot = Builder.atStart(instruction.function.entry).alloca(type, { name: 'frozen' });
      builder.store(value, slot, { flags: ['volatile'] });
      return builder.load(type, slot, { flags: ['volatile'] });
    });
  },
};
