/** Numbers types, each after its parts. Only an identified struct can be named before its record. */
import type { Type } from '@gpuir/ir-core';
import { reportType } from '@gpuir/ir-core/internal';
import { widthOf } from '../../bitstream/abbreviation.js';
import { partsOf } from '../../records/stored-order.js';
import { IdTable } from '../id-table.js';
import type { Target } from '../target.js';

export class TypeNumbers {
  readonly list: Type[] = [];
  readonly table = new IdTable();
  private readonly enteredStructs = new IdTable();

  constructor(private readonly target: Target) {}

  /** How many bits a type's number takes. */
  get width(): number {
    return widthOf(this.list.length);
  }

  of(type: Type): number {
    return this.table.get(type._id);
  }

  /** Structs can point to each other in a chain of any length, so this keeps a stack of its own. */
  add(root: Type): number {
    if (this.has(root)) return this.of(root);
    const stack: { readonly type: Type; readonly parts: Iterator<Type> }[] = [];
    const enter = (type: Type): void => {
      const isIdentified = type.kind === 'struct' && type.name !== undefined;
      if (this.has(type) || (isIdentified && !this.enteredStructs.markNew(type._id))) return;
      stack.push({ type, parts: partsOf(type).values() });
    };
    for (enter(root); stack.length > 0;) {
      const { type, parts } = stack.at(-1)!;
      const part = parts.next();
      if (!part.done) {
        enter(part.value);
        continue;
      }
      stack.pop();
      reportType(type, this.target.require);
      if (!this.has(type)) this.table.set(type._id, this.list.push(type) - 1);
    }
    return this.of(root);
  }

  private has(type: Type): boolean {
    return this.list[this.of(type)] === type;
  }
}
