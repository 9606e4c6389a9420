/**
 * A pass. Most GPUs have no integer divider, so a division costs dozens of instructions.
 *
 *     %q = udiv i32 %x, 8    ->    %q = lshr i32 %x, 3
 *
 * `exact` means the same on both: that no set bit is lost.
 */
import { Builder, constantInt } from '@gpuir/ir-core';
import { defineFunctionPass } from '@gpuir/pass-registry';

export const divideToShift = defineFunctionPass({
  name: 'divide-to-shift',
  description: 'Turn unsigned division by a power of two into a shift',
  run(fn, { decline, count }) {
    for (const division of fn.instructions()) {
      if (division.opcode !== 'udiv' || division.right.kind !== 'int') continue;
      const { type, unsigned } = division.right;
      const bits = unsigned.toString(2);
      if (!/^10*$/.test(bits)) {
        decline(`${unsigned} is not a power of two`, division);
        continue;
      }
      const amount = constantInt(type, bits.length - 1);
      const shift = Builder.before(division).binary('lshr', division.left, amount, { flags: division.flags() });
      shift.takeName(division);
      division.replaceAllUsesWith(shift);
      division.erase();
      count('divisions replaced');
    }
  },
});
