/** What a phi's live entries hold. It is kept up entry by entry, so a phi of 50,000 entries is never read twice. */
import type { Value } from '@gpuir/ir-core';

/** Counts the live entries of one phi by their value. */
export class PhiTally {
  private readonly entries = new Map<number, Value>();
  private readonly counts = new Map<Value, number>();

  constructor(private readonly phi: Value) {}

  /** Says that the entry is live and, for now, holds `value`. */
  set(entry: number, value: Value): void {
    const old = this.entries.get(entry);
    if (old === value) return;
    this.entries.set(entry, value);
    if (old !== undefined) this.adjust(old, -1);
    this.adjust(value, 1);
  }

  /** The value that all live entries hold, if there is one. */
  agreed(): Value | undefined {
    return this.counts.size === 1 ? this.counts.keys().next().value : undefined;
  }

  private adjust(value: Value, change: number): void {
    // An entry that hands the phi back to itself agrees with anything.
    if (value === this.phi) return;
    const count = (this.counts.get(value) ?? 0) + change;
    if (count === 0) this.counts.delete(value);
    else this.counts.set(value, count);
  }
}
