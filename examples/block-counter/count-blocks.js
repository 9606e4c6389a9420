/** A gpuir plugin that adds a buffer to a shader, and counts in it how often each block runs. */
import { shaderOf } from '@gpuir/dxil-target';
import { Builder, printName } from '@gpuir/ir-core';
import { defineModulePass, definePlugin } from '@gpuir/pass-registry';

const ATOMIC_ADD = 0;

const countBlocks = defineModulePass({
  name: 'count-blocks',
  description: 'Counts how often each block of a shader runs, in a buffer with a uint for each',
  options: {
    register: { type: 'integer', default: 0, description: "The buffer's u register" },
    space: { type: 'integer', default: 1000, description: "The buffer's register space" },
  },
  run(module, { options: { register, space }, remark, decline }) {
    const shader = shaderOf(module);
    if (shader === undefined) return decline('this is not a DXIL shader');
    const counts = shader.addResource({ name: 'blockCounts', class: 'UAV', kind: 'RawBuffer', register, space });

    // A root signature must cover every resource. The new parameter goes last, so the others keep their numbers.
    const root = shader.rootSignature;
    const parameter = { type: 'UAV', visibility: 'all', register, space, flags: 0 };
    if (root) shader.setRootSignature({ ...root, parameters: [...root.parameters, parameter] });

    let counter = 0;
    for (const fn of module.definitions()) {
      const blocks = fn.blocks().map((block) => [Builder.before(block.firstInsertionPoint), printName(block)]);
      const handle = shader.createHandle(blocks[0][0], counts);
      for (const [builder, name] of blocks) {
        remark(`counter ${counter} is for block ${name}`, builder.block);
        const operands = { handle, atomicOp: ATOMIC_ADD, offset0: 4 * counter++, newValue: 1 };
        shader.call(builder, 'AtomicBinOp', operands, module.types.i32);
      }
      // Every function now writes memory, so neither it nor a call of it may still promise not to.
      fn.update({ attributes: writingMemory(fn.attributes) });
      for (const call of fn.users()) if (call.opcode === 'call') call.setAttributes(writingMemory(call.attributes));
    }
  },
});

function writingMemory(attributes) {
  return attributes.withFunction(attributes.fn.without('readnone').without('readonly').without('argmemonly'));
}

export default definePlugin({ name: 'block-counter', passes: [countBlocks] });
