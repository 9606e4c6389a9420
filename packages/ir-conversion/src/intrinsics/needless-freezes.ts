/**
 * Removes each `freeze` whose operand is well defined once the instructions behind it promise less: without their
 * flags, and with zero for `undef`. Both changes only make a value more defined.
 */
import {
  type Argument,
  type Constant,
  constantAggregate,
  type Instruction,
  isCallSite,
  isConstant,
  nullValue,
  type Opcode,
  splatValueOf,
  type Value,
} from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';

/** How many instructions are looked at for one `freeze`. */
const MOST_INSTRUCTIONS = 64;

/** Without flags, these give a defined result for defined operands, or else have undefined behaviour. */
const TOTAL: ReadonlySet<Opcode> = new Set<Opcode>([
  ...(['add', 'sub', 'mul', 'udiv', 'sdiv', 'urem', 'srem', 'and', 'or', 'xor', 'icmp', 'select', 'phi'] as const),
  ...(['fadd', 'fsub', 'fmul', 'fdiv', 'frem', 'fneg', 'fcmp', 'fptrunc', 'fpext', 'uitofp', 'sitofp'] as const),
  ...(['trunc', 'zext', 'sext', 'bitcast', 'ptrtoint', 'inttoptr', 'getelementptr'] as const),
  ...(['extractvalue', 'insertvalue'] as const),
]);

/** The constant with zero for every part that is undefined. Undefined if it holds an expression. */
function defined(constant: Constant): Constant | undefined {
  if (constant.kind === 'undef' || constant.kind === 'poison') return nullValue(constant.type);
  if (constant.kind !== 'aggregate') return constant.kind === 'expression' ? undefined : constant;
  const members = constant.elements.map(defined);
  return members.includes(undefined) ? undefined : constantAggregate(constant.type, members as Constant[]);
}

function isTotal(instruction: Instruction): boolean {
  if (!['shl', 'lshr', 'ashr'].includes(instruction.opcode)) return TOTAL.has(instruction.opcode);
  const amount = splatValueOf(instruction.operand(1)) ?? instruction.operand(1);
  return amount.kind === 'int' && amount.unsigned < amount.type.bits;
}

/** The copy may have lost its `noundef`, so the input is asked. */
function isPromised(value: Argument | Instruction, { input }: Conversion): boolean {
  if (value.kind === 'argument')
    return input.getFunction(value.parent.name)?.attributes.parameter(value.index).has('noundef') === true;
  if (isCallSite(value))
    return input.getFunction(value.calledFunction?.name ?? '')?.attributes.result.has('noundef') === true;
  return value.opcode === 'alloca' || value.opcode === 'freeze' || value.getMetadata('noundef') !== undefined;
}

/** The instructions that have to promise less, or undefined if that is not enough. */
function instructionsBehind(root: Value, conversion: Conversion): Instruction[] | undefined {
  const behind: Instruction[] = [];
  const reached = new Set([root]);
  for (const value of reached) {
    if (value.kind === 'block' || (isConstant(value) && defined(value))) continue;
    if (value.kind !== 'argument' && value.kind !== 'instruction') return undefined;
    if (isPromised(value, conversion)) continue;
    if (value.kind === 'argument' || !isTotal(value) || behind.push(value) > MOST_INSTRUCTIONS) return undefined;
    for (const operand of value.operands()) reached.add(operand);
  }
  return behind;
}

export function removeNeedlessFreezes(conversion: Conversion): void {
  conversion.replaceInstructions('freeze', (instruction) => {
    const { value } = instruction;
    if (isConstant(value)) return defined(value);
    const behind = value === instruction ? undefined : instructionsBehind(value, conversion);
    for (const each of behind ?? []) {
      for (const flag of each.flags()) each.setFlag(flag, false);
      each.operands().forEach((operand, index) => isConstant(operand) && each.setOperand(index, defined(operand)!));
    }
    return behind && value;
  });
}
