/** A work-item's ids and sizes. Each is a constant, a word of the group's state, or an entry in a table of work-items. */
import { answerQuery, type WorkItemQuery } from '@gpuir/ir-analysis';
import { GROUP_ID } from '../running/machine.js';
import type { KernelCompiler } from './kernel-compiler.js';

/** An expression for the answer, which fits in 31 bits. */
export function queryText(kernel: KernelCompiler, query: WorkItemQuery, dimension: number): string {
  const { program, queryTables } = kernel;
  const { groups, groupSize, dimensions, waveSize } = program.shape;
  const ask = (other: WorkItemQuery, at = dimension): string => queryText(kernel, other, at);
  switch (query) {
    case 'group-id':
      return (groups[dimension] ?? 1) === 1 ? '0' : `state[${GROUP_ID + dimension}]`;
    case 'global-id':
      return `((${ask('group-id')} * ${ask('local-size')} + ${ask('local-id')}) | 0)`;
    case 'global-linear-id':
      return [2, 1, 0].reduce(
        (soFar, at) => `((${soFar} * ${ask('global-size', at)} + ${ask('global-id', at)}) | 0)`,
        '0',
      );
  }
  const key = `${query} ${dimension}`;
  if (!queryTables.has(key)) {
    const geometry = { localSize: groupSize.slice(0, dimensions), groupCount: groups, waveSize };
    const count = /local-.*id|subgroup-(id|size)/.test(query) ? program.size : 1;
    const answers = Int32Array.from({ length: count }, (_, item) => answerQuery(query, dimension, item, geometry));
    const isConstant = answers.every((answer) => answer === answers[0]);
    const isItem = answers.every((answer, item) => answer === item);
    queryTables.set(key, isConstant ? `${answers[0]}` : isItem ? 'item' : `${program.bind(answers)}[item]`);
  }
  return queryTables.get(key)!;
}
