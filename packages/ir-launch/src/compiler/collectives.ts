/** The collectives that the work-item model can name: reductions, scans, votes, broadcasts and shuffles. */
import type {
  Collective,
  CollectiveOperator,
  HostValue,
  Meeting,
  Participant,
  WorkItemOperand,
} from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { roundToHalf } from '../numbers/small-floats.js';
import { FLOAT_FUNCTIONS } from '../numbers/float-functions.js';
import { reinterpret } from './bits.js';
import type { FunctionCompiler } from './function-compiler.js';
import { collective, type Compute, shuffle } from './meetings.js';
import { compare } from './operations.js';
import { queryText } from './queries.js';
import { bitsOf, numberOf, type Scalar, scalarTypesOf, zeroOf } from './scalars.js';
import { operandOf } from './work-item-operations.js';

/** An operator on host values, with its identity. */
interface Monoid {
  readonly identity: HostValue;
  combine(a: HostValue, b: HostValue): HostValue;
}

function floatMonoid(operator: CollectiveOperator, bits: number): Monoid {
  const round = bits === 32 ? Math.fround : bits === 16 ? roundToHalf : Number;
  if (operator === 'add') return { identity: 0, combine: (a: number, b: number) => round(a + b) };
  if (operator === 'mul') return { identity: 1, combine: (a: number, b: number) => round(a * b) };
  const isLeast = operator.endsWith('min');
  return { identity: isLeast ? Infinity : -Infinity, combine: FLOAT_FUNCTIONS[isLeast ? 'minnum' : 'maxnum'] };
}

/** Results need not be wrapped, since they are when they are taken. */
function integerMonoid(operator: CollectiveOperator, bits: number): Monoid {
  const limit = 1n << BigInt(operator.startsWith('u') ? bits : bits - 1);
  const rows: Record<CollectiveOperator, [bigint, (a: bigint, b: bigint) => bigint]> = {
    add: [0n, (a, b) => a + b],
    mul: [1n, (a, b) => BigInt.asUintN(bits, a * b)],
    and: [-1n, (a, b) => a & b],
    or: [0n, (a, b) => a | b],
    xor: [0n, (a, b) => a ^ b],
    min: [limit - 1n, (a, b) => (a < b ? a : b)],
    umin: [limit - 1n, (a, b) => (a < b ? a : b)],
    max: [-limit, (a, b) => (a > b ? a : b)],
    umax: [0n, (a, b) => (a > b ? a : b)],
  };
  const [identity, combine] = rows[operator];
  return { identity, combine: (a: number | bigint, b: number | bigint) => combine(BigInt(a), BigInt(b)) };
}

const forAll = (participants: readonly Participant[], results: readonly HostValue[]): (readonly HostValue[])[] =>
  participants.map(() => results);
const votes = ({ operands }: Participant): boolean => operands[0] !== 0;
const agree = (a: Participant, b: Participant): boolean => a.operands.every((value, i) => value === b.operands[i]);

/** The work-items cut into runs of `width` lanes. */
function clustersOf(participants: readonly Participant[], width: number): Participant[][] {
  const clusters: Participant[][] = [];
  for (const each of participants) (clusters[Math.floor(each.lane / width)] ??= []).push(each);
  return clusters.filter(Boolean);
}

/** Undefined for one that only its target can compute. In a quad, lanes are counted from the quad's first. */
export function compileCollective(
  compiler: FunctionCompiler,
  meeting: Meeting,
  row: Collective,
  resultType: Type,
  isQuad: boolean,
): Scalar[] | undefined {
  const { code, kernel } = compiler;
  const { i1, i32 } = resultType.types;
  const types = scalarTypesOf(resultType);
  const values = 'value' in row ? compiler.scalarsOf(row.value) : [];
  const isTrue = (value: Scalar): Scalar =>
    compare(code, value.type.kind === 'float' ? 'une' : 'ne', value, zeroOf(value.type));
  const number = (operand: WorkItemOperand): string => numberOf(operandOf(compiler, operand, i32), false);
  const lane = queryText(kernel, meeting.scope === 'subgroup' ? 'subgroup-local-id' : 'local-linear-id', 0);
  const word = (text: string): Scalar => ({ type: i32, parts: [code.define('i', `(${text}) | 0`)], taint: '0' });
  const run = (compute: Compute, operands: readonly Scalar[], resultTypes = types): Scalar[] => {
    const inQuads: Compute = (all, memory) => clustersOf(all, 4).flatMap((quad) => compute(quad, memory));
    return collective(compiler, meeting, isQuad ? inQuads : compute, resultTypes, operands);
  };
  /** A bit for each of the lanes, in the first `count` results. */
  const maskOf = (lanes: readonly Participant[], count = types.length): bigint[] => {
    const mask = lanes.reduce((bits, each) => bits | (1n << BigInt(each.lane)), 0n);
    return types.slice(0, count).map((type, i) => mask >> BigInt(i * bitsOf(type)));
  };
  switch (row.name) {
    case 'reduce':
    case 'inclusive-scan':
    case 'exclusive-scan':
      return values.map((given, i) => {
        const value = row.logical ? isTrue(given) : given;
        const { identity, combine } = (value.type.kind === 'float' ? floatMonoid : integerMonoid)(
          row.operator,
          bitsOf(value.type),
        );
        const scan = (cluster: readonly Participant[]): HostValue[][] => {
          const totals: HostValue[] = [];
          for (const { operands } of cluster)
            totals.push(totals.length === 0 ? operands[0] : combine(totals.at(-1)!, operands[0]));
          return totals.map((total, at) => [
            row.name === 'reduce'
              ? totals.at(-1)!
              : row.name === 'inclusive-scan'
                ? total
                : (totals[at - 1] ?? identity),
          ]);
        };
        const width = operandOf(compiler, row.clusterSize ?? (isQuad ? 4 : 0), i32);
        const compute: Compute = (all) => clustersOf(all, Number(all[0].operands[1]) || Infinity).flatMap(scan);
        const reach = row.name === 'reduce' ? 'all' : row.name === 'inclusive-scan' ? 'inclusive' : 'exclusive';
        const signed = !row.operator.startsWith('u');
        const result = collective(compiler, { ...meeting, signed }, compute, [value.type], [value, width], reach);
        return row.logical ? reinterpret(code, result, types[i])[0] : result[0];
      });
    case 'all':
      return run((all) => forAll(all, [all.every(votes)]), values.map(isTrue));
    case 'any':
      return run((all) => forAll(all, [all.some(votes)]), values.map(isTrue));
    case 'count':
      return run((all) => forAll(all, [all.filter(votes).length]), values.map(isTrue));
    case 'exclusive-count':
      return run((all) => all.map((_, i) => [all.slice(0, i).filter(votes).length]), values.map(isTrue));
    case 'ballot':
      return run((all) => forAll(all, maskOf(all.filter(votes))), values.map(isTrue));
    case 'active-mask':
      return run((all) => forAll(all, maskOf(all)), []);
    case 'elect':
      return run((all) => all.map((_, i) => [i === 0]), []);
    case 'all-equal': {
      const areEqual: Compute = (all) => forAll(all, [all.every((each) => agree(each, all[0]))]);
      return types.length === 1
        ? run(areEqual, values)
        : values.flatMap((value, i) => run(areEqual, [value], [types[i]]));
    }
    case 'match': {
      const bits = values.flatMap((value) => reinterpret(code, [value], i32.types.integer(bitsOf(value.type))));
      return run((all) => all.map((own) => maskOf(all.filter((each) => agree(each, own)))), bits);
    }
    case 'broadcast-first':
      return shuffle(compiler, meeting, values, run((all) => forAll(all, [all[0].lane]), [], [i32])[0]);
    case 'broadcast': {
      const { groupSize } = code.program.shape;
      const ids = row.from.flatMap((each) =>
        typeof each === 'number' ? `${each}` : compiler.scalarsOf(each).map((id) => numberOf(id, false)),
      );
      const from = ids.reduceRight((higher, id, at) => `(${higher}) * ${groupSize[at]} + ${id}`);
      return shuffle(compiler, meeting, values, word(isQuad ? `(${lane} & ~3) + (${from} & 3)` : from));
    }
    case 'shuffle': {
      const given = row.clamp ? `(${number(row.lane)} & 31)` : number(row.lane);
      const clamp = row.clamp && number(row.clamp);
      const segment = clamp ? `(${clamp} >> 8 & 31)` : isQuad ? '~3' : '0';
      const source = word(
        {
          index: `${lane} & ${segment} | ${given} & ~${segment}`,
          up: `${lane} - ${given}`,
          down: `${lane} + ${given}`,
          xor: `${lane} ^ ${given}`,
        }[row.mode],
      );
      if (!clamp) return shuffle(compiler, meeting, values, source);
      const limit = `(${lane} & ${segment} | ${clamp} & 31 & ~${segment})`;
      const isInside = code.define('i', `${source.parts[0]} ${row.mode === 'up' ? '>=' : '<='} ${limit} ? 1 : 0`);
      const results = shuffle(compiler, meeting, values, word(`${isInside} ? ${source.parts[0]} : ${lane}`));
      return [...results, { type: i1, parts: [isInside], taint: '0' }].slice(0, types.length);
    }
    default:
      return undefined;
  }
}
