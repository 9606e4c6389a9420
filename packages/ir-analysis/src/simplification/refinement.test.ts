/** Tries every small pattern on every input: what the simplifier gives must be something that the original could. */
import { printInstruction, printOperand } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import {
  computeBinary,
  computeCast,
  computeComparison,
  computeIntrinsic,
  computeNegation,
  intrinsicNameOf,
  Simplifier,
} from '../index.js';

const HALVES = [0x0000n, 0x8000n, 0x0001n, 0x3c00n, 0xbc00n, 0x7bffn, 0x7c00n, 0xfc00n, 0x7e00n];

function valuesOf(type) {
  return type.kind === 'float' ? HALVES : Array.from({ length: 2 ** type.bits }, (_, i) => BigInt(i));
}

function compute(instruction, [first, second, third]) {
  const { opcode, type } = instruction;
  const from = instruction.operand(0).type;
  if (opcode === 'select') return first === 'poison' ? first : first === 1n ? second : third;
  if ([first, second, third].includes('poison')) return 'poison';
  if (opcode === 'call') return computeIntrinsic(intrinsicNameOf(instruction), type, [first, second]);
  if (opcode === 'fneg') return computeNegation(type, first, instruction);
  if (opcode.endsWith('cmp')) return computeComparison(instruction.predicate, from, first, second, instruction);
  if (second === undefined) return computeCast(opcode, from, type, first, instruction);
  const result = computeBinary(opcode, type, first, second, instruction);
  return result === 'undefined-behavior' ? 'poison' : result;
}

/** Everything that the value may be. Each use of `undef` chooses afresh. */
function outcomesOf(value, inputs) {
  if (value.kind === 'argument') return inputs[value.index];
  if (value.kind === 'undef') return valuesOf(value.type);
  if (value.kind === 'poison') return ['poison'];
  if (value.kind !== 'instruction') return [value.kind === 'int' ? value.unsigned : value.bits];
  const operands = value.opcode === 'call' ? value.arguments() : value.operands();
  const choices = operands.reduce(
    (lists, operand) => outcomesOf(operand, inputs).flatMap((outcome) => lists.map((list) => [...list, outcome])),
    [[]],
  );
  return [...new Set(choices.map((choice) => compute(value, choice)))];
}

function refines(original, replacement, inputs) {
  const normal = (bits) => {
    if (bits === 'poison' || original.type.kind !== 'float') return bits;
    return (bits & 0x7fffn) > 0x7c00n ? 'nan' : bits === 0x8000n && original.hasFlag('nsz') ? 0n : bits;
  };
  const allowed = outcomesOf(original, inputs).map(normal);
  return allowed.includes('poison') || outcomesOf(replacement, inputs).every((each) => allowed.includes(normal(each)));
}

/** Puts each of `outers` after each of `inners`, which is `%a`. Returns how many of them simplify. */
function checkPatterns(type, inners, outers) {
  const bodies = inners.map(
    (inner, i) => `define void @f${i}(${type} %x, ${type} %y, ptr %modern) {
      %a = ${inner}\n${outers.join('\n')}\nret void\n}`,
  );
  const faults = [];
  let count = 0;
  for (const fn of parseModule(`@modern = global ptr poison\n${bodies.join('\n')}`).definitions()) {
    const all = valuesOf(fn.arguments[0].type);
    const inputs = [...all.map((value) => [value]), ['poison'], all];
    const simplifier = new Simplifier();
    for (const instruction of fn.instructions()) {
      const result = simplifier.simplify(instruction);
      if (result === undefined) continue;
      count++;
      if (inputs.every((x) => inputs.every((y) => refines(instruction, result, [x, y])))) continue;
      faults.push(`${printInstruction(fn.entry.first)}; ${printInstruction(instruction)} => ${printOperand(result)}`);
    }
  }
  expect(faults.slice(0, 10)).toEqual([]);
  return count;
}

const patterns = (keywords, type, pairs) =>
  keywords.flatMap((keyword) => pairs.map(([left, right]) => `${keyword} ${type} ${left}, ${right}`));
const bothWays = (value, others) =>
  others.flatMap((other) => [
    [value, other],
    [other, value],
  ]);
const allPairs = (values) => values.flatMap((left) => values.map((right) => [left, right]));

const PLAIN = 'add sub mul udiv sdiv urem srem shl lshr ashr and or xor'.split(' ');
const FLAGGED = 'mul nuw,mul nsw,shl nuw,shl nsw,udiv exact,sdiv exact,lshr exact,ashr exact,or disjoint'.split(',');
const COMPARISONS = 'eq ne ugt uge ult ule sgt sge slt sle'.split(' ').map((predicate) => `icmp ${predicate}`);

test.each([
  ['i1', ['0', '1']],
  ['i2', ['0', '1', '2', '3']],
])(
  'integer identities hold for %s',
  (type, numbers) => {
    const single = patterns(
      [...PLAIN, ...FLAGGED, ...COMPARISONS],
      type,
      allPairs(['%x', ...numbers, 'undef', 'poison']),
    );
    expect(checkPatterns(type, [`add ${type} %x, %y`], single)).toBeGreaterThan(500);
    const inners = patterns([...PLAIN, ...FLAGGED], type, bothWays('%x', ['%y', ...numbers.slice(1)]));
    const outers = patterns([...PLAIN, ...COMPARISONS], type, bothWays('%a', ['%x', '%y', ...numbers.slice(1)]));
    expect(checkPatterns(type, inners, outers)).toBeGreaterThan(1000);
  },
  60_000,
);

test.each(['i1', 'i2'])('what follows from extending an %s holds', (type) => {
  const pairs = bothWays('%a', ['0', '1', '2', '3', '4', '5', '6', '7']);
  const extremes = ['smin', 'smax', 'umin', 'umax'].flatMap((name) =>
    pairs.map(([left, right]) => `call i3 @llvm.${name}.i3(i3 ${left}, i3 ${right})`),
  );
  const outers = [...patterns([...PLAIN, ...COMPARISONS], 'i3', pairs), ...extremes, `trunc i3 %a to ${type}`];
  expect(checkPatterns(type, [`zext ${type} %x to i3`, `sext ${type} %x to i3`], outers)).toBeGreaterThan(200);
});

test('select identities hold', () => {
  const arms = allPairs(['%x', '%y', '%a', 'true', 'false', 'undef', 'poison']);
  const outers = ['%a', 'undef', 'true'].flatMap((c) => arms.map(([t, f]) => `select i1 ${c}, i1 ${t}, i1 ${f}`));
  expect(checkPatterns('i1', patterns(COMPARISONS, 'i1', [['%x', '%y']]), outers)).toBeGreaterThan(1000);
});

test('float identities hold under their flags', () => {
  const flags = ['', 'nnan', 'nsz', 'nnan nsz'];
  const arithmetic = ['fadd', 'fsub', 'fmul', 'fdiv', 'frem'].flatMap((opcode) =>
    flags.map((each) => `${opcode} ${each}`),
  );
  const comparisons = 'oeq ogt ole one ord uno ueq ult uge une'
    .split(' ')
    .flatMap((each) => [`fcmp ${each}`, `fcmp nnan ${each}`]);
  const others = ['%a', '%x', '0.0', '-0.0', '1.0', '0xH7C00', '0xHFC00', '0xH7E00', 'undef'];
  const outers = [...patterns([...arithmetic, ...comparisons], 'half', bothWays('%a', others)), 'fneg half %a'];
  expect(checkPatterns('half', ['fneg half %x', 'fsub half -0.0, %x', 'fsub half 0.0, %x'], outers)).toBeGreaterThan(
    500,
  );
}, 60_000);
