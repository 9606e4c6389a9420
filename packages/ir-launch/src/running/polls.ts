/**
 * Tells when a work-item spins. A poll is an atomic or volatile read whose value is used, and an iteration of a loop is
 * idle if it polled the same values at the same addresses as the one before.
 */

/** In iterations. A release takes that much longer, and leaves a record, so a spin on one must be stopped sooner. */
const COST_OF_RELEASE = 50;

export class Polls {
  /** For each work-item, the sum of a hash of each of its polls. */
  readonly sums: Int32Array;
  /** Whether the group has polled since its last barrier. */
  isFresh = false;
  /** The idle iterations in the running group's turn. */
  idleInTurn = 0;
  /** The idle iterations of all groups, since the last that was not idle. */
  idleInARow = 0;

  constructor(groupSize: number) {
    this.sums = new Int32Array(groupSize);
  }

  see(item: number, address: number, value: number): void {
    const mixed = Math.imul(value ^ Math.imul(address, 0x9e3779b1), 0x85ebca6b);
    this.sums[item] += (mixed ^ (mixed >>> 15)) | 1;
    this.isFresh = true;
  }

  chargeRelease(): void {
    if (this.idleInARow > 0) this.idleInARow += COST_OF_RELEASE;
  }

  /**
   * Whether a work-item should let others run, when its loop has been idle that many times in a row. The pauses grow
   * further apart, since a loop that only looks at a flag while it works is idle too.
   */
  isDue(idle: number): boolean {
    if (idle === 0) {
      this.idleInARow = 0;
      return false;
    }
    this.idleInTurn++;
    this.idleInARow++;
    return Number.isInteger(Math.sqrt(idle));
  }
}
