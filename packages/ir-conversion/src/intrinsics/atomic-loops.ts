/** Writes an `atomicrmw` that a release lacks as a loop around `cmpxchg`, or as an exchange of integers. */
import {
  type AtomicOrdering,
  Builder,
  cloneInstruction,
  type InstructionOf,
  type PointerType,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import { castPointers } from '../pointers/casts.js';

/** The value to store, from the one in memory and the instruction's. */
export type AtomicUpdate = (builder: Builder, old: Value, value: Value) => Value;

const FAILURE_ORDERINGS: Readonly<Partial<Record<AtomicOrdering, AtomicOrdering>>> = {
  release: 'monotonic',
  acq_rel: 'acquire',
};

function reinterpret(builder: Builder, value: Value, type: Type): Value {
  if (value.type === type) return value;
  return builder.cast(
    value.type.kind === 'pointer' ? 'ptrtoint' : type.kind === 'pointer' ? 'inttoptr' : 'bitcast',
    value,
    type,
  );
}

/** The integer that is as wide as what the instruction accesses, and its address. */
function asInteger(atomic: InstructionOf<'atomicrmw'>, builder: Builder): { type: Type; pointer: Value } {
  const { types } = atomic.type;
  const type = types.integer(types.module.dataLayout.bitSizeOf(atomic.type));
  const { addressSpace } = atomic.pointer.type as PointerType;
  return { type, pointer: castPointers(builder, atomic.pointer, types.pointer(type, addressSpace)) };
}

/** Replaces each `xchg` of this kind of type with one of an integer. */
export function exchangeAsIntegers(conversion: Conversion, kind: Type['kind']): void {
  conversion.replaceInstructions('atomicrmw', (atomic, builder) => {
    if (atomic.operation !== 'xchg' || atomic.type.kind !== kind) return undefined;
    const { type, pointer } = asInteger(atomic, builder);
    const operands = [pointer, reinterpret(builder, atomic.value, type)];
    return reinterpret(builder, builder.insert(cloneInstruction(atomic, { type, operands })), atomic.type);
  });
}

/** Replaces each `atomicrmw` that has one of these operations, and that `isLacking` accepts, with a loop. */
export function expandAtomics(
  conversion: Conversion,
  updates: Readonly<Record<string, AtomicUpdate | undefined>>,
  isLacking: (atomic: InstructionOf<'atomicrmw'>) => boolean = () => true,
): void {
  for (const atomic of conversion.instructions('atomicrmw')) {
    const update = updates[atomic.operation];
    if (update === undefined || !isLacking(atomic)) continue;
    const { syncScope, writtenAlignment: alignment } = atomic;
    const ordering = atomic.ordering!;
    const entry = atomic.parent;
    const builder = Builder.before(atomic);
    const { type, pointer } = asInteger(atomic, builder);
    // A guess, which the loop corrects. An ordinary load could race, and would then give `undef`.
    const guess = builder.load(type, pointer, { alignment: atomic.alignment, ordering: 'monotonic', syncScope });
    const loop = entry.splitBefore(atomic, 'atomic.loop');
    const done = loop.splitBefore(atomic, 'atomic.done');
    const jump = loop.terminator;
    const inLoop = Builder.before(jump);
    const seen = inLoop.phi(type, [{ value: guess, block: entry }]);
    const old = reinterpret(inLoop, seen, atomic.type);
    const exchange = inLoop.cmpxchg(pointer, seen, reinterpret(inLoop, update(inLoop, old, atomic.value), type), {
      ...{ alignment, ordering, syncScope, flags: atomic.flags() },
      failureOrdering: FAILURE_ORDERINGS[ordering] ?? ordering,
    });
    seen.addIncoming(inLoop.extractvalue(exchange, [0]), loop);
    inLoop.condBr(inLoop.extractvalue(exchange, [1]), done, loop);
    jump.erase();
    for (const made of [guess, ...loop.instructions()]) conversion.noteInstruction(made);
    conversion.replace(atomic, () => old);
  }
}
