/** A number for each type or constant, by the id that its module gave it. It is several times as fast as a `Map`. */
import { grown } from '../bitstream/bit-buffer.js';

export class IdTable {
  numbers = new Int32Array(256);

  /** 0 if none was set. */
  get(id: number): number {
    return id < this.numbers.length ? this.numbers[id] : 0;
  }

  set(id: number, number: number): void {
    if (id >= this.numbers.length) this.numbers = grown(this.numbers, id + 1);
    this.numbers[id] = number;
  }

  /** Sets 1, and says whether it was 0. */
  markNew(id: number): boolean {
    if (this.get(id) !== 0) return false;
    this.set(id, 1);
    return true;
  }
}
