/** Random loads, stores, copies and fills of two stack slots and a buffer, at any offset and of any type. */
import fc from 'fast-check';

const SIZE = 16;
const TYPES = {
  i8: 1,
  i16: 2,
  i32: 4,
  i64: 8,
  float: 4,
  double: 8,
  '<2 x i16>': 4,
  '<2 x i32>': 8,
  '<4 x i32>': 16,
  '{ i32, i32 }': 8,
};
const OBJECTS = ['%a', '%b', '%buffer'];

const step = fc.record({
  kind: fc.constantFrom('move', 'move', 'move', 'volatile', 'memcpy', 'memset', 'choose', 'branch'),
  type: fc.constantFrom(...Object.keys(TYPES)),
  from: fc.nat(2),
  to: fc.nat(2),
  offsets: fc.tuple(fc.nat(SIZE), fc.nat(SIZE)),
  length: fc.nat(SIZE),
});

function moduleText({ isTyped, isBigEndian, startsWithCopy, steps }) {
  const lines = [];
  const pointerTo = (type) => (isTyped ? `${type}*` : 'ptr');
  const bytes = pointerTo('i8');
  const p0 = isTyped ? 'p0i8' : 'p0';
  const define = (text) => `%v${lines.push(`%v${lines.length + 1} = ${text}`)}`;
  const address = (object, offset, type) => {
    const start = define(`getelementptr i8, ${bytes} ${OBJECTS[object]}, i32 ${offset}`);
    return `${pointerTo(type)} ${define(`bitcast ${bytes} ${start} to ${pointerTo(type)}`)}`;
  };
  const copy = (to, from, length) =>
    lines.push(`call void @llvm.memmove.${p0}.${p0}.i64(${to}, ${from}, i64 ${length}, i1 false)`);
  const fill = (to, byte, length) =>
    lines.push(`call void @llvm.memset.${p0}.i64(${to}, i8 ${byte}, i64 ${length}, i1 false)`);

  fill(address(0, 0, 'i8'), '%byte', SIZE);
  if (startsWithCopy) copy(address(1, 0, 'i8'), address(2, 0, 'i8'), SIZE);
  else fill(address(1, 0, 'i8'), 0, SIZE);
  steps.forEach(({ kind, type, from, to, offsets, length }, i) => {
    const size = kind.startsWith('mem') ? length : TYPES[type];
    // Most accesses are aligned, as in real code, so that they nest more often than they straddle.
    const [source, target] = offsets.map(
      (each) => (each === SIZE ? 1 : each - (each % Math.max(1, size))) % (SIZE - size + 1),
    );
    if (kind === 'memcpy') return copy(address(to, target, 'i8'), address(from, source, 'i8'), length);
    if (kind === 'memset') return fill(address(to, target, 'i8'), 17 * from, length);
    if (kind === 'branch') lines.push(`br i1 %flag, label %then${i}, label %join${i}`, `then${i}:`);
    let pointer = address(from, source, type);
    if (kind === 'choose')
      pointer = `${pointerTo(type)} ${define(`select i1 %flag, ${pointer}, ${address(to, target, type)}`)}`;
    const value = define(`load ${kind === 'volatile' ? 'volatile ' : ''}${type}, ${pointer}, align 1`);
    lines.push(`store ${type} ${value}, ${address(to, target, type)}, align 1`);
    if (kind === 'branch') lines.push(`br label %join${i}`, `join${i}:`);
  });
  copy(address(2, SIZE, 'i8'), address(0, 0, 'i8'), SIZE);
  copy(address(2, 2 * SIZE, 'i8'), address(1, 0, 'i8'), SIZE);
  return `target datalayout = "${isBigEndian ? 'E' : 'e'}"
    declare void @llvm.memmove.${p0}.${p0}.i64(${bytes}, ${bytes}, i64, i1)
    declare void @llvm.memset.${p0}.i64(${bytes}, i8, i64, i1)
    define void @random(${bytes} %buffer, i8 noundef %byte, i1 noundef %flag) {
    entry:
      %struct = alloca { i32, float, [2 x i32] }
      %vector = alloca <4 x i32>
      %a = bitcast ${pointerTo('{ i32, float, [2 x i32] }')} %struct to ${bytes}
      %b = bitcast ${pointerTo('<4 x i32>')} %vector to ${bytes}
      ${lines.join('\n')}
      ret void
    }`;
}

export const randomAccesses = fc
  .record({
    isTyped: fc.boolean(),
    isBigEndian: fc.boolean(),
    startsWithCopy: fc.boolean(),
    steps: fc.array(step, { maxLength: 6 }),
  })
  .map(moduleText);
