/** Lists what ties a whole module to some releases. It reads every body, so it is for writers and conversion. */
import type { AttributeList } from '../attributes/attribute-set.js';
import type { GlobalValue } from '../globals/global-value.js';
import { isCallSite } from '../instructions/instruction-queries.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { MetadataField, MetadataNode } from '../metadata/metadata.js';
import type { Module } from '../module/module.js';
import { isConstant, isGlobal, type Value } from '../values/value.js';
import {
  type Report,
  reportAttributes,
  reportConstant,
  reportGlobal,
  reportInstruction,
  reportNode,
  reportType,
} from './dated-constructs.js';
import { FEATURES } from './features.js';
import { ALWAYS, type Releases } from './release.js';

/** A construct that some releases lack. */
export interface DatedConstruct {
  /** What to call it in a message: `freeze`, `'nneg' on zext`, `field 'unit' of DISubprogram`. */
  readonly what: string;
  readonly releases: Releases;
  /** The first instruction or global that has it or leads to it. Undefined for a struct or named metadata. */
  readonly place: Instruction | GlobalValue | undefined;
}

/** Each kind of dated construct that the module holds, once. How pointers are written is left to `module.dialect`. */
export function datedConstructsOf(module: Module): DatedConstruct[] {
  const found = new Map<string, DatedConstruct>();
  const seen = new Set<Value | MetadataNode | AttributeList>();
  const pending: (Value | MetadataField)[] = [];
  let place: DatedConstruct['place'];
  const report: Report = (what, releases) => {
    if (releases === ALWAYS) return;
    const key = `${what} ${releases.since} ${releases.until}`;
    if (!found.has(key)) found.set(key, { what, releases, place });
  };
  const isNew = (item: Value | MetadataNode | AttributeList): boolean => !seen.has(item) && seen.add(item) === seen;
  const drain = (): void => {
    while (pending.length > 0) {
      const item = pending.pop();
      if (typeof item !== 'object' || item === null || item.kind === 'keywords' || item.kind === 'string') continue;
      if (item.kind === 'value') pending.push(item.value);
      else if (item.kind === 'metadata') pending.push(item.metadata);
      else if (item.kind === 'operands') for (const operand of item.operands) pending.push(operand);
      else if (item.kind === 'node') {
        if (!isNew(item)) continue;
        reportNode(item, report);
        for (const field of item.fields) pending.push(field);
      } else if (isConstant(item) && !isGlobal(item) && isNew(item)) {
        reportConstant(item, report);
        for (const operand of item._operands) pending.push(operand);
      }
    }
  };

  if (module.sourceFileName !== undefined) report('source_filename', FEATURES.sourceFileName);
  if (module._assemblyHeads.size > 0) report('properties of module asm', FEATURES.assemblyProperties);
  for (const struct of module.types.structs()) for (const field of struct.fields) reportType(field, report);
  for (const global of [...module.variables(), ...module.aliases(), ...module.functions()]) {
    reportGlobal((place = global), report);
    for (const operand of global._operands ?? []) pending.push(operand ?? null);
    for (const [, node] of global.allMetadata()) pending.push(node);
    drain();
    if (global.kind !== 'function') continue;
    reportAttributes(global.attributes, report);
    for (const instruction of global.instructions()) {
      reportInstruction((place = instruction), report);
      if (isCallSite(instruction) && isNew(instruction.attributes)) reportAttributes(instruction.attributes, report);
      for (let i = 0; i < instruction._operandCount; i++) pending.push(instruction._operand(i));
      for (let each = instruction._attachments; each !== null; each = each.next) pending.push(each.node);
      if (instruction._records !== null && instruction.debugRecords().length > 0) report('debug records', FEATURES.debugRecords);
      if (instruction._records !== null)
        for (const { operands } of instruction.debugRecords()) pending.push(...operands);
      drain();
    }
  }
  place = undefined;
  for (const nodes of module._namedMetadata.values()) for (const node of nodes) pending.push(node);
  drain();
  return [...found.values()];
}
