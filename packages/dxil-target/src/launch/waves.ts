/** The wave operations that the work-item model has no name for. */
import type { HostValue, Participant, Register } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { roundToHalf } from '@gpuir/ir-launch';
import type { Implementations, OperationCall } from './operation-call.js';

/** Folds the values of the lanes that come before one. */
type Fold = (values: readonly HostValue[]) => HostValue;

const PRODUCT = 4;

/** By the `op` of `WaveMultiPrefixOp`: the identity and the operator. */
const INTEGER_OPERATORS: readonly (readonly [bigint, (a: bigint, b: bigint) => bigint])[] = [
  [0n, (a, b) => a + b],
  [-1n, (a, b) => a & b],
  [0n, (a, b) => a | b],
  [0n, (a, b) => a ^ b],
  [1n, (a, b) => BigInt.asUintN(64, a * b)],
];

function foldOf(type: Type, kind: number): Fold {
  if (type.kind !== 'float') {
    const [identity, combine] = INTEGER_OPERATORS[kind] ?? INTEGER_OPERATORS[0];
    return (values) => values.map((value) => BigInt(value as number | bigint)).reduce(combine, identity);
  }
  const round = type.bits === 16 ? roundToHalf : type.bits === 32 ? Math.fround : Number;
  return kind === PRODUCT
    ? (values) => values.map(Number).reduce((a, b) => round(a * b), 1)
    : (values) => values.map(Number).reduce((a, b) => round(a + b), 0);
}

/** Each lane gets the fold over the earlier lanes that its own mask names. */
function prefixInPartition(call: OperationCall, value: Register, fold: Fold): Register {
  const compute = (all: readonly Participant[]): HostValue[][] =>
    all.map(({ operands: [, ...mask] }, position) => {
      const earlier = all.slice(0, position).filter(({ lane }) => (Number(mask[lane >> 5]) >>> lane) & 1);
      return [fold(earlier.map(({ operands }) => operands[0]))];
    });
  return call.emit.collective({ scope: 'subgroup' }, compute, call.scalarType, [value, ...call.numbered('mask', 4)])[0];
}

export const WAVE_OPERATIONS: Implementations = {
  WaveMultiPrefixOp: (call) =>
    call.lanes('value').map((value) => prefixInPartition(call, value, foldOf(value.type, call.number('op')))),
  WaveMultiPrefixBitCount: (call) => [
    prefixInPartition(call, call.get('value'), (values) => values.filter(Boolean).length),
  ],
  // A compute shader has no helper lanes, and a launch has no clock.
  IsHelperLane: ({ emit, type }) => emit.zero(type),
  CycleCounterLegacy: ({ emit, type }) => emit.zero(type),
};
