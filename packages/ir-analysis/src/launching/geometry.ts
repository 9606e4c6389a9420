/** The answers to a work-item's questions about its ids and sizes. */
import type { WorkItemQuery } from '../work-items/work-item-operation.js';

/** The shape of a launch, and where a group is in it. Each list has one number for each dimension. */
export interface LaunchGeometry {
  readonly localSize: readonly number[];
  readonly groupId?: readonly number[];
  /** By default, just enough groups to hold this one. */
  readonly groupCount?: readonly number[];
  /** By default, the whole group is one sub-group. */
  readonly waveSize?: number;
}

const DIMENSIONS = [0, 1, 2];

/** What the work-item gets for a query. `item` counts the group's work-items with the first dimension fastest. */
export function answerQuery(query: WorkItemQuery, dimension: number, item: number, launch: LaunchGeometry): number {
  const ask = (other: WorkItemQuery, at = dimension): number => answerQuery(other, at, item, launch);
  const productBelow = (other: WorkItemQuery, end: number): number =>
    DIMENSIONS.slice(0, end).reduce((all, at) => all * ask(other, at), 1);
  switch (query) {
    case 'local-size':
      return launch.localSize[dimension] ?? 1;
    case 'group-id':
      return launch.groupId?.[dimension] ?? 0;
    case 'group-count':
      return launch.groupCount?.[dimension] ?? ask('group-id') + 1;
    case 'local-id':
      return Math.floor(item / productBelow('local-size', dimension)) % ask('local-size');
    case 'global-id':
      return ask('group-id') * ask('local-size') + ask('local-id');
    case 'global-size':
      return ask('group-count') * ask('local-size');
    case 'global-linear-id':
      return DIMENSIONS.reduce((sum, at) => sum + ask('global-id', at) * productBelow('global-size', at), 0);
    case 'local-linear-id':
      return item;
    case 'max-subgroup-size':
      return launch.waveSize ?? productBelow('local-size', 3);
    case 'subgroup-local-id':
      return item % ask('max-subgroup-size');
    case 'subgroup-id':
      return Math.floor(item / ask('max-subgroup-size'));
    case 'subgroup-size':
      return Math.min(ask('max-subgroup-size'), productBelow('local-size', 3) - item + ask('subgroup-local-id'));
    case 'subgroup-count':
      return Math.ceil(productBelow('local-size', 3) / ask('max-subgroup-size'));
    case 'work-dimensions':
      return launch.localSize.length;
    case 'global-offset':
      return 0;
  }
}
