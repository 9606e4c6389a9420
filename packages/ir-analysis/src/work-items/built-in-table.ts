/** A work-item model's table of built-ins, by name. */
import type { CallSite } from '@gpuir/ir-core';
import type { WorkItemOperation, WorkItemQuery } from './work-item-operation.js';

/** What a built-in means: always the same, or what a function makes of the call. */
export type BuiltInRow = WorkItemOperation | ((call: CallSite) => WorkItemOperation | undefined);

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

  /** The row that covers the name. */
  rowOf(name: string): BuiltInRow | undefined {
    for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1)) {
      const row = this.rows.get(name.slice(0, end));
      if (row !== undefined) return row;
    }
    return undefined;
  }

  /** What `call` does, if a row covers `name`. */
  operationOf(name: string, call: CallSite): WorkItemOperation | undefined {
    const row = this.rowOf(name);
    return typeof row === 'function' ? row(call) : row;
  }
}
