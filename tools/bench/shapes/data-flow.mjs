/** Shapes that are long or wide in their values: chains, use lists, arrays and metadata. */
import { repeat } from './repeat.mjs';

/** Every fourth link is an identity, for the simplifier to remove. */
const links = ['add i32 %, 7', 'xor i32 %, 1023', 'or i32 %, 0', 'mul i32 %, 3'];

const chain = (length, start, result) => `define i32 @chain(i32 %x) {
entry:
  %v0 = add i32 ${start}, 1
${repeat(length - 1, (i) => `  %v${i + 1} = ${links[i % links.length].replace('%', `%v${i}`)}`)}
  ret i32 ${result}
}`;

export const dataFlowShapes = [
  { name: 'instruction-chain', size: 200_000, text: (n) => chain(n, '%x', `%v${n - 1}`) },
  { name: 'constant-chain', size: 200_000, text: (n) => chain(n, '5', `%v${n - 1}`) },
  { name: 'dead-chain', size: 200_000, text: (n) => chain(n, '%x', '%x') },
  {
    // Promoting the slot, or folding the sum, replaces a value that has all these uses.
    name: 'many-uses',
    size: 100_000,
    text: (n) => `declare void @use(i32, i32)

define void @uses(i32 %x) {
entry:
  %slot = alloca i32
  store i32 %x, ptr %slot
  %loaded = load i32, ptr %slot
  %sum = add i32 20, 22
${repeat(n, (i) => (i % 2 === 0 ? '  call void @use(i32 %sum, i32 %loaded)' : `  %unused${i} = mul i32 %sum, %loaded`))}
  ret void
}`,
  },
  {
    name: 'large-array',
    size: 1_000_000,
    text: (n) => `@table = internal constant [${n} x i32] [${repeat(n, (i) => `i32 ${(i * 7919) % 65521}`, ', ')}]

declare void @use(i32)

define void @lookups() {
entry:
${repeat(
  n / 100,
  (i) => `  %p${i} = getelementptr inbounds [${n} x i32], ptr @table, i32 0, i32 ${i * 100}
  %v${i} = load i32, ptr %p${i}
  call void @use(i32 %v${i})`,
)}
  ret void
}`,
  },
  {
    name: 'zero-array',
    size: 4_294_967_295,
    text: (n) => `@zeros = internal constant [${n} x i8] zeroinitializer

define i8 @last() {
entry:
  %p = getelementptr inbounds [${n} x i8], ptr @zeros, i64 0, i64 ${n - 1}
  %v = load i8, ptr %p
  ret i8 %v
}`,
  },
  {
    name: 'metadata-chain',
    size: 100_000,
    text: (n) => `define i32 @annotated(i32 %x) {
entry:
  %same = add i32 %x, 0, !note !0
  ret i32 %same, !note !0
}

!notes = !{!0}

${repeat(n - 1, (i) => `!${i} = !{i32 ${i}, !${i + 1}}`)}
!${n - 1} = !{}`,
  },
];
