/** Looks up what a function means by its name. */
import type { WorkItemOperation, WorkItemQuery } from '@gpuir/ir-analysis';

export const PURE: WorkItemOperation = { kind: 'pure' };
export const BARRIER: WorkItemOperation = { kind: 'barrier', scope: 'workgroup' };
export const GROUP_WIDE: WorkItemOperation = { kind: 'barrier', scope: 'workgroup', uniformResult: true };
export const SUBGROUP_BARRIER: WorkItemOperation = { kind: 'barrier', scope: 'subgroup' };
export const SUBGROUP_WIDE: WorkItemOperation = { kind: 'collective', scope: 'subgroup' };
export const ATOMIC: WorkItemOperation = { kind: 'varying', reason: 'is the result of an atomic operation' };

/** The first row whose pattern matches wins. In a query's pattern, a group that matches x, y or z is the dimension. */
export type NameTable = readonly (readonly [pattern: RegExp, meaning: WorkItemOperation | WorkItemQuery])[];

export function lookUp(table: NameTable, name: string): WorkItemOperation | undefined {
  for (const [pattern, meaning] of table) {
    const match = pattern.exec(name);
    if (match === null) continue;
    if (typeof meaning !== 'string') return meaning;
    return { kind: 'query', query: meaning, dimension: match[1] ? 'xyz'.indexOf(match[1].toLowerCase()) : undefined };
  }
  return undefined;
}

/** The identifier in the mangled name of a free function: `min` for `_Z3minii`. Undefined for any other name. */
export function identifierOf(name: string): string | undefined {
  const match = /^_Z(\d+)/.exec(name);
  return match ? name.slice(match[0].length, match[0].length + Number(match[1])) : undefined;
}

/** Whether a mangled name has a pointer or a reference among its parameters. The IR's types also show an ABI's pointers. */
export function isMangledWithPointer(name: string): boolean {
  const identifier = identifierOf(name);
  return identifier !== undefined && /[PR]/.test(name.slice(name.indexOf(identifier) + identifier.length));
}
