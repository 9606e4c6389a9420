/**
 * Puts identified structs in the order in which LLVM prints them: that of first use, through the variables, the
 * aliases, each function with its body, and named metadata. Bodies may be read in any order and let go, so
 * each leaves a list of what it mentions, and the lists are followed when the module's header is printed.
 */
import {
  type AttributeList,
  type IrFunction,
  isGlobal,
  type Metadata,
  type MetadataField,
  type MetadataNode,
  type Module,
  type StructType,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { type CallDetail, Form, type InstructionNode } from '@gpuir/ir-core/internal';
import { partsOf } from '../../records/stored-order.js';
import type { ModuleContext } from './module-context.js';

/** Something that may lead to a struct. None of these holds on to a body. */
type Mention = { readonly type: Type } | { readonly constant: Value } | { readonly metadata: MetadataField };

export class StructOrder {
  /** Whether the module's attributes, constants or metadata have a struct, which any body may then reach. */
  sharesStructs = false;
  private readonly mentions = new Map<IrFunction, Mention[]>();
  /** By the id of a type: the last list that has it. */
  private readonly listed: (Mention[] | undefined)[] = [];
  private list: Mention[] = [];
  private readonly attributeTypes = new Map<AttributeList, readonly Type[]>();

  private readonly module: Module;

  constructor(private readonly context: ModuleContext) {
    this.module = context.module;
  }

  noteBody(fn: IrFunction, instructions: readonly InstructionNode[], namesStruct: boolean): void {
    if (this.module.types._structs.length < 2 || !(namesStruct || this.sharesStructs)) return;
    this.mentions.set(fn, (this.list = []));
    for (const instruction of instructions) this.noteInstruction(instruction);
  }

  /** Structs that nothing mentions, and those that passes have added, keep their order after the others. */
  sorted(): StructType[] {
    const { module } = this;
    if (module.types._structs.length < 2) return module.types._structs;
    const search = new StructSearch(module);
    for (const global of [...module._variables, ...module._aliases, ...module._functions]) {
      search.type(global.valueType);
      if (global.kind === 'function') for (const type of this.typesIn(global.attributes)) search.type(type);
      // LLVM keeps a function's operands in the order personality, prefix, prologue.
      for (const index of [2, 0, 1]) if (global._operands?.[index]) search.constant(global._operands[index]);
      for (const mention of this.mentions.get(global as IrFunction) ?? []) {
        if ('type' in mention) search.type(mention.type);
        else if ('constant' in mention) search.constant(mention.constant);
        else search.metadata(mention.metadata);
      }
    }
    const named = this.context.metadataHasStructs ? module._namedMetadata.values() : [];
    for (const nodes of named) for (const node of nodes) search.metadata(node);
    const structs = [...new Set([...search.structs, ...module.types._structs])];
    const numbered = structs.filter((type) => typeof type.name === 'number');
    return [...numbered, ...structs.filter((type) => typeof type.name !== 'number')];
  }

  private noteInstruction(instruction: InstructionNode): void {
    this.noteType(instruction.type);
    for (let i = 0; i < instruction._operandCount; i++) this.noteValue(instruction._operand(i));
    if (instruction._info.form === Form.Call) this.noteAttributes((instruction._detail as CallDetail).attributes);
    else if (instruction._secondType !== null) this.noteType(instruction._secondType);
    for (let each = instruction._attachments; each !== null; each = each.next) {
      if (this.context.metadataHasStructs && each.kind !== 'dbg') this.list.push({ metadata: each.node });
    }
    if (instruction._records === null) return;
    for (const { operands } of instruction.debugRecords()) {
      for (const operand of operands) if (operand.kind === 'value') this.noteValue(operand.value);
    }
  }

  private noteValue(value: Value): void {
    const kind = value.kind;
    if (kind === 'instruction' || kind === 'int' || kind === 'argument' || kind === 'block') return;
    if (kind === 'aggregate' || kind === 'expression') this.list.push({ constant: value });
    else if (kind === 'metadata') this.noteOperand(value.metadata);
    else if (kind !== 'asm' && !isGlobal(value)) this.noteType(value.type);
  }

  private noteOperand(metadata: Metadata): void {
    if (metadata.kind === 'value') this.noteValue(metadata.value);
    else if (this.context.metadataHasStructs && metadata.kind === 'node' && metadata.name !== 'DIArgList')
      this.list.push({ metadata });
  }

  private noteAttributes(attributes: AttributeList): void {
    for (const type of this.typesIn(attributes)) this.noteType(type);
  }

  private typesIn(list: AttributeList): readonly Type[] {
    let types = this.attributeTypes.get(list);
    if (types === undefined) {
      const attributes = [list.fn, list.result, ...list.parameters].flatMap((set) => set.all());
      this.attributeTypes.set(list, (types = attributes.flatMap((each) => (each.form === 'type' ? each.type : []))));
    }
    return types;
  }

  private noteType(type: Type): void {
    if ((type._depth === 0 && type.kind !== 'struct') || this.listed[type._id] === this.list) return;
    this.listed[type._id] = this.list;
    this.list.push({ type });
  }
}

class StructSearch {
  readonly structs: StructType[] = [];
  private readonly seen = new Set<Type | Value | MetadataNode>();

  constructor(private readonly module: Module) {}

  /** A type counts as seen once it is waiting, not once it is visited. The order depends on that. */
  type(root: Type): void {
    if (!this.isNew(root)) return;
    for (const pending = [root]; pending.length > 0;) {
      const type = pending.pop()!;
      if (type.kind === 'struct' && type.name !== undefined) this.structs.push(type);
      const parts = partsOf(type);
      for (let i = parts.length - 1; i >= 0; i--) if (this.isNew(parts[i])) pending.push(parts[i]);
    }
  }

  constant(value: Value): void {
    if (value.kind === 'aggregate' || value.kind === 'expression') {
      if (!this.isNew(value)) return;
      this.type(value.type);
      if (value.kind === 'expression' && value._secondType !== null) this.type(value._secondType);
      for (const operand of value._operands) this.constant(operand);
    } else if (value.kind !== 'int' && !isGlobal(value)) {
      this.type(value.type);
    }
  }

  metadata(root: MetadataField): void {
    for (const pending = [root]; pending.length > 0;) {
      const field = pending.pop();
      if (typeof field !== 'object' || field === null) continue;
      if (field.kind === 'value') this.constant(field.value);
      if (field.kind !== 'node' || !this.isNew(field)) continue;
      const parts = this.module._numbering.visitOrder(field);
      for (let i = parts.length - 1; i >= 0; i--) if (typeof parts[i] === 'object') pending.push(parts[i]);
    }
  }

  private isNew(item: Type | Value | MetadataNode): boolean {
    const { size } = this.seen;
    return this.seen.add(item).size > size;
  }
}
