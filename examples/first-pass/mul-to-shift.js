import { Builder, constantInt, defineFunctionPass, definePlugin } from 'gpuir';

const mulToShift = defineFunctionPass({
  name: 'mul-to-shift',
  description: 'Turn multiplication by a power of two into a shift',
  run(fn) {
    for (const mul of fn.instructions()) {
      const bits = mul.opcode === 'mul' && mul.right.kind === 'int' ? mul.right.unsigned.toString(2) : '';
      if (!/^10*$/.test(bits)) continue;
      mul.replaceAllUsesWith(Builder.before(mul).binary('shl', mul.left, constantInt(mul.type, bits.length - 1)));
      mul.erase();
    }
  },
});

export default definePlugin({ name: 'my-passes', passes: [mulToShift] });
