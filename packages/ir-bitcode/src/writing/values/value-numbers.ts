/** The numbered values: globals, then the module's constants, then those of the one body that is being written. */
import {
  type Constant,
  type GlobalValue,
  type InlineAssembly,
  isGlobal,
  printName,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { reportConstant } from '@gpuir/ir-core/internal';
import { IdTable } from '../id-table.js';
import type { TypeNumbers } from '../module/type-numbers.js';
import type { Target } from '../target.js';
import { Unwritable } from '../unwritable.js';
import { constantPartsOf } from './constant-parts.js';

/** Inline assembly is numbered among the constants. The IR does not intern it, so the writer does. */
export interface InternedAssembly {
  readonly kind: 'asm';
  readonly type: Type;
  readonly _id: number;
  readonly source: InlineAssembly;
}

export type NumberedValue = Constant | InternedAssembly;

function holdsIntegers({ type }: NumberedValue): boolean {
  return (type.kind === 'vector' ? type.element : type).kind === 'integer';
}

export class ValueNumbers {
  readonly list: NumberedValue[] = [];
  readonly table = new IdTable();
  /** By id: how often a constant has been added since it got its number. */
  private readonly uses = new IdTable();
  private readonly typed = new IdTable();
  private readonly assemblies = new Map<string, InternedAssembly>();

  constructor(
    private readonly target: Target,
    readonly types: TypeNumbers,
  ) {}

  of(value: NumberedValue): number {
    return this.table.get(value._id);
  }

  internAssembly(source: InlineAssembly): InternedAssembly {
    const { type, functionType, assembly, constraints, flags } = source;
    const key = JSON.stringify([functionType._id, assembly, constraints, flags]);
    if (!this.assemblies.has(key)) {
      this.assemblies.set(key, { kind: 'asm', type, _id: this.target.module._nextValueId++, source });
    }
    return this.assemblies.get(key)!;
  }

  addGlobal(global: GlobalValue): void {
    this.types.add(global.type);
    this.types.add(global.valueType);
    this.append(global);
  }

  /** Numbers a constant after its parts, or counts another use of it. */
  add(value: NumberedValue): void {
    if (this.has(value)) return this.uses.set(value._id, this.uses.get(value._id) + 1);
    this.addTypesOf(value);
    for (const part of constantPartsOf(value, this.target.release)) this.add(part);
    this.append(value);
  }

  /** Numbers the types in a constant, which a body will add later, and checks that the release has it. */
  addTypesOf(value: NumberedValue): void {
    if (this.has(value) || !this.typed.markNew(value._id)) return;
    if (value.kind !== 'asm') {
      if (isGlobal(value)) throw new Unwritable(`${printName(value)} is not in this module`);
      reportConstant(value, this.target.require);
    }
    this.types.add(value.type);
    for (const part of constantPartsOf(value, this.target.release)) this.addTypesOf(part);
    if (value.kind === 'asm') this.types.add(value.source.functionType);
    else if (value.kind === 'expression' && value._secondType !== null) this.types.add(value._secondType);
  }

  /** Leaves numbers free for a body's arguments, and returns the next. */
  skip(count: number): number {
    for (let i = 0; i < count; i++) this.list.push(this.list[0]);
    return this.list.length;
  }

  /** Forgets a body's constants. */
  truncate(count: number): void {
    this.list.length = count;
  }

  /**
   * Renumbers the constants from `start` on: as in `original`, if that has just these. Else they go by type, so that
   * few records have to change it, and then by falling count of uses; and integers come first, for old readers.
   */
  sortFrom(start: number, original: readonly Value[] | undefined): void {
    const { list, types, uses } = this;
    if (list.length - start < 2) return;
    let order = original?.map((value) => (value.kind === 'asm' ? this.internAssembly(value) : (value as Constant)));
    const isOwn = (value: NumberedValue): boolean => this.has(value) && this.of(value) >= start;
    if (order?.length !== list.length - start || !order.every(isOwn) || new Set(order).size < order.length) {
      order = list
        .slice(start)
        .sort((a, b) => types.of(a.type) - types.of(b.type) || uses.get(b._id) - uses.get(a._id));
      moveIntegersFirst(order);
    }
    for (let i = 0; i < order.length; i++) this.table.set((list[start + i] = order[i])._id, start + i);
  }

  private has(value: NumberedValue): boolean {
    const number = this.of(value);
    return number < this.list.length && this.list[number] === value;
  }

  private append(value: NumberedValue): void {
    this.table.set(value._id, this.list.push(value) - 1);
    this.uses.set(value._id, 1);
  }
}

/** It swaps inwards from both ends. That is not stable, and leaves the order that DXC has. */
function moveIntegersFirst(values: NumberedValue[]): void {
  for (let left = 0, right = values.length - 1; left < right;) {
    if (holdsIntegers(values[left])) left++;
    else if (!holdsIntegers(values[right])) right--;
    else [values[left], values[right]] = [values[right], values[left]];
  }
}
