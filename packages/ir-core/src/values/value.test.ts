import { parseModule } from '@gpuir/ir-parser';
import fc from 'fast-check';
import { buildModule, modulePlans } from '../../test/generated-module.js';
import { Builder, cloneInstruction, constantInt, printFunction, printModule, verifyModule } from '../index.js';

const pick = (items, choice) => items[choice % items.length];

test('random edits keep use lists right', () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { maxLength: 30 });
  const keepsLists = (plan, choices) => {
    const module = parseModule(printModule(buildModule(plan)));
    const fn = module.getFunction('f');
    const { i32 } = module.types;
    for (const [kind, a, b] of choices) {
      const [x, y] = [a, b].map((choice) => pick(fn.instructions(), choice));
      const other = pick([...fn.arguments, constantInt(i32, b), ...(y.type === i32 ? [y] : [])], b);
      const isMovable = x.next !== undefined;
      const actions = [
        () => x.type === i32 && x.replaceAllUsesWith(other),
        () => x.operandCount > 0 && x.operand(0).type === i32 && x.setOperand(0, other),
        () => isMovable && !x.hasUses && x.erase(),
        () => isMovable && x.moveBefore(y),
        () => isMovable && Builder.before(y).insert(cloneInstruction(x), 'copy'),
        () => x.opcode === 'phi' && x.setIncoming(x.incoming().slice(1)),
        () => x.opcode !== 'phi' && x.parent.splitBefore(x),
      ];
      pick(actions, kind)();
    }
    const instructions = fn.instructions();
    const describe = ({ user, index }) => `${instructions.indexOf(user)}.${index}`;
    const operands = instructions.flatMap((user) => user.operands().map((value, index) => ({ value, user, index })));
    for (const value of [...fn.arguments, ...fn.blocks(), ...instructions, module.getFunction('helper')]) {
      const wanted = operands.filter((operand) => operand.value === value);
      expect(value.uses().map(describe).sort()).toEqual(wanted.map(describe).sort());
    }
  };
  fc.assert(fc.property(modulePlans, edits, keepsLists), { seed: 3, numRuns: 200 });
});

test('replacing a global updates constants, initializers and metadata', () => {
  const module = parseModule(`
    @old = global i8 0
    @new = global i8 1
    @list = global [2 x ptr] [ptr @old, ptr getelementptr (i8, ptr @old, i64 1)]
    define i64 @f() { ret i64 ptrtoint (ptr @old to i64) }
    !0 = !{ptr @old, ptr getelementptr (i8, ptr @old, i64 2)}`);
  const old = module.getVariable('old');
  expect(() => old.erase()).toThrow('still has uses');
  old.replaceAllUsesWith(module.getVariable('new'));
  old.erase();
  expect(verifyModule(module)).toEqual([]);
  expect(printModule(module)).not.toMatch(/@old|poison/);
  expect(printModule(module).match(/@new/g)).toHaveLength(6);
});

test('erasing a value that has uses throws, and a dead cycle is erased as a group', () => {
  const fn = parseModule(`define void @f() {
    entry: br label %loop
    loop: %i = phi i8 [ 0, %entry ], [ %next, %loop ]
      %next = add i8 %i, 1
      br label %loop }`).getFunction('f');
  const [, phi, next] = fn.instructions();
  expect(() => next.erase()).toThrow('cannot erase %next: it still has uses, as in %i');
  expect(() => fn.eraseInstructions([phi])).toThrow('still has uses');
  expect(() => fn.blocks()[1].erase()).toThrow('still has uses');
  fn.eraseInstructions([phi, next]);
  expect(fn.instructions().map((each) => each.opcode)).toEqual(['br', 'br']);
});

test('erasing a block takes its entries out of phis', () => {
  const fn = parseModule(`define i8 @f() {
    entry: br label %join
    dead: %v = add i8 1, 2
      br label %join
    join: %r = phi i8 [ 0, %entry ], [ %v, %dead ]
      ret i8 %r }`).getFunction('f');
  fn.blocks()[1].erase();
  expect(printFunction(fn)).toContain('%r = phi i8 [ 0, %entry ]\n');
});

test('a block whose address another function takes cannot be erased', () => {
  const module = parseModule(
    'define void @f() { ret void\nb: ret void }\ndefine ptr @g() { ret ptr blockaddress(@f, %b) }',
  );
  const block = module.getFunction('f').blocks()[1];
  expect(block.isAddressTaken).toBe(true);
  expect(() => block.erase()).toThrow('still has uses');
});

test('the counters tell edits of the graph from other edits, and reading from both', () => {
  const module = parseModule('define void @f(i8 %x) { %a = add i8 %x, 1\n ret void }');
  const fn = module.getFunction('f');
  const counters = () => [module.editCount, fn.editCount, fn.cfgEditCount];
  const raisedBy = (action) => {
    const before = counters();
    action();
    return counters().map((count, i) => count > before[i]);
  };
  expect(raisedBy(() => [fn.arguments[0].uses(), printModule(module)])).toEqual([false, false, false]);
  expect(raisedBy(() => fn.entry.first.setFlag('nsw'))).toEqual([true, true, false]);
  expect(raisedBy(() => fn.entry.splitBefore(fn.entry.last))).toEqual([true, true, true]);
  expect(raisedBy(() => module.addVariable('g', module.types.i8))).toEqual([true, false, false]);
});

test('names stay unique', () => {
  const module = parseModule('@g = global i8 0\ndefine void @f(i8 %x) { ret void }');
  const [x] = module.getFunction('f').arguments;
  expect(Builder.before(x.parent.entry.first).binary('add', x, x, { name: 'x' }).name).toBe('x1');
  expect(module.addVariable('g', x.type).name).toBe('g.1');
  expect(() => x.setName('名')).toThrow('toByteString');
});

test('renaming a global reaches bodies that were not read yet', () => {
  const module = parseModule('@g = global i8 0\ndefine ptr @f() { ret ptr @g }');
  module.getVariable('g').setName('h');
  expect(printModule(module)).toContain('ret ptr @h');
});
