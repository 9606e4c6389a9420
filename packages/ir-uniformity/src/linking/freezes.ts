/** A `freeze` of `undef` or `poison` may give each work-item another value, however uniform its operand is. */
import {
  type Instruction,
  type InstructionOf,
  isBinary,
  isCallSite,
  isCast,
  splatValueOf,
  type Value,
} from '@gpuir/ir-core';
import { Fact, link } from '../graph/facts.js';
import type { FunctionFacts } from '../graph/function-facts.js';
import type { ModuleContext } from './module-context.js';

const SHIFTS = new Set(['shl', 'lshr', 'ashr']);
const SAFE_OPCODES = new Set(['icmp', 'fcmp', 'select', 'phi', 'fneg', 'getelementptr', 'extractvalue', 'insertvalue']);

/** Whether it gives a defined result for all defined operands. */
function keepsDefined(instruction: Instruction): boolean {
  if (instruction.flags().length > 0 || instruction.opcode === 'fptoui' || instruction.opcode === 'fptosi')
    return false;
  if (!isBinary(instruction)) return isCast(instruction) || SAFE_OPCODES.has(instruction.opcode);
  if (!SHIFTS.has(instruction.opcode)) return true;
  const amount = instruction.right.kind === 'aggregate' ? splatValueOf(instruction.right) : instruction.right;
  return amount?.kind === 'int' && amount.unsigned < amount.type.bits;
}

/** The values that must be defined for this one to be, or undefined if it may be undefined whatever they are. */
function conditionsOf(value: Value, context: ModuleContext): readonly Value[] | undefined {
  const { assumeDefined } = context.options;
  if (value.kind === 'undef' || value.kind === 'poison') return undefined;
  if (value.kind === 'aggregate') return value.elements;
  if (value.kind === 'splat') return [value.element];
  if (value.kind === 'argument') {
    return assumeDefined || value.attributes.has('noundef') || context.kernels.has(value.parent) ? [] : undefined;
  }
  if (value.kind !== 'instruction') return value.kind === 'expression' && !assumeDefined ? undefined : [];
  if (assumeDefined || value.opcode === 'freeze' || value.opcode === 'alloca') return [];
  if (value.opcode === 'load') return value.getMetadata('noundef') ? [] : undefined;
  if (!isCallSite(value)) return keepsDefined(value) ? value.operands() : undefined;
  const promised = [value.attributes, value.calledFunction?.attributes].some((list) => list?.result.has('noundef'));
  return promised || context.operationOf(value)?.kind === 'query' ? [] : undefined;
}

export function linkFreezes(
  freezes: readonly InstructionOf<'freeze'>[],
  facts: FunctionFacts,
  context: ModuleContext,
): void {
  const doubts = new Map<Value, { readonly fact: Fact; readonly at: Instruction }>();
  const doubtOf = (value: Value, user: Instruction): Fact => {
    if (!doubts.has(value)) doubts.set(value, { fact: new Fact(), at: user });
    return doubts.get(value)!.fact;
  };
  for (const freeze of freezes) link(doubtOf(freeze.value, freeze), facts.of(freeze), 'freeze', freeze);
  for (const [value, { fact, at }] of doubts) {
    const conditions = conditionsOf(value, context);
    if (conditions === undefined) facts.addSource(fact, at, 'uses a value that may be undef or poison');
    for (const each of conditions ?? []) link(doubtOf(each, value.kind === 'instruction' ? value : at), fact);
  }
}
