/** The shapes of well-known metadata. */
import type { IrFunction } from '../globals/function.js';
import type { Instruction } from '../instructions/instruction-views.js';
import * as Form from '../instructions/form.js';
import type { MetadataNode } from '../metadata/metadata.js';
import type { Module } from '../module/module.js';
import { mayBeLlvm37 } from '../releases/dialect.js';
import { scalarTypeOf } from '../types/type-queries.js';
import { checkAccessTag, checkScopeList } from './alias-metadata-rules.js';
import type { Faults, Problem } from './faults.js';
import { checkNewNodes } from './node-rules.js';

export function checkAttachments(instruction: Instruction): Problem {
  for (let each = instruction._attachments; each !== null; each = each.next) {
    const { kind, node } = each;
    const { module } = instruction.type.types;
    if (node._module !== module) return `!${kind} belongs to another module`;
    const problem =
      checkNewNodes(module, node) ?? (kind === 'dbg' ? undefined : ATTACHMENT_RULES.get(kind)?.(node, instruction));
    if (problem !== undefined) return problem;
  }
  return undefined;
}

const ATTACHMENT_RULES = new Map<string, (node: MetadataNode, instruction: Instruction) => Problem>([
  ['range', checkRange],
  ['fpmath', checkAccuracy],
  ['tbaa', checkAccessTag],
  ['prof', checkProfile],
  ['alias.scope', checkScopeList],
  ['noalias', checkScopeList],
  ['align', (node, instruction) => checkByteCount('align', node, instruction)],
  ['dereferenceable', (node, instruction) => checkByteCount('dereferenceable', node, instruction)],
  ['dereferenceable_or_null', (node, instruction) => checkByteCount('dereferenceable_or_null', node, instruction)],
  [
    'nonnull',
    (node, { opcode, type }) => {
      if (opcode !== 'load' || type.kind !== 'pointer') return '!nonnull needs a load of a pointer';
      return node.fields.length === 0 || type.types.module.dialect.oldest < 16 ? undefined : '!nonnull must be empty';
    },
  ],
]);

function checkByteCount(kind: string, node: MetadataNode, { opcode, type }: Instruction): Problem {
  if (mayBeLlvm37(type.types.module.dialect)) return undefined;
  if (type.kind !== 'pointer' || (opcode !== 'load' && (opcode !== 'inttoptr' || kind === 'align')))
    return `!${kind} needs a load of a pointer`;
  const bytes = node.operands.length === 1 ? node.getValue(0) : undefined;
  if (bytes?.kind !== 'int' || bytes.type.bits !== 64) return `!${kind} takes one i64`;
  const isAlignment = Number.isInteger(Math.log2(Number(bytes.unsigned))) && bytes.unsigned <= 2 ** 32;
  return kind !== 'align' || isAlignment ? undefined : '!align must be a power of two up to 2^32';
}

function checkProfile(node: MetadataNode, instruction: Instruction): Problem {
  if (instruction.type.types.module.dialect.oldest < 10) return undefined;
  const name = node.getString(0);
  if (name === undefined || node.operands.length < 2) return '!prof needs a name and a value';
  if (name !== 'branch_weights') return undefined;
  const weights = node.operands.slice(node.getString(1) === 'expected' ? 2 : 1);
  const counts = weightCountsOf(instruction);
  if (counts.length === 0) return `a ${instruction.opcode} cannot have branch weights`;
  if (!counts.includes(weights.length))
    return `this ${instruction.opcode} needs ${counts.join(' or ')} branch weights, not ${weights.length}`;
  return weights.every((weight) => weight?.kind === 'value' && weight.value.kind === 'int')
    ? undefined
    : 'a branch weight must be an integer';
}

function weightCountsOf(instruction: Instruction): number[] {
  switch (instruction.opcode) {
    case 'br':
    case 'switch':
    case 'indirectbr':
    case 'callbr':
      return [instruction.successors().length];
    case 'invoke':
      return [1, 2];
    case 'select':
      return [2];
    default:
      return instruction.opcode === 'call' ? [1] : [];
  }
}

function checkAccuracy(node: MetadataNode, { type }: Instruction): Problem {
  if (scalarTypeOf(type).kind !== 'float') return '!fpmath needs a floating-point result';
  const accuracy = node.operands.length === 1 ? node.getValue(0) : undefined;
  return accuracy?.kind === 'float' &&
    (accuracy.type.format === 'float' || mayBeLlvm37(type.types.module.dialect)) &&
    accuracy.value > 0 &&
    accuracy.value < Infinity
    ? undefined
    : '!fpmath takes one positive float';
}

function checkRange(node: MetadataNode, instruction: Instruction): Problem {
  if (instruction.opcode !== 'load' && instruction._info.form !== Form.Call) return '!range needs a load or a call';
  const type = scalarTypeOf(instruction.type);
  const bounds = node.operands
    .map((_, i) => node.getValue(i))
    .map((bound) => (bound?.kind === 'int' && bound.type === type ? bound.signed : undefined));
  if (bounds.length === 0 || bounds.length % 2 === 1 || bounds.includes(undefined))
    return `!range takes pairs of ${type}`;
  for (let i = 0; i < bounds.length; i += 2) {
    if (bounds[i] === bounds[i + 1]) return 'an interval of !range cannot be empty';
    // Only the last interval may wrap round, and then it must stop short of the first.
    const wrapsIntoFirst = i > 0 && bounds[i + 1]! < bounds[i]! && bounds[i + 1]! >= bounds[0]!;
    if (i > 0 && (bounds[i]! <= bounds[i - 1]! || bounds[i - 1]! < bounds[i - 2]! || wrapsIntoFirst)) {
      return 'the intervals of !range must be in order, and must not touch';
    }
  }
  return undefined;
}

export function checkFunctionAttachments(fn: IrFunction): Problem {
  for (let each = fn._attachments; each !== null; each = each.next) {
    const { kind, node } = each;
    const name = node.getString(0);
    const isCount = name?.endsWith('function_entry_count') ? node.getValue(1) !== undefined : name === 'unknown';
    if (kind === 'prof' && !isCount) return "a function's !prof must be a function_entry_count";
  }
  return undefined;
}

export function checkNamedMetadata(module: Module, faults: Faults): void {
  for (const nodes of [...module._namedMetadata.values(), module._changedNodes]) {
    for (const node of nodes) faults.note(node, checkNewNodes(module, node));
  }
  for (const node of module._changedNodes) if (!module._uncheckedNodes.has(node)) module._changedNodes.delete(node);
  for (const node of module.getNamedMetadata('llvm.ident')) {
    if (node.operands.length !== 1 || node.getString(0) === undefined)
      faults.note(node, 'an entry of !llvm.ident must be one string');
  }
  const flags = module.getNamedMetadata('llvm.module.flags');
  const byName = new Map<string | undefined, MetadataNode>();
  for (const flag of flags) {
    faults.note(flag, checkModuleFlag(flag));
    if (flag.getNumber(0) === REQUIRE) continue;
    const name = flag.getString(1);
    if (name !== undefined && byName.has(name)) faults.note(flag, `the module flag '${name}' is set twice`);
    byName.set(name, flag);
  }
  for (const flag of flags) {
    const requirement = flag.getNumber(0) === REQUIRE ? flag.getNode(2) : undefined;
    const name = requirement?.getString(0);
    if (name === undefined) continue;
    const required = byName.get(name);
    const isMet =
      required?.getValue(2) === requirement!.getValue(1) && required?.getString(2) === requirement!.getString(1);
    if (!required || !isMet) faults.note(flag, `the module flag '${name}' does not have the required value`);
  }
}

const REQUIRE = 3;
const APPENDING = [5, 6];
const LAST_BEHAVIOUR = 8;

function checkModuleFlag(flag: MetadataNode): Problem {
  if (flag.operands.length !== 3) return 'a module flag needs a behaviour, a name and a value';
  const behaviour = flag.getNumber(0);
  if (!behaviour || behaviour > LAST_BEHAVIOUR)
    return `the behaviour of a module flag must be from 1 to ${LAST_BEHAVIOUR}`;
  if (flag.getString(1) === undefined) return 'the name of a module flag must be a string';
  const value = flag.getNode(2);
  if (APPENDING.includes(behaviour) && value === undefined) return 'a module flag that appends needs a node';
  const isPair = value?.operands.length === 2 && value.getString(0) !== undefined;
  return behaviour === REQUIRE && !isPair ? 'a module flag that requires another needs its name and value' : undefined;
}
