/** The intrinsics that are not arithmetic: those that work on memory, on pointers or on the stack. */
import { type CallSite, memberCountOf, scalarTypeOf, type Type, type VectorType } from '@gpuir/ir-core';
import { undefinedBehavior, unsupported } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import type { Thread } from '../machine/thread.js';
import { POISON_CELL, uniformBacking } from '../memory/contents.js';
import { type Datum, type Lane, Pointer } from '../values/datum.js';
import { advanced, copyBytes, fillBytes } from './block-operations.js';
import { copyVariadicList, startVariadicList } from './variadic-arguments.js';

/** Returns the result, or nothing for `void`. */
export type Intrinsic = (args: readonly Datum[], thread: Thread, call: CallSite) => Datum | void;

/** Checks the alignment operand that LLVM 3.7 has, and reports a volatile call. */
function block(run: (args: readonly Datum[], thread: Thread) => void, pointerCount: number): Intrinsic {
  return (args, thread, call) => {
    run(args, thread);
    const { memory, environment } = thread.machine;
    if (args[2] === 0n) return;
    const pointers = args
      .slice(0, pointerCount)
      .map((pointer) => memory.check(pointer as Lane, 0, (args.length > 4 && Number(args[3])) || 1, 'load'));
    if (args.at(-1) === 1n) environment.volatileAccess?.('block operation', pointers[0], args[2], call.operand(2).type);
  };
}

function lifetime(isStart: boolean): Intrinsic {
  return (args, { machine }) => {
    const pointer = args.at(-1);
    if (!(pointer instanceof Pointer) || pointer.offset !== 0n) return;
    const { allocation } = pointer;
    if (allocation.kind !== 'stack' || allocation.state === 'freed') return;
    machine.memory.reset(allocation, isStart ? machine.uninitialized : uniformBacking(POISON_CELL));
    machine.watcher?.forget(allocation);
    allocation.state = isStart ? 'live' : 'dormant';
  };
}

const assume: Intrinsic = (args, { machine }, call) => {
  if (machine.decide(args[0], 'an assumption of') === 0n) undefinedBehavior('an assumption is false');
  let next = call.argumentCount;
  for (const { tag, inputs } of call.bundles()) {
    const [pointer, amount, offset = 0n] = args.slice(next, (next += inputs.length));
    if (tag === 'dereferenceable') machine.memory.check(pointer as Lane, Number(amount), 1, 'load');
    const isBroken =
      tag === 'align' && pointer instanceof Pointer
        ? !machine.memory.isAligned(advanced(pointer, -Number(offset)), Number(amount))
        : tag === 'nonnull' && pointer === 0n;
    if (isBroken) undefinedBehavior(`an assumption of '${tag}' is false`);
  }
};

const maskPointer: Intrinsic = ([pointer, mask], { machine }, call) => {
  const address = machine.decide(machine.bitsOf(pointer as Lane, call.type), 'llvm.ptrmask of');
  const masked = address & machine.decide(mask, 'llvm.ptrmask with');
  return pointer instanceof Pointer ? advanced(pointer, Number(masked - address)) : masked;
};

/** Visits the enabled lanes of a masked access, whose pointer is the first lane's or else a vector. */
function enabledLanes(
  pointers: Datum,
  mask: Datum,
  type: Type,
  machine: Machine,
  visit: (pointer: Lane, index: number) => void,
): void {
  const size =
    machine.layout.laneStrideOf(type as VectorType) ?? unsupported(`a masked access of ${type} cannot be run`);
  for (let index = 0; index < memberCountOf(type); index++) {
    if (machine.decide((mask as readonly Datum[])[index], 'a masked access whose mask is') === 0n) continue;
    visit(
      Array.isArray(pointers)
        ? pointers[index]
        : pointers instanceof Pointer
          ? advanced(pointers, index * size)
          : pointers,
      index,
    );
  }
}

const maskedLoad: Intrinsic = (args, { machine }, { type }) => {
  const lanes = [...(args.at(-1) as readonly Datum[])];
  enabledLanes(
    args[0],
    args.at(-2)!,
    type,
    machine,
    (pointer, index) => (lanes[index] = machine.load(pointer, scalarTypeOf(type))),
  );
  return lanes;
};

const maskedStore: Intrinsic = (args, { machine }, call) => {
  const [lanes, type] = [args[0] as readonly Datum[], call.operand(0).type];
  enabledLanes(args[1], args.at(-1)!, type, machine, (pointer, index) =>
    machine.store(pointer, lanes[index], scalarTypeOf(type)),
  );
};

const ROWS: readonly [names: readonly string[], run: Intrinsic][] = [
  [['memcpy', 'memcpy.inline'], block(([to, from, length], thread) => copyBytes(to, from, length, false, thread), 2)],
  [['memmove'], block(([to, from, length], thread) => copyBytes(to, from, length, true, thread), 2)],
  [['memset', 'memset.inline'], block(([to, byte, length], thread) => fillBytes(to, byte, length, thread), 1)],
  [['lifetime.start'], lifetime(true)],
  [['lifetime.end'], lifetime(false)],
  [['assume'], assume],
  [['ptrmask'], maskPointer],
  [['masked.load', 'masked.gather'], maskedLoad],
  [['masked.store', 'masked.scatter'], maskedStore],
  [['va_start'], ([list], thread) => startVariadicList(list as Lane, thread)],
  [['va_copy'], ([to, from], thread) => copyVariadicList(to as Lane, from as Lane, thread.machine)],
  [['va_end', 'donothing', 'sideeffect', 'prefetch', 'invariant.end', 'var.annotation', 'fake.use'], () => undefined],
  [
    [
      'threadlocal.address',
      'launder.invariant.group',
      'strip.invariant.group',
      'ssa.copy',
      'annotation',
      'ptr.annotation',
      'arithmetic.fence',
    ],
    ([value]) => value,
  ],
  [['experimental.noalias.scope.decl'], (_, { machine }) => machine.watcher?.declareScopes()],
  // A token says which threads run together, and there is only one.
  [['experimental.convergence.entry', 'experimental.convergence.anchor', 'experimental.convergence.loop'], () => 0n],
  [['invariant.start'], () => 0n],
  // The token is how many slots the frame has. Programs only hand it back.
  [['stacksave'], (_, thread) => BigInt(thread.frame.slots.length)],
  [
    ['stackrestore'],
    ([token], thread) => thread.freeSlots(Number(thread.machine.decide(token, 'llvm.stackrestore of'))),
  ],
  // A pass may give these two any answer that it can prove.
  [['is.constant'], (_, { machine }, { type }) => (machine.outcomes === 'every' ? machine.undefOf(type) : 0n)],
  [
    ['objectsize'],
    ([, wantsLeast], { machine }, { type }) =>
      machine.outcomes === 'every'
        ? machine.undefOf(type)
        : BigInt.asUintN(machine.layout.bitSizeOf(type), wantsLeast === 1n ? 0n : -1n),
  ],
];

let intrinsics: Map<string, Intrinsic> | undefined;

/** By its name without `llvm.` and type suffixes. */
export function intrinsicOf(name: string): Intrinsic | undefined {
  intrinsics ??= new Map(ROWS.flatMap(([names, run]) => names.map((each) => [each, run])));
  return intrinsics.get(name);
}
