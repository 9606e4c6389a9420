/** Decides which group runs next. A group runs to its end unless it waits for another, and then they take turns. */
import { counted } from '../checks/wording.js';
import { LaunchError } from '../launch-error.js';
import type { GroupRunner, SuspendedGroup } from './group-runner.js';
import type { Machine } from './machine.js';

/** What the groups that have begun may take up. The largest GPUs hold about as many at once. */
const MOST_RESIDENT = 4096;
const MOST_RESIDENT_BYTES = 2 ** 30;

/** In idle iterations. To begin another group costs memory, so a group waits longer before that. */
const PATIENCE_TO_BEGIN = 20_000;
const PATIENCE_TO_SWITCH = 64;

/** The groups of a launch, which other threads may be taking too. */
export interface GroupSupply {
  readonly count: number;
  /** Gives `count` or more when none is left. */
  take(): number;
  afterTurn(group: number, hasEnded: boolean): void;
}

export function runGroups(runner: GroupRunner, machine: Machine, supply: GroupSupply): void {
  let ready: SuspendedGroup[] = [];
  let atBarrier: SuspendedGroup[] = [];
  let [hasMore, room] = [true, MOST_RESIDENT];
  let ended: number | undefined;
  for (;;) {
    const resident = ready.length + atBarrier.length;
    const fresh: number = hasMore && resident < room ? supply.take() : -1;
    hasMore &&= fresh < supply.count;
    const resumed = hasMore && fresh >= 0 ? undefined : ready.shift();
    if (resumed === undefined && !(hasMore && fresh >= 0)) {
      if (resident === 0) return;
      if (hasMore)
        throw new LaunchError(
          `a barrier for the whole grid needs all groups at once, and there is room for ${counted(room, 'group')} of this kernel, not ${supply.count}`,
        );
      if (ended !== undefined) return reportDivergence(machine, atBarrier[0], ended);
      machine.ordering.passGridBarrier();
      [ready, atBarrier] = [atBarrier, []];
      continue;
    }
    const isAwaited = ready.length > 0;
    const patience = hasMore ? PATIENCE_TO_BEGIN : isAwaited ? PATIENCE_TO_SWITCH : Infinity;
    const group = resumed?.group ?? fresh;
    const suspended = runner.takeTurn(resumed ?? group, { patience, isAwaited });
    supply.afterTurn(group, suspended === undefined);
    if (suspended === undefined) {
      ended ??= group;
    } else {
      room = Math.min(MOST_RESIDENT, Math.ceil(MOST_RESIDENT_BYTES / suspended.bytes));
      (suspended.gridBarrier ? atBarrier : ready).push(suspended);
    }
  }
}

/** A group that ended on a fault has been reported already. */
function reportDivergence({ log, options }: Machine, { group, gridBarrier }: SuspendedGroup, ended: number): void {
  if ([...log.findings.values()].some(({ rule }) => rule === 'undefined-behavior' || rule === 'divergent-barrier'))
    return;
  const [waits, returns] = [group, ended].map((each) => options.wording.group(each));
  log.add('divergent-barrier', gridBarrier!.site, 0, () => ({
    message: `${waits} waits at this barrier for the whole grid, but ${returns} returns without it`,
  }));
}
