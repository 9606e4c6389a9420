/** The functions of groups and sub-groups that the work-item model cannot describe in full. */
import type { Emitter, Register } from '@gpuir/ir-analysis';
import { type BuiltIn, nothing, scalarsOf } from '../built-in.js';
import type { OpenClCall } from './signature.js';

/** More events than this, or a number that is not constant, are taken to be all of them. */
const MOST_EVENTS = 16;

const copy: BuiltIn<OpenClCall> = (call, emit) => {
  const [to, from, count, ...rest] = scalarsOf(call);
  const stride = rest.length > 1 ? rest[0] : emit.constant(count.type, 1);
  return [emit.copyAsynchronously({ to, from, count, stride, elementBytes: call.bytes }, rest.at(-1)!)];
};

const wait: BuiltIn = (call, emit) => {
  const [count, list] = scalarsOf(call);
  const known = emit.constantOf(count) ?? Infinity;
  const event =
    list.type.kind === 'pointer' && list.type.pointee ? list.type.pointee : emit.types.pointer(emit.types.i8);
  emit.waitForCopies(
    known <= MOST_EVENTS ? emit.load(emit.types.array(event, known), list, { alignment: 1 }) : undefined,
  );
  return [];
};

const laneOf = (emit: Emitter): Register => emit.query('subgroup-local-id');

/** A function of a ballot's bits, which are cut to the size of the sub-group, and of a lane. */
const ofBallot =
  (compute: (bits: bigint, lane: bigint) => number | bigint): BuiltIn =>
  ({ operands: [words, index], type }, emit) => {
    const host = (bits: bigint, lane: number, size: number): number | bigint =>
      compute(BigInt.asUintN(size, bits), BigInt(lane));
    return [
      emit.apply(host, type, [
        ...emit.reinterpret(words, emit.types.integer(128)),
        index?.[0] ?? laneOf(emit),
        emit.query('subgroup-size'),
      ]),
    ];
  };

const ones = (bits: bigint): number => bits.toString(2).replaceAll('0', '').length;
const highest = (bits: bigint): number => (bits === 0n ? -1 : bits.toString(2).length - 1);

const laneMask =
  (compute: (own: bigint) => bigint): BuiltIn =>
  ({ type }, emit) => {
    const host = (lane: number, size: number): bigint => BigInt.asUintN(size, compute(1n << BigInt(lane)));
    return emit.reinterpret(
      [emit.apply(host, emit.types.integer(128), [laneOf(emit), emit.query('max-subgroup-size')])],
      type,
    );
  };

/** Intel's shuffles look along two values laid end to end. */
const shuffleAcross =
  (direction: 'add' | 'sub'): BuiltIn =>
  ({ operands: [first, second, [delta]] }, emit) => {
    const width = emit.query('max-subgroup-size');
    const index = emit.binary(
      direction,
      direction === 'add' ? laneOf(emit) : emit.binary('add', laneOf(emit), width),
      delta,
    );
    const both = emit.shuffle({ scope: 'subgroup' }, [...first, ...second], emit.binary('urem', index, width));
    return first.map((_, i) => emit.select(emit.compare('ult', index, width), both[i], both[first.length + i]));
  };

const rotate: BuiltIn = ({ operands: [values, [delta], cluster] }, emit) => {
  const width = cluster?.[0] ?? emit.query('max-subgroup-size');
  const within = emit.binary('urem', emit.binary('add', laneOf(emit), delta), width);
  return emit.shuffle(
    { scope: 'subgroup' },
    values,
    emit.binary('add', emit.binary('sub', laneOf(emit), emit.binary('urem', laneOf(emit), width)), within),
  );
};

/** `memory_scope_device` and `memory_scope_all_devices`. */
const WIDE_SCOPES = [2, 3];

/** With such a scope a barrier is also a release. Its wait runs from the work-item model. */
const releaseToDevice: BuiltIn<OpenClCall> = ({ operands }, emit) => {
  if (operands.length > 1 && WIDE_SCOPES.includes(emit.constantOf(operands[1][0]) ?? WIDE_SCOPES[0])) emit.fence();
  return undefined;
};

export const GROUP_FUNCTIONS: Readonly<Record<string, BuiltIn<OpenClCall>>> = {
  async_work_group_copy: copy,
  async_work_group_strided_copy: copy,
  wait_group_events: wait,
  work_group_barrier: releaseToDevice,
  prefetch: nothing,
  sub_group_inverse_ballot: ofBallot((bits, lane) => (bits >> lane) & 1n),
  sub_group_ballot_bit_extract: ofBallot((bits, lane) => (bits >> lane) & 1n),
  sub_group_ballot_bit_count: ofBallot(ones),
  sub_group_ballot_inclusive_scan: ofBallot((bits, lane) => ones(bits & ((2n << lane) - 1n))),
  sub_group_ballot_exclusive_scan: ofBallot((bits, lane) => ones(bits & ((1n << lane) - 1n))),
  sub_group_ballot_find_lsb: ofBallot((bits) => highest(bits & -bits)),
  sub_group_ballot_find_msb: ofBallot(highest),
  get_sub_group_eq_mask: laneMask((own) => own),
  get_sub_group_ge_mask: laneMask((own) => -own),
  get_sub_group_gt_mask: laneMask((own) => -2n * own),
  get_sub_group_le_mask: laneMask((own) => 2n * own - 1n),
  get_sub_group_lt_mask: laneMask((own) => own - 1n),
  sub_group_rotate: rotate,
  sub_group_clustered_rotate: rotate,
  intel_sub_group_shuffle: ({ operands: [values, [lane]] }, emit) => emit.shuffle({ scope: 'subgroup' }, values, lane),
  intel_sub_group_shuffle_xor: ({ operands: [values, [bits]] }, emit) =>
    emit.shuffle({ scope: 'subgroup' }, values, emit.binary('xor', laneOf(emit), bits)),
  intel_sub_group_shuffle_down: shuffleAcross('add'),
  intel_sub_group_shuffle_up: shuffleAcross('sub'),
};
