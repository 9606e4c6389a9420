/** How a debugger can compute an instruction's value from its operands. */
import {
  type Instruction,
  type InstructionOf,
  type IntegerPredicate,
  isBinary,
  isCast,
  type MetadataField,
  type Opcode,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { offsetOf } from '../memory/addresses.js';
import { type DebugOperation, keyword, operation } from './expressions.js';

/** With `base` on DWARF's stack, the steps leave the instruction's value there. A step that is a value pushes it. */
export interface Recipe {
  readonly base: Value;
  readonly steps: readonly (DebugOperation | Value)[];
}

/** The first releases that accept arithmetic, conversions, further values and comparisons in an expression. */
const SINCE = { arithmetic: 7, conversion: 9, argumentList: 13, comparison: 17 } as const;

/** DWARF's division is signed, and its remainder is not: neither has the other kind. */
const BINARY: Partial<Record<Opcode, string>> = {
  add: 'DW_OP_plus',
  sub: 'DW_OP_minus',
  mul: 'DW_OP_mul',
  sdiv: 'DW_OP_div',
  srem: 'DW_OP_mod',
  or: 'DW_OP_or',
  and: 'DW_OP_and',
  xor: 'DW_OP_xor',
  shl: 'DW_OP_shl',
  lshr: 'DW_OP_shr',
  ashr: 'DW_OP_shra',
};

const COMPARISONS: Record<IntegerPredicate, string> = {
  eq: 'DW_OP_eq',
  ne: 'DW_OP_ne',
  ugt: 'DW_OP_gt',
  sgt: 'DW_OP_gt',
  uge: 'DW_OP_ge',
  sge: 'DW_OP_ge',
  ult: 'DW_OP_lt',
  slt: 'DW_OP_lt',
  ule: 'DW_OP_le',
  sle: 'DW_OP_le',
};

/** Undefined if DWARF, as the module's dialect has it, cannot say what the instruction does. */
export function recipeFor(instruction: Instruction): Recipe | undefined {
  const { oldest } = instruction.type.types.module.dialect;
  if (instruction.opcode === 'bitcast') return { base: instruction.value, steps: [] };
  if (instruction.type.kind === 'vector') return undefined;
  let recipe: Recipe | undefined;
  if (isCast(instruction)) {
    recipe = conversion(instruction.opcode, instruction.value, instruction.type);
    return recipe?.steps.length === 0 || oldest >= SINCE.conversion ? recipe : undefined;
  }
  if (instruction.opcode === 'getelementptr') recipe = address(instruction);
  else if (isBinary(instruction)) recipe = arithmetic(instruction.opcode, instruction.left, instruction.right);
  else if (instruction.opcode === 'icmp' && oldest >= SINCE.comparison) recipe = comparison(instruction);
  if (recipe === undefined || recipe.steps.length === 0) return recipe;
  return oldest >= (recipe.steps.some((step) => 'kind' in step) ? SINCE.argumentList : SINCE.arithmetic)
    ? recipe
    : undefined;
}

function conversion(opcode: Opcode, base: Value, type: Type): Recipe | undefined {
  if (!['zext', 'sext', 'trunc', 'ptrtoint', 'inttoptr'].includes(opcode)) return undefined;
  const { dataLayout } = type.types.module;
  const sizes = [base.type, type].map((each) =>
    each.kind === 'integer' ? each.bits : 8 * dataLayout.storeSizeOf(each),
  );
  const encoding = keyword(opcode === 'sext' ? 'DW_ATE_signed' : 'DW_ATE_unsigned');
  return {
    base,
    steps: sizes[0] === sizes[1] ? [] : sizes.map((bits) => operation('DW_OP_LLVM_convert', bits, encoding)),
  };
}

function arithmetic(opcode: Opcode, base: Value, right: Value): Recipe | undefined {
  const name = BINARY[opcode];
  if (name === undefined || base.type.kind !== 'integer' || base.type.bits > 64) return undefined;
  if (right.kind !== 'int') return { base, steps: [right, operation(name)] };
  if (opcode === 'add' || opcode === 'sub')
    return { base, steps: offsetBy(opcode === 'add' ? right.signed : -right.signed) };
  return { base, steps: [operation('DW_OP_constu', unsigned(right.signed)), operation(name)] };
}

function comparison({ predicate, left, right }: InstructionOf<'icmp'>): Recipe | undefined {
  if (left.type.kind === 'integer' && left.type.bits > 64) return undefined;
  const compare = operation(COMPARISONS[predicate]);
  if (right.kind !== 'int') return { base: left, steps: [right, compare] };
  const isSigned = predicate.startsWith('s');
  const push = operation(
    isSigned ? 'DW_OP_consts' : 'DW_OP_constu',
    unsigned(isSigned ? right.signed : right.unsigned),
  );
  return { base: left, steps: [push, compare] };
}

function address(instruction: InstructionOf<'getelementptr'>): Recipe | undefined {
  const offset = offsetOf(instruction);
  if (offset === undefined) return undefined;
  const [times, plus] = [operation('DW_OP_mul'), operation('DW_OP_plus')];
  const steps = offset.terms.flatMap(({ index, stride }) => [index, operation('DW_OP_constu', stride), times, plus]);
  return { base: instruction.pointer, steps: [...steps, ...offsetBy(offset.constant)] };
}

function offsetBy(offset: bigint): DebugOperation[] {
  if (offset < 0n) return [operation('DW_OP_constu', unsigned(-offset)), operation('DW_OP_minus')];
  return offset === 0n ? [] : [operation('DW_OP_plus_uconst', unsigned(offset))];
}

function unsigned(value: bigint): MetadataField {
  const bits = BigInt.asUintN(64, value);
  return bits <= Number.MAX_SAFE_INTEGER ? Number(bits) : bits;
}
