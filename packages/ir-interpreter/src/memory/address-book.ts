/** Gives out addresses. Two runs that share a book see the same allocation at the same address. */
import type { Allocation } from './allocation.js';

/** Keeps the end of one allocation from being the start of the next. */
const GAP = 16;

interface Entry {
  readonly address: number;
  readonly size: number;
}

export class AddressBook {
  private readonly entries = new Map<unknown, Entry[]>();
  private next = 0x10000;
  /** How many addresses have been given out. */
  count = 0;
  /** By origin, allocations that a run used as more aligned than they are declared, and so happen to be in both. */
  readonly luckyAlignments = new Map<unknown, number>();

  /** `bufferAlignment` is what a buffer gets whose true alignment is unknown, unless the run has relied on more. */
  constructor(private readonly bufferAlignment = 1) {}

  alignmentOf({ origin, alignment, extent }: Allocation): number {
    if (extent !== undefined) return Math.max(extent.alignment, this.bufferAlignment);
    return Math.max(alignment, this.luckyAlignments.get(origin) ?? 1);
  }

  /** The address of the `ordinal`th allocation of its origin to need one. It is no more aligned than it has to be. */
  place(allocation: Allocation, ordinal: number): number {
    const { origin, start, size } = allocation;
    const alignment = this.alignmentOf(allocation);
    let entries = this.entries.get(origin);
    if (entries === undefined) this.entries.set(origin, (entries = []));
    const known = entries[ordinal];
    if (known !== undefined && known.size >= size && known.address % alignment === 0) return known.address;
    const address = Math.ceil((this.next - start) / (2 * alignment)) * 2 * alignment + alignment;
    this.next = address + size + GAP;
    entries[ordinal] = { address, size };
    this.count++;
    return address;
  }
}
