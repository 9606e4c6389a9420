/**
 * Places every buffer and variable of a launch in one block of bytes. A pointer is an allocation and an offset, so an
 * index that strays is out of bounds, and never reaches a neighbour.
 */
import type { GlobalVariable, Type } from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';

/** An access that fails is sent here instead: a read to bytes that stay zero, and a write to bytes that nobody reads. */
export const LARGEST_ACCESS = 8192;
export const ZEROS = 0;
export const DROPPED = LARGEST_ACCESS;
export const FIRST_ADDRESS = 2 * LARGEST_ACCESS;

/** Addresses are signed 32-bit integers. */
export const MOST_BYTES = 2 ** 31 - 2 ** 20;

/** The room on each side of an allocation, among 32-bit addresses, in which a stray pointer still belongs to it. */
const GUARD = 2 ** 15;

/** `buffer` is one of the launch's; `global` and `constant` are the module's or a target's. */
export type AllocationKind = 'buffer' | 'global' | 'constant' | 'group' | 'private';

/** The work-item whose own copy is being initialized. */
export interface Owner {
  readonly item: number;
  readonly groupId: readonly number[];
}

export interface AllocationPlan {
  readonly kind: AllocationKind;
  /** What a finding calls it. */
  readonly label: string;
  readonly size: number;
  /** What it holds at first. Without it, it is uninitialized. */
  readonly initialize?: (bytes: Uint8Array, allocation: Allocation, owner?: Owner) => void;
  /** It tells padding from data. */
  readonly type?: Type;
  /** Made up: offsets wrap around `size`, which is a power of two. */
  readonly isUnbounded?: boolean;
  readonly variable?: GlobalVariable;
  /** For a buffer: the size of its values, which is the least that a host function accesses. */
  readonly elementBytes?: number;
}

export class Allocation {
  /** Whether the kernel may write it. Reads of anything else cannot race. */
  isWritten = false;
  /** The bytes of the narrowest access, up to 4. Races are tracked in cells of this size. */
  granule = 4;
  /** Whether the kernel reads floats from it, which is what made-up contents should then be. */
  floatBytes = 0;

  constructor(
    readonly id: number,
    readonly plan: AllocationPlan,
    readonly base: number,
    /** From one work-item's copy to the next, if each has one. */
    readonly stride: number,
    /** Its address in an address space of 32 bits. */
    readonly narrowBase: number,
  ) {}

  get mayBeUninitialized(): boolean {
    const { kind, initialize } = this.plan;
    return kind === 'private' || kind === 'group' || initialize === undefined;
  }
}

const roundUp = (size: number, unit: number): number => Math.ceil(size / unit) * unit;

export class Layout {
  readonly allocations: Allocation[] = [];
  /** Where the memory that each thread has a copy of begins. */
  firstOwnAddress = MOST_BYTES;
  end = FIRST_ADDRESS;
  private narrowEnd = 0;

  /** `ownOffset` moves group and private memory out of the way of other threads. */
  constructor(
    private readonly groupSize: number,
    private readonly ownOffset: number,
  ) {
    this.add({ kind: 'constant', label: 'a null pointer', size: 0, initialize: () => {} });
  }

  add(plan: AllocationPlan): Allocation {
    const isOwn = plan.kind === 'private' || plan.kind === 'group';
    const stride = plan.kind === 'private' ? roundUp(plan.size, 8) : 0;
    const base = this.end + (isOwn ? this.ownOffset : 0);
    const allocation = new Allocation(this.allocations.length, plan, base, stride, this.narrowEnd);
    if (isOwn) this.firstOwnAddress = Math.min(this.firstOwnAddress, this.end);
    // An access at the last offset of an unbounded buffer runs past its size.
    this.end += roundUp(Math.max(plan.size, stride * this.groupSize) + (plan.isUnbounded ? LARGEST_ACCESS : 0), 256);
    this.narrowEnd += roundUp(plan.size, 256) + 2 * GUARD;
    if (this.end > MOST_BYTES) throw new LaunchError(`with ${plan.label}, the launch needs more than 2 GiB of memory`);
    this.allocations.push(allocation);
    return allocation;
  }

  /** The bytes by which each further thread's own memory is moved. */
  get ownBytes(): number {
    return Math.max(0, this.end - this.firstOwnAddress);
  }

  /** The allocation that a 32-bit address is in, or nearest to. */
  allocationAt(narrow: number): number {
    const address = (narrow + GUARD) >>> 0;
    let [low, high] = [0, this.allocations.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.allocations[middle].narrowBase <= address) low = middle;
      else high = middle;
    }
    return low;
  }
}
