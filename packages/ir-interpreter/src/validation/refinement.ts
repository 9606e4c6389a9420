/**
 * Compares two trials. The new one refines the old if it does the same, except that poison may become
 * anything and undef any value.
 */
import type { NumberType } from '@gpuir/ir-analysis';
import { type IrFunction, memberCountOf, memberTypeOf, type Type } from '@gpuir/ir-core';
import { ExecutionError } from '../machine/execution-error.js';
import type { TypedDatum } from '../machine/thread.js';
import type { Allocation } from '../memory/allocation.js';
import { type Cell, type Contents, POISON_CELL, UNDEF_BITS } from '../memory/contents.js';
import { byteOf, settled } from '../memory/encoding.js';
import { showDatum, showPlace } from '../values/datum-text.js';
import { bitsOf, type Datum, isAnyNan, isList, isNan, type Lane, maskOf, Pointer } from '../values/datum.js';
import type { Event, Reading, Trial } from './trial.js';
import type { Snapshot } from './visible-memory.js';

/** The most bytes that are compared one by one when nothing says which may differ. */
const MAX_COMPARED = 1 << 22;

/** Whether two numbers count as the same although they are not. `place` says where in the trace they are. */
export type Excuse = (place: string, was: bigint, is: bigint, type: NumberType) => boolean;

export class Refinement {
  /** The event that is being compared, and how many of its lanes have been. */
  private event = 0;
  private lanes = 0;
  /** Allocations that must hold the same, because pointers that are taken to be equal lead to them. */
  private pairs = new Map<Allocation, Set<Allocation>>();
  private pending: [Allocation, Allocation][] = [];

  constructor(
    private readonly before: Trial,
    private readonly after: Trial,
    private readonly excuse?: Excuse,
  ) {}

  /** The first thing that the new trial did wrong, if there is one. The old one must have got to its end. */
  firstDifference(): string | undefined {
    const [oldEvents, events] = comparableEvents(this.before.events, this.after.events);
    for (const [index, old] of oldEvents.entries()) {
      const event = events.at(index);
      if (event === undefined) return `it now stops before ${old.what}: ${this.after.error?.message}`;
      const difference = this.compareEvents(old, event, index + 1);
      if (difference !== undefined) return difference;
    }
    return undefined;
  }

  valuesRefine(old: readonly TypedDatum[], values: readonly TypedDatum[]): boolean {
    return old.length === values.length && old.every((each, index) => this.typedRefines(each, values[index]));
  }

  readingRefines(old: Reading, reading: Reading): boolean {
    this.pairs = new Map();
    this.pending = [];
    return (
      this.valuesRefine(old.values, reading.values) && this.compareMemory(old.memory, reading.memory) === undefined
    );
  }

  private typedRefines(old: TypedDatum, { value, type }: TypedDatum): boolean {
    return haveSameLanes(old.type, type) && this.refines(old.value, value, type);
  }

  private compareEvents(old: Event, event: Event, number: number): string | undefined {
    if (old.what !== event.what) return `event ${number} was ${old.what}, and is now ${event.what}`;
    [this.event, this.lanes] = [number, 0];
    const isReturn = old.what === 'the return';
    const where = old.what.startsWith('the ') ? old.what : `event ${number} (${old.what})`;
    this.pairs = new Map();
    this.pending = [];
    if (!this.valuesRefine(old.values, event.values)) {
      const [was, is] = [old, event].map(({ values }) =>
        values.map(({ value, type }) => `${type} ${showDatum(value, type)}`).join(', '),
      );
      return isReturn
        ? `it returned ${was}, and now returns ${is}`
        : `${where} was given (${was}), and is now given (${is})`;
    }
    const difference = old.memory && event.memory && this.compareMemory(old.memory, event.memory);
    return difference && `at ${where}, ${difference}`;
  }

  private refines(old: Datum, value: Datum, type: Type): boolean {
    if (!isList(old)) return this.laneRefines(old, value as Lane, type);
    return old.every((member, index) =>
      this.refines(member, (value as readonly Datum[])[index], memberTypeOf(type, index)!),
    );
  }

  /** Undef in the new lane is judged by the outcome that it took: its mask may be wider than the truth. */
  private laneRefines(old: Lane, lane: Lane, type: Type): boolean {
    this.lanes++;
    if (old instanceof Pointer && lane instanceof Pointer) return this.pointersMatch(old, lane);
    const [was, is] = [this.before.machine.bitsOf(old, type), this.after.machine.bitsOf(lane, type)];
    if (was === 'poison' || is === 'poison') return was === 'poison';
    if (type.kind === 'float' && isAnyNan(was, type)) return isNan(bitsOf(is), type);
    if (((bitsOf(was) ^ bitsOf(is)) & ~maskOf(was)) === 0n) return true;
    if (type.kind !== 'float' && type.kind !== 'integer') return false;
    return this.excuse?.(`${this.event}/${this.lanes}`, bitsOf(was), bitsOf(is), type) ?? false;
  }

  /** Allocations without a name are told apart by what they hold. */
  private pointersMatch(old: Pointer, pointer: Pointer): boolean {
    const [was, is] = [old.allocation, pointer.allocation];
    const areNameless = !this.before.visible.isNamed(was) && !this.after.visible.isNamed(is);
    if (old.offset !== pointer.offset || !(was.origin === is.origin || areNameless)) return false;
    this.pair(was, is);
    return true;
  }

  private pair(old: Allocation, allocation: Allocation): void {
    const partners = this.pairs.get(old) ?? new Set();
    if (!partners.has(allocation)) this.pending.push([old, allocation]);
    this.pairs.set(old, partners.add(allocation));
  }

  private compareMemory(old: Snapshot, snapshot: Snapshot): string | undefined {
    const [before, after] = [this.before.visible, this.after.visible];
    for (const root of old.roots) this.pair(root, after.counterpartOf(root));
    for (const root of snapshot.roots) this.pair(before.counterpartOf(root), root);
    const rootOrigins = new Set([...old.roots, ...snapshot.roots].map(({ origin }) => origin));
    for (const [was, is] of this.pending) {
      const isRoot = rootOrigins.has(was.origin);
      const oldContents = old.contents.has(was) || !isRoot ? old.contents.get(was) : before.untouched(was, old.eras);
      const contents =
        snapshot.contents.has(is) || !isRoot ? snapshot.contents.get(is) : after.untouched(is, snapshot.eras);
      if (!oldContents || contents === undefined) continue;
      if (contents === null) return `${is.label} has now been freed`;
      const offset = this.firstBadOffset(oldContents, contents, Math.min(was.size, is.size), was);
      if (offset === undefined) continue;
      const start = Math.floor(offset / 4) * 4;
      const show = (each: Contents): string => showBytes(each, start, Math.min(4, was.size - start, is.size - start));
      return `${showPlace(was.label, start)} held ${show(oldContents)}, and now holds ${show(contents)}`;
    }
    return undefined;
  }

  private firstBadOffset(
    old: Contents,
    contents: Contents,
    size: number,
    { extent, label }: Allocation,
  ): number | undefined {
    const isBad = (offset: number): boolean =>
      !this.cellRefines(old.at(offset), contents.at(offset)) && !this.isExcusedByte(old, contents, offset, label);
    const offsets = new Set<number>();
    for (const each of [old, contents]) each.forEachWritten((_, offset) => offset < size && offsets.add(offset));
    if (old.backing.identity !== contents.backing.identity) {
      const { start, end } = extent ?? { start: 0, end: size };
      if (end - start > MAX_COMPARED) throw new ExecutionError('limit', `${label} is too large to compare`);
      for (let offset = start; offset < end; offset++) if (isBad(offset)) return offset;
    }
    return [...offsets].sort((a, b) => a - b).find(isBad);
  }

  /** Memory has no types, so the byte is tried as part of a word, and of each kind of float that was computed. */
  private isExcusedByte(old: Contents, contents: Contents, offset: number, label: string): boolean {
    const { excuse } = this;
    if (excuse === undefined) return false;
    const { choices, layout, program } = this.before.machine;
    const verdicts = [program.module.types.i32, ...choices.floatTypes].map((type) => {
      const stride = layout.allocSizeOf(type);
      const start = Math.floor(offset / stride) * stride;
      const [was, is] = [old, contents].map((each) =>
        numberAt(each, start, Math.ceil(type.bits / 8), layout.bigEndian),
      );
      return (
        was !== undefined &&
        is !== undefined &&
        was !== is &&
        excuse(`${this.event}/${label}+${start}/${type}`, was, is, type)
      );
    });
    return verdicts.includes(true);
  }

  private cellRefines(oldCell: Cell, newCell: Cell): boolean {
    if (oldCell === POISON_CELL) return true;
    if (
      typeof oldCell === 'object' &&
      typeof newCell === 'object' &&
      oldCell.kind === 'unread' &&
      newCell.kind === 'unread'
    ) {
      if (oldCell.source.identity === newCell.source.identity && oldCell.offset === newCell.offset) return true;
    }
    if (typeof oldCell === 'number' && oldCell >= UNDEF_BITS) return newCell !== POISON_CELL;
    const [old, cell] = [settled(oldCell), settled(newCell)];
    if (typeof old === 'object' && typeof cell === 'object')
      return old.index === cell.index && this.pointersMatch(old.pointer, cell.pointer);
    const [was, is] = [byteOf(old, this.before.machine), byteOf(cell, this.after.machine)];
    return is !== POISON_CELL && ((was ^ is) & ~(was >>> 8) & 0xff) === 0;
  }
}

/** LLVM leaves open which accesses a volatile `memcpy` makes. Where one has been split, none of them is compared. */
function comparableEvents(old: readonly Event[], now: readonly Event[]): (readonly Event[])[] {
  const gainIn = (kind: Event['volatile']): number =>
    now.filter(({ volatile }) => volatile === kind).length - old.filter(({ volatile }) => volatile === kind).length;
  const isSplit = old.some(({ volatile }) => volatile === 'block') && (gainIn('single') > 0 || gainIn('block') > 0);
  return isSplit ? [old, now].map((events) => events.filter(({ volatile }) => volatile === undefined)) : [old, now];
}

/** Types of two modules are never the same object, and a pointer may have lost its pointee. */
export function haveSameLanes(a: Type, b: Type): boolean {
  if (a === b || (a.kind === 'pointer' && b.kind === 'pointer')) return true;
  if (a.kind === 'struct' && b.kind === 'struct') {
    return a.fields.length === b.fields.length && a.fields.every((field, i) => haveSameLanes(field, b.fields[i]));
  }
  if ((a.kind !== 'array' && a.kind !== 'vector') || a.kind !== b.kind) return String(a) === String(b);
  return a.length === memberCountOf(b) && haveSameLanes(a.element, b.element);
}

export function haveSameSignature(a: IrFunction, b: IrFunction): boolean {
  const [was, is] = [a, b].map(({ functionType }) => [functionType.returnType, ...functionType.parameters]);
  return was.length === is.length && was.every((type, i) => haveSameLanes(type, is[i]));
}

/** Undefined if a byte is poison or part of a pointer. One that was never read is the same in both trials. */
function numberAt(contents: Contents, start: number, size: number, bigEndian: boolean): bigint | undefined {
  let bits = 0n;
  for (let index = 0; index < size; index++) {
    const cell = contents.at(start + (bigEndian ? index : size - 1 - index));
    if (cell === POISON_CELL || (typeof cell === 'object' && cell.kind === 'fragment')) return undefined;
    bits = (bits << 8n) | BigInt(typeof cell === 'number' ? cell & 0xff : 0);
  }
  return bits;
}

/** In the order of memory, with `??` for a byte that has undef in it. */
function showBytes(contents: Contents, start: number, count: number): string {
  const cells = Array.from({ length: count }, (_, index) => settled(contents.at(start + index)));
  if (cells.includes(POISON_CELL)) return 'poison';
  const fragment = cells.find((cell) => typeof cell === 'object');
  if (fragment) return `a pointer to ${showPlace(fragment.pointer.allocation.label, fragment.pointer.offset)}`;
  return `the bytes ${(cells as number[]).map((cell) => (cell > 0xff ? '??' : cell.toString(16).padStart(2, '0'))).join(' ')}`;
}
