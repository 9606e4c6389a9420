/**
 * The tables of one module, which its records refer to by number. A body that is being drafted gets a key for each
 * thing that it names, and its first mention of each is noted. `assignNumbers` then goes through the globals, and
 * through those mentions in their order, which gives the numbers that DXC gives.
 */
import type { AttributeList, GlobalValue, Metadata, Module, Type } from '@gpuir/ir-core';
import { reportGlobal } from '@gpuir/ir-core/internal';
import { FIXED_SYNC_SCOPES } from '../../records/instruction-fields.js';
import { type OriginalEncoding, originalEncodings } from '../../records/original-encoding.js';
import { Draft, type Numbers } from '../draft.js';
import { IdTable } from '../id-table.js';
import { MetadataNumbers } from '../metadata/metadata-numbers.js';
import { StringList } from '../string-list.js';
import type { Target } from '../target.js';
import { type Place, placed } from '../unwritable.js';
import { type NumberedValue, ValueNumbers } from '../values/value-numbers.js';
import { AttributeNumbers } from './attribute-blocks.js';
import { functionOperand, recordedAttributes } from './global-records.js';
import { TypeNumbers } from './type-numbers.js';

/** The kinds that LLVM 3.7 always lists, in its order. A reader inside a driver may count on their numbers. */
const FIXED_KINDS = [
  ...['dbg', 'tbaa', 'prof', 'fpmath', 'range', 'tbaa.struct', 'invariant.load', 'alias.scope', 'noalias'],
  ...['nontemporal', 'llvm.mem.parallel_loop_access', 'nonnull', 'dereferenceable', 'dereferenceable_or_null'],
];

type Mentioned =
  | { readonly type: Type }
  | { readonly value: NumberedValue }
  | { readonly attributes: AttributeList }
  | { readonly metadata: number };

export class ModuleTables {
  readonly module: Module;
  readonly original: OriginalEncoding | undefined;
  readonly draft = new Draft();
  readonly types: TypeNumbers;
  readonly values: ValueNumbers;
  readonly attributes: AttributeNumbers;
  readonly metadata: MetadataNumbers;
  readonly metadataKinds: StringList;
  readonly bundleTags = new StringList();
  readonly syncScopes = new StringList(FIXED_SYNC_SCOPES);
  /** By key: the number of a list of attributes. */
  private readonly attributeNumbers: number[] = [];
  /** In the order of their numbers, once those are assigned. */
  globals: GlobalValue[] = [];
  /** The place of what is being drafted. */
  owner: GlobalValue | undefined = undefined;
  position = -1;
  private readonly mentions: (Place & { readonly item: Mentioned })[] = [];
  private readonly mentionedTypes = new IdTable();
  private readonly mentionedValues = new IdTable();
  private readonly attributeKeys = new Map<AttributeList, number>();

  constructor(readonly target: Target) {
    this.module = target.module;
    this.original = originalEncodings.get(this.module);
    this.types = new TypeNumbers(target);
    this.values = new ValueNumbers(target, this.types);
    this.attributes = new AttributeNumbers(target, this.types);
    this.metadata = new MetadataNumbers(target, this.values, this.draft);
    const kinds = this.original?.metadataKinds.values() ?? [];
    this.metadataKinds = new StringList([...(target.isOldest ? FIXED_KINDS : []), ...kinds]);
  }

  /** The encoding that was read, while the module is as it was then. */
  get unedited(): OriginalEncoding | undefined {
    return this.original?.editCount === this.module.editCount ? this.original : undefined;
  }

  typeKey(type: Type): number {
    if (this.mentionedTypes.markNew(type._id)) this.mention({ type });
    return type._id;
  }

  valueKey(value: NumberedValue): number {
    if (this.mentionedValues.markNew(value._id)) this.mention({ value });
    return value._id;
  }

  attributesKey(attributes: AttributeList): number {
    let key = this.attributeKeys.get(attributes);
    if (key !== undefined) return key;
    this.attributeKeys.set(attributes, (key = this.attributeKeys.size));
    this.mention({ attributes });
    return key;
  }

  metadataKey(metadata: Metadata): number {
    const { keyCount } = this.metadata;
    const key = this.metadata.keyOf(metadata);
    if (key === keyCount) this.mention({ metadata: key });
    return key;
  }

  /** Call once every body is drafted. */
  assignNumbers(): void {
    const { module, types, values, metadata } = this;
    const [variables, functions, aliases] = [module.variables(), module.functions(), module.aliases()];
    this.globals = [...variables, ...functions, ...aliases];
    this.forEach(this.globals, (global) => {
      reportGlobal(global, this.target.require);
      values.addGlobal(global);
      this.attributes.add(recordedAttributes(global));
    });
    this.forEach(variables, ({ initializer }) => initializer && values.add(initializer));
    this.forEach(aliases, ({ target }) => values.add(target));
    for (const name of ['prefix', 'prologue', 'personality'] as const) {
      this.forEach(functions, (fn) => {
        const operand = functionOperand(fn, name);
        if (operand !== undefined) values.add(operand);
      });
    }
    types.add(module.types.metadata);
    for (const nodes of module._namedMetadata.values()) for (const node of nodes) metadata.add(metadata.keyOf(node));
    this.forEach(this.globals.filter(hasAttachmentsOutsideBody), (global) => {
      for (const [kind, node] of global.allMetadata()) {
        this.metadataKinds.indexOf(kind);
        metadata.add(metadata.keyOf(node));
      }
    });
    for (const mention of this.mentions) this.numberMentioned(mention.item, mention);
    this.mentions.length = 0;
    metadata.assignNumbers();
    values.sortFrom(this.globals.length, this.unedited?.constants.get(module));
  }

  /** What the keys in a draft stand for, in a body whose own values start at these numbers. */
  numbers(firstArgument = 0, firstInstruction = 0): Numbers {
    return {
      types: this.types.table.numbers,
      attributes: this.attributeNumbers,
      values: this.values.table.numbers,
      metadata: this.metadata.numbers,
      firstArgument,
      firstInstruction,
      firstLocalMetadata: this.metadata.order.length,
    };
  }

  private mention(item: Mentioned): void {
    this.mentions.push({ item, owner: this.owner, position: this.position });
  }

  private numberMentioned(item: Mentioned, place: Place): void {
    try {
      if ('metadata' in item) this.metadata.add(item.metadata);
      else if ('value' in item) this.values.addTypesOf(item.value);
      else if ('type' in item) this.types.add(item.type);
      else this.attributeNumbers.push(this.attributes.add(item.attributes));
    } catch (error) {
      throw placed(error, this.module, place);
    }
  }

  private forEach<T extends GlobalValue>(globals: readonly T[], visit: (global: T) => void): void {
    for (const global of globals) {
      try {
        visit(global);
      } catch (error) {
        throw placed(error, this.module, { owner: global, position: global._position });
      }
    }
  }
}

/** A definition has its attachments in its own block. */
export function hasAttachmentsOutsideBody(global: GlobalValue): boolean {
  return global._attachments !== null && (global.kind !== 'function' || global.isDeclaration);
}
