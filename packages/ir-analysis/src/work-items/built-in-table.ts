/** A work-item model's table of built-ins, by name. */
import type { CallSite, Value } from '@gpuir/ir-core';
import type { WorkItemOperation, WorkItemQuery } from './work-item-operation.js';

/**
 * What a built-in means: always the same, or what a function makes of the call and its arguments. A function is not
 * asked about a call that has fewer arguments than it names.
 */
export type BuiltInRow = WorkItemOperation | ((call: CallSite, ...args: Value[]) => WorkItemOperation | undefined);

/**
 * Built-ins by name. A row also covers the names that go on from its own after a dot, as overloads and variants of an
 * intrinsic do, and the longest name wins.
 */
export class BuiltInTable {
  private readonly rows = new Map<string, BuiltInRow>();

  /** Each group is rows by name, or one row and all the names that it stands for. */
  constructor(
    ...groups: readonly (Readonly<Record<string, BuiltInRow>> | [row: BuiltInRow, names: readonly string[]])[]
  ) {
    for (const group of groups) {
      if (Array.isArray(group)) for (const name of group[1]) this.rows.set(name, group[0]);
      else for (const [name, row] of Object.entries(group)) this.rows.set(name, row);
    }
  }

  /** Rows for a query whose name ends in `x`, `y` or `z`. */
  static dimensions(stem: string, query: WorkItemQuery, letters = 'xyz'): Record<string, WorkItemOperation> {
    return Object.fromEntries(
      [...letters].map((letter, dimension) => [stem + letter, { kind: 'query', query, dimension }]),
    );
  }

  /** What `call` does, if a row covers `name`. */
  operationOf(name: string, call: CallSite): WorkItemOperation | undefined {
    let end = name.length;
    while (end > 0 && !this.rows.has(name.slice(0, end))) end = name.lastIndexOf('.', end - 1);
    return end > 0 ? this.apply(name.slice(0, end), call) : undefined;
  }

  /** The same for a table of families, where a row covers every name that starts with its own. */
  operationByPrefix(name: string, call: CallSite): WorkItemOperation | undefined {
    let longest = '';
    for (const prefix of this.rows.keys())
      if (prefix.length > longest.length && name.startsWith(prefix)) longest = prefix;
    return longest === '' ? undefined : this.apply(longest, call);
  }

  private apply(name: string, call: CallSite): WorkItemOperation | undefined {
    const row = this.rows.get(name);
    if (typeof row !== 'function') return row;
    return row.length > call.argumentCount + 1 ? undefined : row(call, ...call.arguments());
  }
}
