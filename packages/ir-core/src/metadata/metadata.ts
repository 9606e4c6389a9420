/** Metadata: nodes, strings, and the wrappers that let it name values and be an operand. */
import type { Module } from '../module/module.js';
import type { Type } from '../types/type.js';
import { isConstant, type Value, ValueBase } from '../values/value.js';
import { debugConstantValue } from './debug-constants.js';

/** `!"text"`. */
export interface MetadataString {
  readonly kind: 'string';
  readonly value: string;
}

/** Makes `!"value"` from a byte string. */
export function metadataString(value: string): MetadataString {
  return { kind: 'string', value };
}

/** A value as metadata names it. It is not a use: it follows replacements, and never keeps the value alive. */
export class ValueAsMetadata {
  readonly kind = 'value';
  /** Set when the value was replaced with one that had a wrapper already. */
  private successor: ValueAsMetadata | null = null;

  private constructor(private target: Value) {}

  static of(value: Value): ValueAsMetadata {
    return (value._asMetadata ??= new ValueAsMetadata(value));
  }

  get value(): Value {
    if (this.successor === null) return this.target;
    let last = this.successor;
    while (last.successor !== null) last = last.successor;
    // Shorten the chain, so that replacing a long run of values one by one stays linear.
    for (let each = this.successor, next; each !== last; each = next) {
      next = each.successor!;
      each.successor = last;
    }
    this.successor = last;
    return last.target;
  }

  /** @internal */
  _retarget(replacement: Value): void {
    const old = this.target;
    if (old === replacement) return;
    if (isConstant(old)) old.type.types.module._editCount++;
    else if (old.kind === 'argument') old.parent._noteEdit(false);
    else if (old.kind === 'instruction') old._noteEdit(false);
    old._asMetadata = null;
    this.target = replacement;
    if (replacement._asMetadata === null) replacement._asMetadata = this;
    else this.successor = replacement._asMetadata;
  }
}

/** Any metadata. Narrow it by `kind`. */
export type Metadata = MetadataNode | MetadataString | ValueAsMetadata;

/** Symbolic constants in a debug-info field, joined by `|`: `DW_TAG_member`, `DIFlagPublic | DIFlagVirtual`. */
export interface DebugKeywords {
  readonly kind: 'keywords';
  readonly words: readonly string[];
}

/** `{!1, null}` in a field of `GenericDINode`. */
export interface DebugOperands {
  readonly kind: 'operands';
  readonly operands: readonly (Metadata | null)[];
}

/** What a node may hold. A tuple holds only metadata and null. A bigint is used only past 2^53. */
export type MetadataField = Metadata | null | number | bigint | boolean | string | DebugKeywords | DebugOperands;

/** The `_id` of a node that is written where it is used. */
export const INLINE_NODE = -2;
/** The `_id` of a node that gets the next free number when it is first printed. */
export const UNNUMBERED_NODE = -1;

/**
 * A tuple `!{...}`, or a specialized node such as `!DILocation(line: 3, scope: !1)`, which has just the
 * fields that were written, in their order. Nodes are not uniqued: equal ones may be different objects.
 */
export class MetadataNode {
  readonly kind = 'node';
  /** @internal */
  _id = UNNUMBERED_NODE;
  /** @internal The byte offset of its text, or -1. */
  _position = -1;
  /** @internal While its fields are not built: where its line ends. That line is just as the printer would write it. */
  _unreadEnd = 0;

  /** @internal Use `Module.metadataTuple` or `Module.debugNode`. */
  constructor(
    /** @internal */
    readonly _module: Module,
    /** @internal */
    public _name: string,
    /** @internal */
    public _distinct: boolean,
    /** @internal Null for a tuple, a `DIExpression` and a `DIArgList`. Many nodes share one list. */
    public _fieldNames: readonly string[] | null,
    private builtFields: MetadataField[],
  ) {}

  /** @internal */
  get _fields(): MetadataField[] {
    if (this._unreadEnd !== 0) this._module._readFields!(this);
    return this.builtFields;
  }

  /** @internal */
  set _fields(fields: MetadataField[]) {
    this._unreadEnd = 0;
    this.builtFields = fields;
  }

  /** `DILocation`, `DIFile` and so on; '' for a tuple. */
  get name(): string {
    return this._name;
  }

  get module(): Module {
    return this._module;
  }

  get distinct(): boolean {
    return this._distinct;
  }

  /** Makes a numbered node `distinct`, or no longer so. */
  setDistinct(distinct: boolean): void {
    this._distinct = distinct;
    this._module._noteEdit();
  }

  /** The operands of a tuple or a `DIArgList`. Other nodes have none. */
  get operands(): readonly (Metadata | null)[] {
    return this._name === '' || this._name === 'DIArgList' ? (this._fields as (Metadata | null)[]) : [];
  }

  /** The values of all fields in order; for a `DIExpression`, its operations and their arguments. */
  get fields(): readonly MetadataField[] {
    return this._fields;
  }

  /** The names that go with `fields`, if they are named. */
  get fieldNames(): readonly string[] {
    return this._fieldNames ?? [];
  }

  /** A field by its name, or an operand by its index. Undefined if there is none. */
  get(key: string | number): MetadataField | undefined {
    const index = typeof key === 'number' ? key : (this._fieldNames?.indexOf(key) ?? -1);
    return index < 0 ? undefined : this._fields[index];
  }

  /** That field or operand, if it is a node. */
  getNode(key: string | number): MetadataNode | undefined {
    const field = this.get(key);
    return typeof field === 'object' && field?.kind === 'node' ? field : undefined;
  }

  /** That field or operand, if it is a string. */
  getString(key: string | number): string | undefined {
    const field = this.get(key);
    if (typeof field === 'string') return field;
    return typeof field === 'object' && field?.kind === 'string' ? field.value : undefined;
  }

  /** The value that the field or operand names, if it names one. */
  getValue(key: string | number): Value | undefined {
    const field = this.get(key);
    return typeof field === 'object' && field?.kind === 'value' ? field.value : undefined;
  }

  /** That field or operand, if it is a number, a symbolic constant or an integer constant (taken as unsigned). */
  getNumber(key: string | number): number | undefined {
    const field = this.get(key);
    if (typeof field === 'number' || typeof field === 'bigint') return Number(field);
    if (typeof field === 'object' && field?.kind === 'keywords') return debugConstantValue(field);
    const value = this.getValue(key);
    return value?.kind === 'int' ? Number(value.unsigned) : undefined;
  }

  /** Sets an operand, or sets or adds a field. Everything that names this node sees the change. */
  set(key: string | number, field: MetadataField): void {
    const fields = this._fields;
    if (typeof key === 'string' && !this._fieldNames?.includes(key)) {
      if (this._fieldNames === null) throw new Error(`this node has no named fields, so no '${key}'`);
      this._fieldNames = [...this._fieldNames, key];
    }
    const index = typeof key === 'number' ? key : this._fieldNames!.indexOf(key);
    if (!(index >= 0 && index <= fields.length)) throw new RangeError(`this node has no operand ${index}`);
    fields[index] = field;
    this.noteEdit();
  }

  /** Removes a named field, if it is there. */
  delete(key: string): void {
    const index = this._fieldNames?.indexOf(key) ?? -1;
    if (index < 0) return;
    this._fields = this._fields.toSpliced(index, 1);
    this._fieldNames = this._fieldNames!.toSpliced(index, 1);
    this.noteEdit();
  }

  private noteEdit(): void {
    const module = this._module;
    module._noteEdit();
    if (!module._uncheckedNodes.has(this)) module._changedNodes.add(this);
    module._uncheckedNodes.add(this);
  }
}

/** Metadata as the argument of a call: `metadata !3`, `metadata i32 %x`. */
export class MetadataOperand extends ValueBase {
  readonly kind = 'metadata';
  override readonly type: Type;

  constructor(
    module: Module,
    readonly metadata: Metadata,
  ) {
    super();
    this.type = module.types.metadata;
    this._firstUse = null;
    this._asMetadata = null;
  }

  /** @internal */
  override get _keepsUses(): boolean {
    return false;
  }

  /** @internal */
  _prepareUses(): void {
    throw new Error('metadata keeps no use list');
  }
}
