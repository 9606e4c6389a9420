/** Runs a pure call whose meaning LLVM or a plugin defines. */
import { type CallMeaning, computeCall, intrinsicNameOf, type LaneGather, type NumberType } from '@gpuir/ir-analysis';
import { type CallSite, memberCountOf, scalarTypeOf, type Type } from '@gpuir/ir-core';
import { undefinedBehavior } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import { asOperand, flagsOf, spread } from '../operations/arithmetic.js';
import { FloatLatitude } from '../operations/float-latitude.js';
import { allOnes, type Bits, bitsOf, type Datum, filled, type Lane, lanesOf } from '../values/datum.js';

/** Undefined where the meaning declines. */
export type Computation = (args: readonly Datum[], machine: Machine) => Datum | undefined;

/** The intrinsics for which some operands give poison. */
const PARTIAL = ['abs', 'ctlz', 'cttz', 'sshl.sat', 'ushl.sat'];

function isNumeric(type: Type): boolean {
  return ['integer', 'float'].includes(scalarTypeOf(type).kind);
}

export function computationOf(call: CallSite, meaning: CallMeaning | undefined): Computation | undefined {
  if (meaning?.gather !== undefined) return gatheringOf(call, meaning.gather);
  if (meaning?.compute === undefined && meaning?.reduce === undefined) return undefined;
  if (!call.arguments().every((argument) => isNumeric(argument.type))) return undefined;
  const types = call.arguments().map((argument) => scalarTypeOf(argument.type) as NumberType);
  const name = intrinsicNameOf(call) ?? '';
  const flags = flagsOf(call);
  const resultTypes = call.type.kind === 'struct' ? call.type.fields : [call.type];
  // A target's operation applies its own denormal mode.
  const latitude = new FloatLatitude(name, flags, name === '' ? undefined : call.function, [...types, ...resultTypes]);
  const canPoison = flags.canPoison || PARTIAL.includes(name);
  const ignoresPayload = scalarTypeOf(call.type).kind === 'float' && !latitude.keepsNans;
  const resultLanes = meaning.reduce
    ? 1
    : memberCountOf(call.type.kind === 'struct' ? call.type.fields[0] : call.type) || 1;

  return (args, machine) => {
    const operands = args.map((arg, i) =>
      (lanesOf(arg) as Bits[]).map((lane) =>
        latitude.operand(lane !== 'poison' && ignoresPayload ? asOperand(lane, types[i]) : lane, types[i], machine),
      ),
    );
    const outcomes = computeCall(
      call,
      meaning,
      operands.map((lanes) => lanes.map((lane) => (lane === 'poison' ? lane : bitsOf(lane)))),
    );
    if (outcomes === undefined) return undefined;
    let next = 0;
    return filled(call.type, (type): Lane => {
      const index = next++;
      const inputs = operands.flatMap((lanes) =>
        meaning.reduce || lanes.length === 1 ? lanes : lanes[index % resultLanes],
      );
      const isOpen = !inputs.includes('poison') && inputs.some((lane) => typeof lane !== 'bigint');
      const result = isOpen
        ? spread(outcomes[index], allOnes((type as NumberType).bits), canPoison, machine)
        : outcomes[index];
      return latitude.result(result, types.every((each) => each === type) ? inputs : [], type, machine);
    });
  };
}

function gatheringOf(call: CallSite, gather: LaneGather): Computation {
  return (args, machine) => {
    const controls = gather.controls.map((index) => {
      const { bits } = scalarTypeOf(call.operand(index).type) as NumberType;
      return lanesOf(args[index]).map((lane) =>
        Number(BigInt.asIntN(bits, machine.decide(lane, 'lanes are chosen by'))),
      );
    });
    const sources = gather.sourcesOf(controls, call) ?? undefinedBehavior('a lane outside a vector is written');
    const lanes = args.map(lanesOf);
    let next = 0;
    return filled(call.type, (type) => {
      const source = sources[next++];
      return source === undefined ? machine.undefOf(type) : lanes[source[0]][source[1]];
    });
  };
}
