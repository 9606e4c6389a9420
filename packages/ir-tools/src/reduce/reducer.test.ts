import { dialectName, verifyModule } from '@gpuir/ir-core';
import { definePlugin } from '@gpuir/pass-registry';
import { createRegistry, readModule, writeModule } from '@gpuir/toolkit';
import fc from 'fast-check';
import { Reducer, reduceModule } from './reducer.js';
import { defineReduction, reductions } from './reduction.js';

const PROGRAM = `source_filename = "p.c"
@table = internal constant [2 x i32] [i32 1, i32 2], align 4
declare void @sink(i32) nounwind
define internal i32 @divide(i32 %a, i32 %b) {
  %sum = add nsw i32 %a, %b
  %quotient = sdiv i32 %sum, %b, !note !0
  ret i32 %quotient
}
define i32 @main(i32 %n) {
entry:
  switch i32 %n, label %loop [ i32 1, label %done  i32 2, label %hop ]
hop:
  br label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %place = getelementptr inbounds [2 x i32], [2 x i32]* @table, i32 0, i32 %i
  %value = load i32, i32* %place
  %next = call i32 @divide(i32 %value, i32 %n)
  call void @sink(i32 %next)
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  %result = phi i32 [ 1, %entry ], [ 2, %hop ], [ %next, %loop ]
  ret i32 %result
}
!notes = !{!0}
!0 = !{i32 1}
`;

const input = new TextEncoder().encode(PROGRAM);
const textOf = (bytes) => new TextDecoder().decode(bytes);
const asText = { read: (bytes) => readModule(bytes), write: (module) => writeModule(module) };
const codeOf = (bytes) =>
  textOf(bytes)
    .split('\n')
    .filter((line) => /^[^;]/.test(line));

test('little but the fault is left', () => {
  const reduced = reduceModule(input, (bytes) => /sdiv i32 %\w+, %/.test(textOf(bytes)), asText);
  expect(codeOf(reduced)).toEqual([
    expect.stringMatching(/^define i32 @divide\(i32[^,]*, i32[^,]*\) {/),
    expect.stringContaining('sdiv'),
    '  ret i32 0',
    '}',
  ]);
});

test('bitcode stays bitcode of its release', () => {
  const write = (module) => writeModule(module, { format: 'bitcode' });
  const hasLoad = (bytes) => {
    const module = readModule(bytes);
    expect([textOf(bytes.subarray(0, 2)), dialectName(module.dialect)]).toEqual(['BC', 'llvm7']);
    return module.definitions().some((fn) => fn.instructions().some(({ opcode }) => opcode === 'load'));
  };
  const reduced = reduceModule(write(readModule(input, { from: 'llvm7' })), hasLoad, { ...asText, write });
  expect(
    readModule(reduced)
      .definitions()
      .flatMap((fn) => fn.instructions()),
  ).toHaveLength(2);
});

test('an input that is invalid or not interesting is refused', () => {
  expect(() => reduceModule(input, () => false, asText)).toThrow('not interesting');
  const invalid = new TextEncoder().encode('define void @f() {\n %x = add i32 %x, 1\n ret void\n}');
  expect(() => reduceModule(invalid, () => true, asText)).toThrow(/error/);
});

test("a plugin's reduction runs, and one that throws is reported once", () => {
  const triple = defineReduction({
    name: 'triple',
    description: 'Drop the triple',
    find: (module) => (module.triple ? [module] : []),
    apply: (_, module) => module.setTriple(''),
  });
  const faulty = { ...triple, name: 'faulty', find: () => [1, 2], apply: () => null.field };
  const registry = createRegistry([definePlugin({ name: 'mine', extensions: [faulty, triple].map(reductions.entry) })]);
  const warnings = [];
  const options = { ...asText, registry, warn: ({ message }) => warnings.push(message) };
  const reduced = reduceModule(new TextEncoder().encode(`target triple = "spir"\n${PROGRAM}`), () => true, options);
  expect(codeOf(reduced)).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining("'faulty' threw TypeError")]);
});

test('every candidate is valid, and looking ahead does not change the result', () => {
  const words = ['phi', 'switch', 'load', '@divide(', '@sink', 'br i1', 'icmp', '!note', 'inbounds', '@table'];
  const holds = (wanted, ahead) => {
    const isInteresting = (bytes) => {
      expect(verifyModule(readModule(bytes))).toEqual([]);
      return wanted.every((word) => textOf(bytes).includes(word));
    };
    const reducer = new Reducer(input, asText);
    for (let isOver = false; !isOver;) {
      const batch = Array.from({ length: ahead }, () => reducer.next()).filter(Boolean);
      const found = batch.find((candidate) => isInteresting(candidate.bytes) || reducer.reject(candidate));
      if (found) reducer.accept(found);
      isOver = batch.length === 0;
    }
    expect(textOf(reducer.best)).toBe(textOf(reduceModule(input, isInteresting, asText)));
  };
  fc.assert(fc.property(fc.subarray(words, { maxLength: 3 }), fc.integer({ min: 2, max: 4 }), holds), {
    seed: 1,
    numRuns: 6,
  });
});
