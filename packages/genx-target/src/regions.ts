/**
 * What GenX's region intrinsics do. A region is rows of `width` lanes, `stride` apart within a row and `rowStride`
 * apart between rows. It starts at an offset in bytes; a vector of offsets gives each row its own start.
 */
import type { CallMeaning, CallModel, LaneGather, LaneSource } from '@gpuir/ir-analysis';
import { type CallSite, isSized, scalarTypeOf, type Type } from '@gpuir/ir-core';

type Controls = readonly (readonly number[])[];

function laneCountOf(type: Type): number {
  return type.kind === 'vector' ? type.length : 1;
}

/** The lane of the whole vector that each of `count` lanes stands for. One that starts within a lane is a fraction. */
function lanesOfRegion([[rowStride], [width], [stride], offsets]: Controls, count: number, call: CallSite): number[] {
  const { dataLayout } = call.function.module;
  const size = dataLayout.bitSizeOf(scalarTypeOf(call.type)) / 8;
  return Array.from({ length: count }, (_, lane) => {
    const row = Math.floor(lane / width);
    return (offsets.length > 1 ? offsets[row] / size : offsets[0] / size + row * rowStride) + (lane % width) * stride;
  });
}

function lanesOfPredicate([[offset]]: Controls, count: number): number[] {
  return Array.from({ length: count }, (_, lane) => offset + lane);
}

function isLaneOf(type: Type, lane: number): boolean {
  return Number.isInteger(lane) && lane >= 0 && lane < laneCountOf(type);
}

/** A lane outside the vector reads as undef. */
function reading(controls: readonly number[], lanesOf: typeof lanesOfRegion): LaneGather {
  return {
    controls,
    sourcesOf: (values, call) =>
      lanesOf(values, laneCountOf(call.type), call).map((lane) =>
        isLaneOf(call.operand(0).type, lane) ? [0, lane] : undefined,
      ),
  };
}

/** The fifth control, if there is one, is a mask: one bit for all the lanes that are written, or one for each. */
function writing(controls: readonly number[], lanesOf: typeof lanesOfRegion): LaneGather {
  return {
    controls,
    sourcesOf(values, call) {
      const mask = values.at(4) ?? [1];
      const sources = Array.from({ length: laneCountOf(call.type) }, (_, lane): LaneSource => [0, lane]);
      for (const [index, lane] of lanesOf(values, laneCountOf(call.operand(1).type), call).entries()) {
        if (mask[mask.length === 1 ? 0 : index] === 0) continue;
        if (!isLaneOf(call.type, lane)) return undefined;
        sources[lane] = [1, index];
      }
      return sources;
    },
  };
}

/** Each with how many arguments it has. The one that is no control and no data is the parent's width, a hint. */
const REGIONS: readonly (readonly [name: RegExp, arity: number, gather: LaneGather])[] = [
  [/^llvm\.genx\.rdregion[if]\b/, 6, reading([1, 2, 3, 4], lanesOfRegion)],
  [/^llvm\.genx\.(wrregion[if]|wrconstregion)\b/, 8, writing([2, 3, 4, 5, 7], lanesOfRegion)],
  [/^llvm\.genx\.rdpredregion\b/, 2, reading([1], lanesOfPredicate)],
  [/^llvm\.genx\.wrpredregion\b/, 3, writing([2], lanesOfPredicate)],
];

const MEANINGS: readonly CallMeaning[] = REGIONS.map(([, , gather]) => ({ memory: 'none', removable: true, gather }));

function isWellFormed(call: CallSite, arity: number, { controls }: LaneGather): boolean {
  if (call.argumentCount !== arity || !isSized(call.type)) return false;
  const element = scalarTypeOf(call.type);
  const data = call.operands(0, controls[0]);
  return (
    data.every(({ type }) => scalarTypeOf(type) === element) &&
    (data.length === 1 || data[0].type === call.type) &&
    controls.every((index) => scalarTypeOf(call.operand(index).type).kind === 'integer')
  );
}

/** What GenX's reads and writes of regions give, for the interpreter, validation and a launch. */
export const genxCallModel: CallModel = {
  name: 'genx',
  meaningOf(call, { name }) {
    if (!name.startsWith('llvm.genx.')) return undefined;
    return MEANINGS[
      REGIONS.findIndex(([pattern, arity, gather]) => pattern.test(name) && isWellFormed(call, arity, gather))
    ];
  },
};
