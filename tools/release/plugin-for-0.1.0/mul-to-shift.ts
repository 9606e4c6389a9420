import { Builder, constantInt } from '@gpuir/ir-core';
import { defineFunctionPass, definePlugin } from '@gpuir/pass-registry';

const mulToShift = defineFunctionPass({
  name: 'mul-to-shift',
  description: 'Turn multiplication by a power of two into a shift',
  options: { 'max-shift': { type: 'integer', default: 63, description: 'The longest shift to make' } },
  run(fn, { options, decline, count }) {
    for (const mul of fn.instructions()) {
      if (mul.opcode !== 'mul' || mul.right.kind !== 'int') continue;
      const bits = mul.right.unsigned.toString(2);
      if (!/^10*$/.test(bits) || bits.length - 1 > options['max-shift']) {
        decline(`${mul.right.unsigned} is not a small power of two`, mul);
        continue;
      }
      const shift = Builder.before(mul).binary('shl', mul.left, constantInt(mul.right.type, bits.length - 1));
      shift.takeName(mul);
      mul.replaceAllUsesWith(shift);
      mul.erase();
      count('multiplications replaced');
    }
  },
});

export default definePlugin({ name: 'my-passes', passes: [mulToShift] });
