/** Runs one group of a compiled kernel at a time, and holds its meetings. */
import { RETURNED, runScheduledGroup, type ScheduledGroup } from '@gpuir/ir-analysis';
import type { LoggedNote } from '../checks/finding-log.js';
import { isForLanes, type MeetingPlace, type Program } from '../compiler/program.js';
import { UNWRITTEN } from '../memory/storage.js';
import { CheckedMemory } from './host-memory.js';
import { type LinkedKernel, link } from './link.js';
import { EPOCH, GROUP_ID, GroupStopped, type Machine, STEPS_LEFT } from './machine.js';
import { GroupPaused, GroupSuspended, Turn, type TurnLimits } from './turn.js';
import { WaveScheduler } from './wave-scheduler.js';

/** A group that has been set aside. */
export interface SuspendedGroup {
  readonly group: number;
  readonly gridBarrier: MeetingPlace | undefined;
  readonly isPaused: boolean;
  /** The memory that it holds. */
  readonly bytes: number;
  restore(): void;
}

export class GroupRunner implements ScheduledGroup {
  readonly size: number;
  readonly releaseSome: ScheduledGroup['releaseSome'];
  private readonly kernel: LinkedKernel;
  private readonly run: LinkedKernel['run'];
  private readonly memory: CheckedMemory;
  private readonly places: Int32Array;
  private readonly takesTurns: boolean;
  private readonly everyone: readonly number[];
  private readonly initializers: readonly (() => void)[];

  constructor(
    private readonly program: Program,
    private readonly machine: Machine,
    private readonly maxSteps: number,
  ) {
    this.size = program.size;
    this.memory = new CheckedMemory(machine);
    this.kernel = link(program, machine, this.memory);
    this.run = this.kernel.run;
    this.places = new Int32Array(this.size);
    this.everyone = Array.from(this.places.keys());
    this.takesTurns = program.places.some(({ scope }) => scope === 'grid' || scope === 'pause');
    this.initializers = this.groupInitializers();
    const waves = new WaveScheduler(program, this.kernel, (place, items) => this.meet(place, items));
    if (program.places.some(isForLanes)) this.releaseSome = (places, ready) => waves.release(places, ready);
  }

  /** Begins a group or goes on with one, until it ends or must wait for another. */
  takeTurn(next: number | SuspendedGroup, limits: TurnLimits): SuspendedGroup | undefined {
    const { program, machine, places, maxSteps } = this;
    const [group, isPaused] = typeof next === 'number' ? [next, false] : [next.group, next.isPaused];
    if (typeof next === 'number') this.begin(next);
    else next.restore();
    const scheduled = this.takesTurns
      ? new Turn(this, program, machine, places, { ...limits, maxSteps }, isPaused ? this.size : 0)
      : this;
    try {
      if (runScheduledGroup(scheduled, places)) return void this.requireCopiesFinished();
      this.reportDivergence(group);
    } catch (error) {
      if (error instanceof GroupSuspended) return this.suspend(group, error);
      if (!(error instanceof GroupStopped)) throw error;
    }
    this.kernel.reset();
    return undefined;
  }

  resume(item: number): number {
    const { machine } = this;
    machine.item = item;
    machine.ordering.actor = machine.ordering.firstActor + item;
    return this.run(item);
  }

  passBarrier(place: number): void {
    this.meet(this.program.places[place - 1], this.everyone);
  }

  private begin(group: number): void {
    const { machine } = this;
    const [width, height] = this.program.shape.groups;
    machine.state[GROUP_ID] = group % width;
    machine.state[GROUP_ID + 1] = Math.floor(group / width) % height;
    machine.state[GROUP_ID + 2] = Math.floor(group / width / height);
    machine.state[STEPS_LEFT] = this.maxSteps;
    machine.state[EPOCH]++;
    machine.ordering.startGroup(group);
    for (const initialize of this.initializers) initialize();
  }

  /** Copies all that belongs to the running group, since the next will use the same memory. */
  private suspend(group: number, reason: GroupSuspended): SuspendedGroup {
    const { machine, kernel } = this;
    const arrays = [
      ...kernel.kept,
      ...machine.groupCells,
      this.places,
      machine.state.subarray(STEPS_LEFT),
      machine.polls.sums,
    ];
    const all: (Uint8Array | Uint16Array | (typeof arrays)[number])[] = arrays;
    for (const { base, stride, plan } of machine.allocations) {
      if (plan.kind !== 'group' && plan.kind !== 'private') continue;
      const end = base + Math.max(plan.size, stride * this.size);
      all.push(machine.bytes.subarray(base, end), machine.marks.subarray(base, end));
    }
    const copies = all.map((each) => each.slice());
    const restoreOrdering = machine.ordering.suspendGroup();
    kernel.reset();
    return {
      group,
      gridBarrier: reason.gridBarrier,
      isPaused: reason instanceof GroupPaused,
      bytes: copies.reduce((sum, each) => sum + (Array.isArray(each) ? 8 * each.length : each.byteLength), 0),
      restore: () => {
        all.forEach((each, i) =>
          Array.isArray(each) ? Object.assign(each, copies[i]) : each.set(copies[i] as ArrayLike<number>),
        );
        restoreOrdering();
        machine.state[EPOCH]++;
      },
    };
  }

  private meet({ scope, fences, site, exchange }: MeetingPlace, items: readonly number[]): void {
    const { ordering, state } = this.machine;
    if (scope === 'workgroup' || scope === 'grid') {
      ordering.passGroupBarrier(fences);
      if (scope === 'grid') ordering.arriveAtGridBarrier();
      state[EPOCH]++;
    } else if (fences !== 0) {
      ordering.passWaveBarrier(items, fences);
    }
    exchange?.(items, this.kernel.mailboxes, this.memory.enter(site, 0), this.machine);
  }

  private requireCopiesFinished(): void {
    const site = this.machine.ordering.unfinishedCopy;
    if (site !== undefined && this.program.hasChecks) this.machine.stop(site, 'returns without waiting for this copy');
  }

  /** What gives each group its own variables afresh. */
  private groupInitializers(): (() => void)[] {
    const { machine, program } = this;
    return program.layout.allocations.flatMap((allocation) => {
      const { id, base, stride, plan } = allocation;
      if (plan.kind !== 'group' && plan.variable === undefined) return [];
      if (plan.kind !== 'group' && plan.kind !== 'private') return [];
      const copies = plan.kind === 'group' ? [0] : this.everyone;
      return () => {
        for (const item of copies) {
          const [start, end] = [base + item * stride, base + item * stride + plan.size];
          machine.item = item;
          machine.bytes.fill(0, start, end);
          plan.initialize?.(machine.bytes.subarray(start, end), allocation, machine);
          if (!program.hasChecks) continue;
          if (plan.initialize) machine.marks.fill(0, start, end);
          else if (plan.type) machine.renew(id);
          else machine.marks.fill(UNWRITTEN, start, end);
        }
      };
    });
  }

  private reportDivergence(group: number): void {
    const { places, program } = this;
    const { wording } = this.machine.options;
    const parties = new Map<number, number[]>();
    places.forEach((place, item) => void (parties.get(place)?.push(item) ?? parties.set(place, [item])));
    const [first, ...others] = [...parties].sort(([a], [b]) => Number(a === RETURNED) - Number(b === RETURNED));
    const siteOf = (place: number): number => (place === RETURNED ? 0 : program.places[place - 1].site);
    const does = (items: number[], verb: string): string =>
      `${wording.items(items)} ${verb}${items.length === 1 ? 's' : ''}`;
    const site = siteOf(first[0]);
    this.machine.log.add('divergent-barrier', site, siteOf(others[0][0]), () => {
      const notes: LoggedNote[] = others
        .filter(([place]) => place !== RETURNED)
        .map(([place, items]) => ({
          site: siteOf(place),
          message: `${does(items, 'wait')} here${siteOf(place) === site ? ', by way of another call' : ''}`,
        }));
      const [place, items] = others.at(-1)!;
      const rest = place === RETURNED ? `${does(items, 'return')} without it` : `${does(items, 'wait')} at another`;
      return { message: `in ${wording.group(group)}, ${does(first[1], 'wait')} at this barrier, but ${rest}`, notes };
    });
  }
}
