import { constantInt } from '@gpuir/ir-core';
import { bodyOf, plain, read } from '../../test/modules.js';
import {
  changeToUnreachable,
  eraseUnreachableBlocks,
  foldTerminator,
  insertIf,
  mergeIntoPredecessor,
  redirectEdge,
  splitEdge,
  splitPredecessors,
} from '../index.js';

const SWITCH = `define i32 @f(i32 %x, i1 %c) {
entry:
  switch i32 %x, label %other [ i32 0, label %join i32 1, label %join ]
other:
  %y = add i32 %x, 1
  br label %join
join:
  %p = phi i32 [ 5, %entry ], [ 5, %entry ], [ %y, %other ]
  ret i32 %p
}`;

const entriesOf = (phi) => phi.incoming().map(({ value, block }) => `${value.name ?? value.signed} from ${block.name}`);

test('splitting an edge takes every edge between the two blocks', () => {
  const { fn, entry, join, p } = read(SWITCH);
  const middle = splitEdge(entry, join, 'middle');
  expect(bodyOf(fn)).toContain('middle:\nbr label %join');
  expect(middle.predecessors()).toEqual([entry, entry]);
  expect(entriesOf(p)).toEqual(['y from other', '5 from middle']);
});

test('predecessors that bring different values get a phi in the new block', () => {
  const { fn, entry, other, join } = read(SWITCH);
  splitPredecessors(join, [entry, other], 'middle');
  expect(bodyOf(fn)).toContain(
    plain(`%p1 = phi i32 [ 5, %entry ], [ 5, %entry ], [ %y, %other ]
      br label %join
      join:
      %p = phi i32 [ %p1, %middle ]`),
  );
});

test('a redirected edge brings what its block brings already, and can bring nothing else', () => {
  const { fn, entry, other, join, x, p } = read(SWITCH);
  expect(() => redirectEdge(entry, other, join, () => x)).toThrow('one value');
  expect(() => redirectEdge(other, entry, join)).toThrow('no edge');
  redirectEdge(entry, other, join);
  expect(eraseUnreachableBlocks(fn)).toBe(1);
  bodyOf(fn);
  expect(entriesOf(p)).toEqual(Array(3).fill('5 from entry'));
});

test('the edge to a landing pad cannot be moved', () => {
  const { entry, pad } = read(`define void @f() personality ptr null {
  entry:
    invoke void @f() to label %done unwind label %pad
  done:
    ret void
  pad:
    %e = landingpad i8 cleanup
    ret void
  }`);
  expect(() => splitEdge(entry, pad)).toThrow('cannot be moved');
});

test('folding a terminator leaves one entry, and then the blocks can be merged', () => {
  const { fn, entry, join } = read(SWITCH);
  expect(mergeIntoPredecessor(join)).toBe(false);
  foldTerminator(entry.terminator, join);
  eraseUnreachableBlocks(fn);
  expect(mergeIntoPredecessor(join)).toBe(true);
  expect(bodyOf(fn)).toBe('entry:\nret i32 5');
});

test('code after an unreachable point goes, with its edges', () => {
  const { fn, y, p } = read(SWITCH);
  changeToUnreachable(y);
  expect(bodyOf(fn)).toContain('other:\nunreachable\njoin:');
  expect(entriesOf(p)).toEqual(['5 from entry', '5 from entry']);
});

test.each([false, true])('an inserted if leads to the rest of its block (else: %s)', (withElse) => {
  const { fn, module, other, y, p } = read(SWITCH);
  const { whenTrue, whenFalse, rest } = insertIf(constantInt(module.types.i1, 1), y, withElse);
  bodyOf(fn);
  expect(other.successors()).toEqual([whenTrue, withElse ? whenFalse : rest]);
  expect(rest.first).toBe(y);
  expect(p.incomingValueFor(rest)).toBe(y);
});
