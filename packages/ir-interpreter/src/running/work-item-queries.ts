/** The answers to a work-item's questions about its ids and sizes. */
import type { WorkItemQuery } from '@gpuir/ir-analysis';

/** The shape of a launch, and where the group is in it. Each list has one number for each dimension. */
export interface Launch {
  readonly localSize: readonly number[];
  readonly groupId?: readonly number[];
  /** By default, just enough groups to hold this one. */
  readonly groupCount?: readonly number[];
}

const DIMENSIONS = [0, 1, 2];

/** `item` counts the group's work-items with the first dimension fastest. The whole group is one sub-group. */
export function answer(query: WorkItemQuery, dimension: number, item: number, launch: Launch): number {
  const ask = (other: WorkItemQuery, at = dimension): number => answer(other, at, item, launch);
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
    case 'subgroup-local-id':
      return item;
    case 'subgroup-size':
    case 'max-subgroup-size':
      return productBelow('local-size', DIMENSIONS.length);
    case 'work-dimensions':
      return launch.localSize.length;
    case 'subgroup-count':
      return 1;
    case 'subgroup-id':
    case 'global-offset':
      return 0;
  }
}
