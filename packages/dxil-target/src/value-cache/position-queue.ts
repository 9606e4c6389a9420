/** A set of small numbers that hands out the least first: a binary heap that holds each number once. */
export class PositionQueue {
  private readonly heap: Int32Array;
  private readonly isQueued: Uint8Array;
  private size = 0;

  /** It holds numbers from 0 up to `limit`. */
  constructor(limit: number) {
    this.heap = new Int32Array(limit);
    this.isQueued = new Uint8Array(limit);
  }

  add(position: number): void {
    if (this.isQueued[position]) return;
    this.isQueued[position] = 1;
    const heap = this.heap;
    let hole = this.size++;
    for (; hole > 0 && heap[(hole - 1) >> 1] > position; hole = (hole - 1) >> 1) heap[hole] = heap[(hole - 1) >> 1];
    heap[hole] = position;
  }

  /** Removes the least, and returns it. */
  take(): number | undefined {
    if (this.size === 0) return undefined;
    const heap = this.heap;
    const least = heap[0];
    const last = heap[--this.size];
    let hole = 0;
    for (let child = 1; child < this.size; child = 2 * hole + 1) {
      if (child + 1 < this.size && heap[child + 1] < heap[child]) child++;
      if (last <= heap[child]) break;
      heap[hole] = heap[child];
      hole = child;
    }
    heap[hole] = last;
    this.isQueued[least] = 0;
    return least;
  }
}
