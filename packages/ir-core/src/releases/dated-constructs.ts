/** Finds the constructs that only some releases have, for the verifier, the writers and conversion. */
import type { AttributeSet } from '../attributes/attribute-set.js';
import type { AttributePlace } from '../attributes/attribute-table.js';
import type { Constant } from '../constants/constant.js';
import type { GlobalValue } from '../globals/global-value.js';
import { flagNames } from '../instructions/flags.js';
import * as Form from '../instructions/form.js';
import type { AtomicDetail, InRange } from '../instructions/instruction-details.js';
import { isCallSite } from '../instructions/instruction-queries.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { Opcode } from '../instructions/opcodes.js';
import type { MetadataNode } from '../metadata/metadata.js';
import type { Type } from '../types/type.js';
import { type Feature, FEATURES } from './features.js';
import { ALWAYS, type Releases } from './release.js';
import { releasesOf } from './releases-of.js';

/** Is told of one construct: what to call it in a message, and the releases that have it. */
export type Report = (what: string, releases: Releases) => void;

function reportIf(report: Report, isThere: unknown, what: string, feature: Feature): void {
  if (isThere) report(what, FEATURES[feature]);
}

/** Its parts come first, so that a message names the one that is at fault. */
export function reportType(type: Type, report: Report): void {
  if (type._releases === ALWAYS) return;
  for (const part of partsOf(type)) reportType(part, report);
  report(`type ${type}`, type._releases);
}

function partsOf(type: Type): readonly Type[] {
  if (type.kind === 'function') return [type.returnType, ...type.parameters];
  if (type.kind === 'array' || type.kind === 'vector') return [type.element];
  return type.kind === 'struct' && type.name === undefined ? type.fields : [];
}

function reportFlags(opcode: Opcode, bits: number, report: Report): void {
  if (bits !== 0) for (const flag of flagNames(bits)) report(`'${flag}' on ${opcode}`, releasesOf.flag(opcode, flag));
}

export function reportAttributeSet(set: AttributeSet, place: AttributePlace, report: Report): void {
  for (const attribute of set.all()) {
    const { name, form } = attribute;
    const releases = releasesOf.attribute(attribute, place);
    if (releases !== ALWAYS) report(`attribute ${name}${form === 'flag' ? '' : '(...)'}`, releases);
    if (attribute.form === 'type') reportType(attribute.type, report);
  }
}

function reportConvention(convention: string, report: Report): void {
  if (convention !== '') report(`calling convention ${convention}`, releasesOf.callingConvention(convention));
}

/** The instruction itself: not its operands, its attributes, its metadata or its debug records. */
export function reportInstruction(instruction: Instruction, report: Report): void {
  const { opcode, _info: info } = instruction;
  report(opcode, releasesOf.opcode(opcode));
  reportFlags(opcode, instruction._flags, report);
  reportType(instruction.type, report);
  if (instruction._secondType !== null) reportType(instruction._secondType, report);
  if (instruction.opcode === 'alloca') {
    reportIf(report, instruction.addressSpace, 'addrspace on alloca', 'allocaAddressSpaces');
  } else if (isCallSite(instruction)) {
    const { callee } = instruction;
    reportConvention(instruction.callingConvention, report);
    reportIf(report, instruction.bundles().length, 'operand bundles', 'operandBundles');
    reportIf(report, callee.kind === 'asm' && callee.flags.includes('unwind'), "'unwind' on asm", 'unwindingAssembly');
  } else if (info.form === Form.Atomic || info.form === Form.Load || info.form === Form.Store) {
    if (instruction._detail !== null) reportAtomic(instruction, instruction._detail as AtomicDetail, report);
  }
}

function reportAtomic(instruction: Instruction, { operation, syncScope }: AtomicDetail, report: Report): void {
  const { opcode } = instruction;
  reportIf(report, syncScope !== '' && syncScope !== 'singlethread', 'syncscope', 'namedSyncScopes');
  if (instruction.opcode === 'load' || instruction.opcode === 'store') {
    reportIf(report, instruction.accessType.kind === 'vector', `atomic ${opcode} of a vector`, 'atomicVectorAccess');
  } else {
    reportIf(report, instruction._alignment, `align on ${opcode}`, 'atomicAlignment');
  }
  if (operation === undefined) return;
  const { kind } = instruction.type;
  report(`atomicrmw ${operation}`, releasesOf.atomicOperation(operation));
  reportIf(report, kind === 'float', 'atomicrmw of a floating-point value', 'atomicFloatExchange');
  reportIf(report, kind === 'pointer', 'atomicrmw of a pointer', 'atomicPointerExchange');
  reportIf(report, kind === 'vector', 'atomicrmw of a vector', 'atomicFloatVectors');
}

/** The constant itself, which is not a global: not its operands. */
export function reportConstant(constant: Constant, report: Report): void {
  const { kind } = constant;
  reportType(constant.type, report);
  if (kind === 'poison' || kind === 'dso_local_equivalent' || kind === 'no_cfi' || kind === 'ptrauth') {
    report(kind, FEATURES[kind]);
  } else if (constant.kind === 'expression') {
    const { opcode } = constant;
    const range = opcode === 'getelementptr' ? (constant._detail as InRange | null) : null;
    report(`constant expression ${opcode}`, releasesOf.expression(opcode));
    reportFlags(opcode, constant._flags, report);
    if (constant._secondType !== null) reportType(constant._secondType, report);
    if (range !== null)
      report('inrange of this form', 'index' in range ? FEATURES.inRangeIndex : FEATURES.inRangeBytes);
  }
}

/** The global's own line: not its operands, its attributes, its metadata nodes or its body. */
export function reportGlobal(global: GlobalValue, report: Report): void {
  const selection = global.comdat?.selection;
  reportType(global.valueType, report);
  reportIf(report, global.kind === 'ifunc', 'ifunc', 'ifunc');
  reportIf(report, global.unnamedAddress === 'local_unnamed_addr', 'local_unnamed_addr', 'local_unnamed_addr');
  if (global.preemption !== undefined) report(global.preemption, FEATURES.preemption);
  reportIf(report, global.partition !== undefined, 'partition', 'partition');
  if (selection === 'noduplicates' || selection === 'nodeduplicate') report(`comdat ${selection}`, FEATURES[selection]);
  if (global.kind === 'function') {
    reportConvention(global.callingConvention, report);
    reportIf(report, global.preferredAlignment, 'prefalign', 'preferredAlignment');
    reportIf(report, global.addressSpace, 'addrspace on a function', 'functionAddressSpaces');
    reportIf(
      report,
      global._attachments && global.isDeclaration,
      'metadata on a declaration',
      'declarationAttachments',
    );
  } else if (global.kind === 'variable') {
    reportIf(report, global._attachments, 'metadata on a variable', 'variableAttachments');
    reportIf(report, global.attributes._entries.length, 'attributes on a variable', 'variableAttributes');
    reportIf(report, global.sanitizers.length, 'sanitizer keywords on a variable', 'variableSanitizers');
    reportIf(report, global.codeModel !== undefined, 'code_model', 'codeModel');
  }
}

/** The node itself: not the nodes and values that it names. */
export function reportNode(node: MetadataNode, report: Report): void {
  const { name } = node;
  if (name === '') return;
  report(name, releasesOf.debugNode(name));
  for (const field of node.fieldNames) report(`field '${field}' of ${name}`, releasesOf.debugField(name, field));
  for (const field of node.fields) {
    if (typeof field !== 'object' || field?.kind !== 'keywords') continue;
    for (const word of field.words) report(word, releasesOf.debugConstant(word));
  }
}
