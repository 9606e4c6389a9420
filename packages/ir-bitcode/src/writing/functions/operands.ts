/** How the records of the body that is being drafted name their operands. */
import {
  type BasicBlock,
  type IrFunction,
  isConstant,
  type Metadata,
  type MetadataNode,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { type Draft, Mode, Space } from '../draft.js';
import type { ModuleTables } from '../module/module-tables.js';
import type { Target } from '../target.js';
import { Unwritable } from '../unwritable.js';
import type { NumberedValue } from '../values/value-numbers.js';

/** While a body is drafted, the `_slot` of each block is its index, and that of each result counts the results before it. */
export class Operands {
  readonly draft: Draft;
  readonly target: Target;
  fn: IrFunction | undefined = undefined;
  /** How many results come before the current record. */
  base = 0;
  /** The constants that bodies use, once for each use. */
  readonly constants: NumberedValue[] = [];
  /** The body's own metadata by its key: its values that metadata names, and the lists that may hold those. */
  readonly locals = new Map<Value, number>();
  readonly argumentLists = new Map<MetadataNode, number>();

  constructor(readonly tables: ModuleTables) {
    this.draft = tables.draft;
    this.target = tables.target;
  }

  /** Notes an operand for numbering, which goes by the order of operands and not by that of fields. */
  note(value: Value): void {
    const { tables } = this;
    const kind = value.kind;
    if (kind === 'instruction') {
      if (value._parent?._parent !== this.fn) throw new Unwritable('an operand is not in this function');
      if (value._slot >= this.base) tables.typeKey(value.type);
    } else if (kind === 'block' || kind === 'argument') {
      if ((kind === 'block' ? value._parent : value.parent) !== this.fn)
        throw new Unwritable('an operand is not in this function');
      tables.typeKey(value.type);
    } else if (kind === 'metadata') {
      this.noteMetadata(value.metadata);
    } else {
      const constant = kind === 'asm' ? tables.values.internAssembly(value) : value;
      tables.valueKey(constant);
      if (kind !== 'function' && kind !== 'variable') this.constants.push(constant);
    }
  }

  type(type: Type): void {
    this.draft.reference(Space.Type, this.tables.typeKey(type));
  }

  block(block: Value): void {
    this.draft.number((block as BasicBlock)._slot);
  }

  /** A value whose type the record implies. */
  value(value: Value, mode: number = Mode.Distance): void {
    const { draft } = this;
    const kind = value.kind;
    if (kind === 'instruction') draft.reference(Space.Instruction, value._slot, mode);
    else if (kind === 'argument') draft.reference(Space.Argument, value.index, mode);
    else if (kind === 'metadata') this.metadata(value.metadata, mode);
    else if (kind === 'block') throw new Unwritable('a label cannot be an operand here');
    else draft.reference(Space.Value, (kind === 'asm' ? this.tables.values.internAssembly(value) : value)._id, mode);
  }

  isDefinedLater(value: Value): boolean {
    return value.kind === 'instruction' && value._slot >= this.base;
  }

  /** A value whose type follows it only if it is defined later. */
  typedValue(value: Value): void {
    if (value.kind === 'metadata') throw new Unwritable('metadata cannot be an operand here');
    this.value(value);
    if (this.isDefinedLater(value)) this.type(value.type);
  }

  metadata(metadata: Metadata, mode: number = Mode.Absolute): void {
    const key = this.noteMetadata(metadata);
    if (key < 0) this.draft.reference(Space.LocalMetadata, ~key, mode);
    else this.draft.reference(Space.Metadata, key, mode);
  }

  /** The key, with its bits inverted if it is the body's own. A list comes after the values in it. */
  private noteMetadata(metadata: Metadata): number {
    const { locals, argumentLists } = this;
    if (metadata.kind === 'value' && !isConstant(metadata.value)) {
      const { value } = metadata;
      if (!locals.has(value)) {
        this.note(value);
        this.tables.typeKey(value.type);
        locals.set(value, locals.size + argumentLists.size);
      }
      return ~locals.get(value)!;
    }
    if (metadata.kind !== 'node' || metadata._name !== 'DIArgList') return this.tables.metadataKey(metadata);
    if (!argumentLists.has(metadata)) {
      for (const operand of metadata.operands) this.noteMetadata(operand!);
      argumentLists.set(metadata, locals.size + argumentLists.size);
    }
    return ~argumentLists.get(metadata)!;
  }
}
