/** A group's turn, in a kernel whose work-items may wait for those of another group. It ends when that one must run. */
import { RETURNED, type ScheduledGroup } from '@gpuir/ir-analysis';
import type { MeetingPlace, Program } from '../compiler/program.js';
import { type Machine, OutOfSteps } from './machine.js';

/** Thrown to end a turn. Without a barrier to wait at, the group can go on whenever its next turn comes. */
export class GroupSuspended extends Error {
  constructor(readonly gridBarrier?: MeetingPlace) {
    super();
  }
}

/** What the other groups ask of a turn. */
export interface TurnLimits {
  /** How many idle iterations it may make. */
  readonly patience: number;
  /** Whether another group has begun, and could go on. */
  readonly isAwaited: boolean;
}

export class Turn implements ScheduledGroup {
  readonly size: number;

  /** `held` is how many work-items the scheduler must first be told the places of, after a turn that ended in a pause. */
  constructor(
    private readonly group: ScheduledGroup,
    private readonly program: Program,
    private readonly machine: Machine,
    private readonly places: Int32Array,
    private readonly limits: TurnLimits & { readonly maxSteps: number },
    private held: number,
  ) {
    this.size = group.size;
    machine.polls.idleInTurn = 0;
  }

  resume(item: number): number {
    if (this.held === 0) return this.group.resume(item);
    this.held--;
    return this.isPause(this.places[item]) ? this.group.resume(item) : this.places[item];
  }

  passBarrier(number: number): void {
    const { polls } = this.machine;
    const place = this.program.places[number - 1];
    this.group.passBarrier(number);
    if (place.scope === 'grid') throw new GroupSuspended(place);
    // The others poll before this group goes on. Else they would see its later releases too, which would hide races.
    const mustYield = polls.isFresh && this.limits.isAwaited;
    polls.isFresh = false;
    if (mustYield) throw new GroupSuspended();
  }

  releaseSome(places: Int32Array, ready: number[]): void {
    const { machine, limits } = this;
    this.group.releaseSome?.(places, ready);
    if (ready.length > 0) return;
    for (let item = 0; item < this.size; item++) if (this.isPause(places[item])) ready.push(item);
    if (ready.length === 0) return;
    if (machine.polls.idleInARow > limits.maxSteps) {
      machine.ordering.actor = machine.ordering.firstActor + ready[0];
      throw new OutOfSteps(this.program.places[places[ready[0]] - 1].site, true);
    }
    if (machine.polls.idleInTurn >= limits.patience) throw new GroupPaused();
  }

  private isPause(place: number): boolean {
    return place !== RETURNED && this.program.places[place - 1].scope === 'pause';
  }
}

/** The turn ended between barriers, so only the work-items that paused go on in the next. */
export class GroupPaused extends GroupSuspended {}
