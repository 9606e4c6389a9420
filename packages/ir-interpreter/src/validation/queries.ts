/** The external calls without effects that a trial makes, each with the key that decides its made-up result. */
import { floatToNumber, scalarTypeOf } from '@gpuir/ir-core';
import type { TypedDatum } from '../machine/thread.js';
import type { Allocation } from '../memory/allocation.js';
import { showPlace } from '../values/datum-text.js';
import { bitsOf, isAnyNan, mapLanes, Pointer, Undecided } from '../values/datum.js';

/** An external call without effects. Calls with one `key` get one result. */
export interface Query {
  readonly callee: string;
  readonly key: string;
  readonly values: readonly TypedDatum[];
  /** Whether a pass could rightly give it other arguments. */
  readonly isOpen: boolean;
  readonly floats: readonly number[];
}

export class Queries {
  readonly all: Query[] = [];
  /** Those that were given floats, by all else that decides their result and then by key. */
  private readonly withFloats = new Map<string, Map<string, Query>>();

  constructor(private readonly isNamed: (allocation: Allocation) => boolean) {}

  /**
   * `era` tells apart the states of the world that the call may read. Rounding must not give it a wholly different
   * result, so if its floats are within `nearness` of those of a query in `model`, it is `shown` those and gets that key.
   */
  add(
    callee: string,
    values: readonly TypedDatum[],
    era: number,
    model: Queries | undefined,
    nearness: number,
  ): { key: string; shown: readonly TypedDatum[] } {
    let isOpen = false;
    const parts: string[] = [];
    const floats: number[] = [];
    for (const { value, type } of values) {
      mapLanes(value, type, (lane, laneType) => {
        isOpen ||= lane === 'poison' || (lane instanceof Undecided && !isAnyNan(lane, laneType));
        if (lane instanceof Pointer)
          parts.push(this.isNamed(lane.allocation) ? showPlace(lane.allocation.label, lane.offset) : 'local');
        else if (lane === 'poison') parts.push(lane);
        else if (laneType.kind !== 'float') parts.push(String(bitsOf(lane)));
        else floats.push(floatToNumber(laneType.format, bitsOf(lane)));
        return lane;
      });
    }
    const rest = `${callee}(${parts.join()})${era || ''}`;
    const near = model?.nearest(rest, floats, nearness);
    const key = near?.key ?? rest + floats.map((each) => (Object.is(each, -0) ? ' -0' : ` ${each}`)).join('');
    const query = { callee, key, values, isOpen, floats };
    this.all.push(query);
    if (floats.length > 0) this.withFloats.set(rest, (this.withFloats.get(rest) ?? new Map()).set(key, query));
    const shown = values.map((each, i) => (near && scalarTypeOf(each.type).kind === 'float' ? near.values[i] : each));
    return { key, shown };
  }

  private nearest(rest: string, floats: readonly number[], nearness: number): Query | undefined {
    let [nearest, least]: [Query | undefined, number] = [undefined, nearness];
    for (const query of this.withFloats.get(rest)?.values() ?? []) {
      const distance = Math.max(...query.floats.map((old, i) => relativeDistance(old, floats[i])));
      if (distance < least) [nearest, least] = [query, distance];
    }
    return nearest;
  }
}

function relativeDistance(old: number, value: number): number {
  if (Object.is(old, value)) return 0;
  return old === value ? Number.MIN_VALUE : Math.abs((value - old) / old);
}
