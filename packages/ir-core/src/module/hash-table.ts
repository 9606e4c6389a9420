/**
 * Items by a 32-bit hash, for the tables that reading leans on most. Unlike with a `Map` or with chains, a search
 * touches no item whose hash differs, growing touches none at all, and the optimiser sees the whole of it.
 *
 *     for (let slot = table.first(hash); slot >= 0; slot = table.next(slot)) if (isIt(table.itemAt(slot))) ...
 */
export class HashTable<T> {
  /** In the order in which they were added. */
  readonly items: T[] = [];
  /** Pairs of a hash and one more than its item's index, found by linear probing. At most half are in use. */
  private slots: Int32Array;
  private shift: number;

  constructor(capacityBits: number) {
    this.slots = new Int32Array(2 << capacityBits);
    this.shift = 32 - capacityBits;
  }

  /** The first slot with this hash, or -1. */
  first(hash: number): number {
    return this.search(hash, this.homeOf(hash));
  }

  /** The next slot with the same hash, or -1. */
  next(slot: number): number {
    return this.search(this.slots[slot], (slot + 2) & (this.slots.length - 1));
  }

  itemAt(slot: number): T {
    return this.items[this.slots[slot + 1] - 1];
  }

  add(hash: number, item: T): T {
    if (this.items.length * 4 === this.slots.length) this.grow();
    this.place(hash, this.items.push(item));
    return item;
  }

  private homeOf(hash: number): number {
    return (Math.imul(hash, 0x9e3779b1 | 0) >>> this.shift) << 1;
  }

  private search(hash: number, from: number): number {
    const slots = this.slots;
    for (let slot = from; slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot] === hash) return slot;
    }
    return -1;
  }

  private place(hash: number, ordinal: number): void {
    const slots = this.slots;
    let slot = this.homeOf(hash);
    while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
    slots[slot] = hash;
    slots[slot + 1] = ordinal;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.shift--;
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] !== 0) this.place(old[slot], old[slot + 1]);
  }
}
