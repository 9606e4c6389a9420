/** The warp operations that the work-item model has no row for, and those inside inline PTX. */
import type { Emitter, HostValue, Meeting, Participant, Register } from '@gpuir/ir-analysis';
import { withConstant } from '../maths/integer-functions.js';

export const warp = (mask: Register | undefined): Meeting => ({ scope: 'subgroup', mask });

const votes = ({ operands }: Participant): boolean => operands[0] !== 0;
const maskOf = (lanes: readonly Participant[]): number => lanes.reduce((mask, { lane }) => mask | (1 << lane), 0);
const agree = (all: readonly Participant[]): boolean => all.every(({ operands }) => operands[0] === all[0].operands[0]);

const VOTES: Readonly<Record<string, (all: readonly Participant[], own: Participant) => HostValue>> = {
  all: (all) => all.every(votes),
  and: (all) => all.every(votes),
  any: (all) => all.some(votes),
  or: (all) => all.some(votes),
  popc: (all) => all.filter(votes).length,
  uni: agree,
  ballot: (all) => maskOf(all.filter(votes)),
  'match.any': (all, own) => maskOf(all.filter(({ operands }) => operands[0] === own.operands[0])),
  'match.all': (all) => (agree(all) ? maskOf(all) : 0),
};

export const VOTE_NAMES = Object.keys(VOTES);

/** An `i32`. */
export function vote(emit: Emitter, meeting: Meeting, name: string, value: Register): Register {
  const compute = (all: readonly Participant[]): HostValue[][] => {
    const shared = name === 'match.any' ? undefined : VOTES[name](all, all[0]);
    return all.map((own) => [shared ?? VOTES[name](all, own)]);
  };
  return emit.collective(meeting, compute, emit.types.i32, [value])[0];
}

export const SHUFFLE_MODES = ['idx', 'up', 'down', 'bfly'];

/** The value, and whether its lane was in range. `control` packs the mask of a segment with the segment's last lane. */
export function shuffle(
  emit: Emitter,
  mode: string,
  [value, given, control]: readonly Register[],
  mask: Register | undefined,
): Register[] {
  const own = emit.query('subgroup-local-id');
  const segment = withConstant(emit, 'and', withConstant(emit, 'lshr', control, 8), 31);
  const within = (lane: Register): Register =>
    emit.binary(
      'or',
      emit.binary('and', own, segment),
      emit.binary('and', lane, withConstant(emit, 'xor', segment, 31)),
    );
  const step = withConstant(emit, 'and', given, 31);
  const source =
    mode === 'idx' ? within(given) : emit.binary(mode === 'up' ? 'sub' : mode === 'down' ? 'add' : 'xor', own, step);
  const isInside = emit.compare(mode === 'up' ? 'sge' : 'sle', source, within(control));
  return [...emit.shuffle(warp(mask), [value], emit.select(isInside, source, own)), isInside];
}
