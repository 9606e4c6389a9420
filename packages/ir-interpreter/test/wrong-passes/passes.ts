/** Passes that are wrong on purpose. Each has a file of its name here, on which validation must catch it. */
import { isCallSite, isOpcode, nullValue } from '@gpuir/ir-core';
import { defineFunctionPass, defineModulePass, definePlugin } from '@gpuir/pass-registry';

function onEach(name, description, opcode, rewrite) {
  return defineFunctionPass({
    name,
    description,
    run(fn) {
      for (const instruction of fn.instructions()) {
        if (!instruction.isErased && instruction.opcode === opcode) rewrite(instruction);
      }
    },
  });
}

function replace(instruction, value) {
  instruction.replaceAllUsesWith(value);
  instruction.erase();
}

function laterIn(instruction) {
  return instruction.parent.instructions().filter((each) => instruction.comesBefore(each));
}

const passes = [
  defineModulePass({
    name: 'fold-store-across-call',
    description: "Makes main's stores into initializers, whatever is called before them",
    run(module) {
      for (const store of module.getFunction('main').instructions()) {
        if (store.opcode !== 'store' || store.pointer.kind !== 'variable') continue;
        store.pointer.setInitializer(store.value);
        store.erase();
      }
    },
  }),
  onEach('forward-store-across-call', 'Forwards a store to a load, past calls', 'store', (store) => {
    for (const load of laterIn(store))
      if (load.opcode === 'load' && load.pointer === store.pointer) replace(load, store.value);
  }),
  onEach('drop-store-before-call', 'Erases a store that a later one overwrites, past calls', 'store', (store) => {
    if (laterIn(store).some((later) => later.opcode === 'store' && later.pointer === store.pointer)) store.erase();
  }),
  onEach('ignore-aliasing', 'Moves a load above a store through another pointer', 'load', (load) =>
    load.moveBefore(load.previous),
  ),
  onEach('over-align-load', 'Claims that every load is aligned to 16', 'load', (load) => load.setAlignment(16)),
  onEach('drop-volatile-store', 'Erases stores to slots that are never read', 'store', (store) => {
    if (isOpcode(store.pointer, 'alloca') && store.pointer.hasOneUse) store.erase();
  }),
  onEach('take-wrong-phi-input', 'Replaces a phi with its first input', 'phi', (phi) => replace(phi, phi.operand(0))),
  onEach('fold-fmul-by-zero', 'Turns x * 0.0 into 0.0 without fast-math', 'fmul', (product) => {
    if (product.right === nullValue(product.type)) replace(product, product.right);
  }),
  onEach('assume-no-overflow', 'Marks every addition nsw', 'add', (sum) => sum.setFlag('nsw')),
  onEach('drop-freeze', 'Treats freeze as a copy', 'freeze', (freeze) => replace(freeze, freeze.value)),
  onEach('speculate-division', 'Hoists a division above its guard', 'udiv', (each) =>
    each.moveBefore(each.function.entry.terminator),
  ),
  onEach('speculate-load', 'Hoists a load above its guard', 'load', (each) =>
    each.moveBefore(each.function.entry.terminator),
  ),
  onEach('swap-calls', 'Reorders two calls with effects', 'call', (call) => {
    if (isCallSite(call.next) && call.callee.name === 'lock') call.next.moveBefore(call);
  }),
  onEach('drop-switch-case', 'Loses the last case of a switch', 'switch', (each) =>
    each.setCases(each.cases().slice(0, -1)),
  ),
  onEach('swap-fast-operands', 'Commutes a subtraction because it is fast', 'fsub', (difference) => {
    const { left, right } = difference;
    difference.setOperand(0, right);
    difference.setOperand(1, left);
  }),
  onEach('never-leave-loop', 'Takes every branch to be true', 'br', (branch) => {
    if (branch.condition) branch.setOperand(1, branch.parent);
  }),
  defineModulePass({
    name: 'merge-unequal-tables',
    description: 'Gives all constants the initializer of the first',
    run(module) {
      const [first, ...rest] = module.variables();
      for (const variable of rest) variable.setInitializer(first.initializer);
    },
  }),
  defineModulePass({
    name: 'make-globals-constant',
    description: 'Marks every global constant',
    run(module) {
      for (const variable of module.variables()) variable.update({ isConstant: true });
    },
  }),
];

export default definePlugin({ name: 'wrong-passes', passes });
