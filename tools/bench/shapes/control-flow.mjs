/** Shapes that are long or wide in their control flow. */
import { repeat } from './repeat.mjs';

/** A switch on `key` whose every case gives a phi its own constant. */
const lookup = (cases, key) => `define i32 @lookup(i32 %x) {
entry:
  %key = ${key}
  switch i32 %key, label %join [
${repeat(cases, (i) => `    i32 ${i}, label %case${i}`)}
  ]
${repeat(cases, (i) => `case${i}:\n  br label %join`)}
join:
  %result = phi i32 [ -1, %entry ], ${repeat(cases, (i) => `[ ${i * 3}, %case${i} ]`, ', ')}
  ret i32 %result
}`;

/** A row of if-then pairs that count in a stack slot. `condition(i)` decides the i-th. */
const branches = (blocks, condition) => `define i32 @branches(i32 %x) {
entry:
  %slot = alloca i32
  store i32 0, ptr %slot
  br label %test0
${repeat(
  blocks / 2,
  (i) => `test${i}:
  %taken${i} = ${condition(i)}
  br i1 %taken${i}, label %then${i}, label %test${i + 1}
then${i}:
  %old${i} = load i32, ptr %slot
  %new${i} = add i32 %old${i}, 1
  store i32 %new${i}, ptr %slot
  br label %test${i + 1}`,
)}
test${blocks / 2}:
  %result = load i32, ptr %slot
  ret i32 %result
}`;

export const controlFlowShapes = [
  {
    name: 'block-chain',
    size: 100_000,
    text: (n) => `define i32 @blocks(i32 %next0) {
block0:
  br label %block1
${repeat(
  n - 1,
  (i) => `block${i + 1}:
  %value${i + 1} = phi i32 [ %next${i}, %block${i} ]
  %next${i + 1} = add i32 %value${i + 1}, 1
  br label %block${i + 2}`,
)}
block${n}:
  ret i32 %next${n - 1}
}`,
  },
  { name: 'open-branches', size: 100_000, text: (n) => branches(n, (i) => `icmp ugt i32 %x, ${i}`) },
  { name: 'decided-branches', size: 100_000, text: (n) => branches(n, (i) => `icmp eq i32 ${i % 2}, 0`) },
  { name: 'open-switch', size: 50_000, text: (n) => lookup(n, 'add i32 %x, 1') },
  { name: 'decided-switch', size: 50_000, text: (n) => lookup(n, `add i32 ${n / 2}, 1`) },
];
