/** Finds what a module still names, and forgets the other metadata nodes, attribute groups, structs and comdats. */
import type { AttributeList, AttributeSet } from '../attributes/attribute-set.js';
import type { GlobalValue } from '../globals/global-value.js';
import { isCallSite } from '../instructions/instruction-queries.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { MetadataField } from '../metadata/metadata.js';
import type { Type } from '../types/type.js';
import { isConstant, isGlobal, type Value } from '../values/value.js';
import type { Module } from './module.js';

export function dropUnreferenced(module: Module): void {
  const search = new References();
  const globals = [...module._variables, ...module._aliases, ...module._functions];
  for (const global of globals) search.global(global);
  for (const nodes of module._namedMetadata.values()) for (const node of nodes) search.metadata.add(node);
  search.finish();

  const { _numbering: numbering, types } = module;
  if (!numbering.nodes.every((node) => search.metadata.has(node))) {
    // The numbers of nodes change in every body.
    for (const fn of module.definitions()) fn._noteEdit(false);
    module._noteEdit();
    numbering.forgetNodes();
  }
  const count = (): number => numbering.groups.length + types._structs.length + module._comdats.size;
  const before = count();
  numbering.keepGroups(search.attributes);
  types._structs = types._structs.filter((type) => search.types.has(type));
  const comdats = new Set(globals.map((global) => global.comdat));
  for (const comdat of module.comdats()) if (!comdats.has(comdat)) module._comdats.delete(comdat.name);
  if (count() !== before) module._noteEdit();
}

/** Each set is also a worklist: iterating a set reaches what is added meanwhile. */
class References {
  readonly types = new Set<Type>();
  readonly metadata = new Set<MetadataField>();
  /** Sets, and their entries. */
  readonly attributes = new Set<unknown>();
  private readonly constants = new Set<Value>();

  global(global: GlobalValue): void {
    this.types.add(global.valueType);
    for (const [, node] of global.allMetadata()) this.metadata.add(node);
    for (const operand of global._operands ?? []) if (operand !== undefined) this.value(operand);
    if (global.kind === 'variable') this.attributeSet(global.attributes);
    if (global.kind !== 'function') return;
    this.attributeList(global.attributes);
    for (const instruction of global.instructions()) this.instruction(instruction);
  }

  finish(): void {
    for (const field of this.metadata) {
      if (typeof field !== 'object' || field === null) continue;
      if (field.kind === 'value') this.value(field.value);
      const parts = field.kind === 'node' ? field._fields : field.kind === 'operands' ? field.operands : [];
      for (const part of parts) if (typeof part === 'object') this.metadata.add(part);
    }
    for (const type of this.types) {
      if (type.kind === 'pointer' && type.pointee !== undefined) this.types.add(type.pointee);
      else if (type.kind === 'array' || type.kind === 'vector') this.types.add(type.element);
      else if (type.kind === 'struct') for (const field of type.fields) this.types.add(field);
      else if (type.kind === 'function' || type.kind === 'target')
        for (const each of type.parameters) this.types.add(each);
      if (type.kind === 'function') this.types.add(type.returnType);
    }
  }

  private instruction(instruction: Instruction): void {
    this.types.add(instruction.type);
    if (instruction._secondType !== null) this.types.add(instruction._secondType);
    for (let i = 0; i < instruction._operandCount; i++) this.value(instruction._operand(i));
    for (let each = instruction._attachments; each !== null; each = each.next) this.metadata.add(each.node);
    for (const record of instruction.debugRecords()) for (const operand of record.operands) this.metadata.add(operand);
    if (isCallSite(instruction)) this.attributeList(instruction.attributes);
  }

  private value(value: Value): void {
    if (value.kind === 'metadata') this.metadata.add(value.metadata);
    if (!isConstant(value) || isGlobal(value) || this.constants.has(value)) return;
    this.constants.add(value);
    this.types.add(value.type);
    if (value.kind === 'expression' && value._secondType !== null) this.types.add(value._secondType);
    for (const operand of value._operands) this.value(operand);
  }

  private attributeList({ fn, result, parameters }: AttributeList): void {
    for (const set of [fn, result, ...parameters]) this.attributeSet(set);
  }

  private attributeSet(set: AttributeSet): void {
    if (this.attributes.has(set)) return;
    this.attributes.add(set);
    for (const entry of set._entries) this.attributes.add(entry);
    for (const attribute of set.all()) if (attribute.form === 'type') this.types.add(attribute.type);
  }
}
