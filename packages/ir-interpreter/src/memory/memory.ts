/** All of a run's allocations: checks each access, counts what is in use, and maps addresses to objects. */
import { ExecutionError, undefinedBehavior } from '../machine/execution-error.js';
import type { AccessClaims, Watcher } from '../machine/watcher.js';
import { showPlace } from '../values/datum-text.js';
import { type Lane, Pointer } from '../values/datum.js';
import type { AddressBook } from './address-book.js';
import { Allocation, type AllocationPlan } from './allocation.js';
import { type Backing, type Cell, Contents } from './contents.js';

/** What an allocation counts for before anything is written to it. */
const OVERHEAD = 32;

/** How an access is named in messages. Only `store` needs memory that can be written. */
export type AccessKind = 'load' | 'store';

export class Memory {
  /** Whether some allocation was less aligned than an access or an attribute claimed. */
  sawMisalignment = false;
  /** How many allocations have been made. */
  count = 0;
  private used = 0;
  /** The allocations whose address the program has seen, in order of address. */
  private readonly exposed: Allocation[] = [];
  private readonly exposedByOrigin = new Map<unknown, number>();

  constructor(
    private readonly limit: number,
    private readonly addresses: AddressBook,
    /** Whether an allocation turns out to be as aligned as its accesses claim. DXC's early IR often needs that. */
    private readonly isLucky: boolean,
    private readonly watcher: Watcher | undefined,
  ) {}

  allocate(plan: AllocationPlan): Allocation {
    this.charge(OVERHEAD);
    return new Allocation(plan, this.count++);
  }

  free(allocation: Allocation, backing: Backing): void {
    this.reset(allocation, backing);
    allocation.state = 'freed';
    if (allocation.address === undefined) this.used -= OVERHEAD;
  }

  /** Forgets all that was written to the allocation. */
  reset(allocation: Allocation, backing: Backing): void {
    this.used -= allocation.contents.footprint;
    allocation.contents = new Contents(backing, allocation.size);
  }

  charge(bytes: number): void {
    this.used += bytes;
    if (this.used > this.limit) throw new ExecutionError('limit', `more than ${this.limit} bytes of memory are in use`);
  }

  /** The number that a pointer of `width` bits stands for. From now on that number leads back to its allocation. */
  addressOf({ allocation, offset }: Pointer, width: number): bigint {
    if (allocation.address === undefined) {
      const ordinal = this.exposedByOrigin.get(allocation.origin) ?? 0;
      this.exposedByOrigin.set(allocation.origin, ordinal + 1);
      allocation.address = BigInt(this.addresses.place(allocation, ordinal));
      this.exposed.splice(this.countUpTo(allocation.address), 0, allocation);
    }
    return BigInt.asUintN(width, allocation.address + offset);
  }

  /** The pointer into the allocation that holds this address, if the program has seen one there. */
  pointerAt(address: bigint): Pointer | undefined {
    const allocation = this.exposed[this.countUpTo(address) - 1];
    const offset = allocation && address - allocation.address!;
    return allocation && offset <= allocation.size ? new Pointer(allocation, offset) : undefined;
  }

  private countUpTo(address: bigint): number {
    let [low, high] = [0, this.exposed.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const each = this.exposed[middle];
      if (each.address! + BigInt(each.start) <= address) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Stops the run unless `size` bytes may be accessed there. */
  check(lane: Lane, size: number, alignment: number, kind: AccessKind): Pointer {
    const pointer = lane instanceof Pointer ? lane : this.recover(lane, kind);
    const { allocation } = pointer;
    const offset = Number(pointer.offset);
    const { extent } = allocation;
    let problem: string | undefined;
    if (allocation.state === 'freed') problem = 'is after its memory was freed';
    else if (allocation.state === 'dormant' && kind === 'store') problem = 'is after its lifetime ended';
    else if (offset < allocation.start || offset + size > allocation.size) {
      problem = `is out of bounds: ${allocation.label} has ${allocation.size} bytes`;
    } else if (allocation.isExtentFixed && (offset < extent!.start || offset + size > extent!.end)) {
      problem = `is out of bounds: ${allocation.label} need only have bytes ${extent!.start} up to ${extent!.end}`;
    } else if (allocation.isConstant && kind === 'store') problem = 'writes to a constant';
    else if (!this.isAligned(pointer, alignment)) problem = `is misaligned: it claims align ${alignment}`;
    if (problem) undefinedBehavior(`a ${kind} of ${size} bytes at ${showPlace(allocation.label, offset)} ${problem}`);
    if (extent !== undefined) {
      extent.start = Math.min(extent.start, offset);
      extent.end = Math.max(extent.end, offset + size);
    }
    return pointer;
  }

  /** Whether the pointer is certain to be so aligned. A buffer becomes as aligned as it is asked to be. */
  isAligned({ allocation, offset }: Pointer, alignment: number): boolean {
    const { address, extent } = allocation;
    if ((Number(address ?? 0) + Number(offset)) % alignment !== 0) return false;
    // Noted even where the address is known, since the next run may never look at it.
    if (extent !== undefined && !allocation.isExtentFixed) extent.alignment = Math.max(extent.alignment, alignment);
    if (address !== undefined) return true;
    if (extent !== undefined) return extent.alignment >= alignment;
    if (allocation.alignment >= alignment || this.addresses.alignmentOf(allocation) >= alignment) return true;
    if (this.isLucky) this.addresses.luckyAlignments.set(allocation.origin, alignment);
    else this.sawMisalignment = true;
    return this.isLucky;
  }

  /** Whether the offset is in the allocation, or just past its end. A buffer becomes as large as it is said to be. */
  spans({ start, size, extent, isExtentFixed }: Allocation, offset: bigint): boolean {
    if (offset < start || offset > size) return false;
    if (extent === undefined) return true;
    if (isExtentFixed)
      return offset >= Math.min(extent.start, extent.lowest) && offset <= Math.max(extent.end, extent.highest);
    extent.lowest = Math.min(extent.lowest, Number(offset));
    extent.highest = Math.max(extent.highest, Number(offset));
    return true;
  }

  private recover(lane: Exclude<Lane, Pointer>, kind: AccessKind): Pointer {
    if (typeof lane !== 'bigint')
      undefinedBehavior(`a ${kind} through ${lane === 'poison' ? 'a poison' : 'an undef'} pointer`);
    if (lane === 0n) undefinedBehavior(`a ${kind} through a null pointer`);
    return this.pointerAt(lane) ?? undefinedBehavior(`a ${kind} at 0x${lane.toString(16)}, which is in no allocation`);
  }

  /** Unchecked. */
  read(pointer: Pointer, size: number, claims?: AccessClaims): Cell[] {
    this.watcher?.access(pointer, size, false, claims);
    const { allocation, offset } = pointer;
    const start = Number(offset);
    const cells = new Array<Cell>(size);
    for (let i = 0; i < size; i++) cells[i] = allocation.contents.at(start + i);
    return cells;
  }

  /** Unchecked. */
  write(pointer: Pointer, cells: readonly Cell[], claims?: AccessClaims): void {
    this.watcher?.access(pointer, cells.length, true, claims);
    const { allocation, offset } = pointer;
    const start = Number(offset);
    const { contents } = allocation;
    const before = contents.footprint;
    for (let i = 0; i < cells.length; i++) contents.set(start + i, cells[i]);
    this.charge(contents.footprint - before);
  }
}
