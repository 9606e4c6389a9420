/** The constant folder: the value of an instruction whose operands are all constants. It never edits the IR. */
import {
  type CastOpcode,
  type Constant,
  constantAggregate,
  constantInt,
  type FloatPredicate,
  type Instruction,
  type InstructionOf,
  type IntegerPredicate,
  isConstant,
  type Opcode,
  scalarTypeOf,
  type Value,
  type VectorType,
} from '@gpuir/ir-core';
import { numberTypeOf } from '../arithmetic/scalar.js';
import { meaningOf } from '../calls/call-meanings.js';
import type { CallModel } from '../calls/call-model.js';
import { isFoldable } from '../offsets/constant-bytes.js';
import type { ElementPointer } from '../offsets/pointer-offsets.js';
import type { Operation } from './float-environment.js';
import { foldBinary, foldComparison, foldNegation, foldNumberCast } from './fold-arithmetic.js';
import { foldCall } from './fold-calls.js';
import {
  chooseArm,
  foldBitcast,
  foldExtractElement,
  foldExtractValue,
  foldFreeze,
  foldInsertElement,
  foldInsertValue,
  foldShuffle,
} from './fold-members.js';
import { comparePointers, foldElementPointer, foldLoad, foldPointerCast } from './fold-pointers.js';
import { mapLanes } from './lanes.js';

/** What the folder may assume. */
export interface FoldOptions {
  /** What the targets' calls mean: `extensions(callModels)`. */
  readonly models?: readonly CallModel[];
  /** Also fold calls that are guards, to their value at run time. Only for a client that does not rewrite the IR. */
  readonly decideGuards?: boolean;
}

export const NO_OPTIONS: FoldOptions = {};

type Rule = (operation: Operation, operands: readonly Constant[]) => Constant | undefined;

const binary: Rule = (operation, operands) =>
  mapLanes(operation.type, operands, (lanes) => foldBinary(operation, lanes[0], lanes[1]));

const comparison: Rule = (operation, operands) =>
  mapLanes(operation.type, operands, ([left, right]) => {
    const predicate = (operation as InstructionOf<'icmp' | 'fcmp'>).predicate as IntegerPredicate | FloatPredicate;
    if (left.type.kind === 'pointer' && !isFoldable(left.type)) return undefined;
    const folded = foldComparison(operation, predicate, left, right);
    if (folded !== undefined || left.type.kind !== 'pointer') return folded;
    const outcome = comparePointers(operation, predicate as IntegerPredicate, left, right);
    return outcome === undefined ? undefined : constantInt(left.type.types.i1, outcome);
  });

const cast: Rule = (operation, operands) => {
  const { type, opcode } = operation;
  const to = numberTypeOf(type);
  if (operands[0].type === type) return operands[0];
  if (!isFoldable(operands[0].type)) return undefined;
  if (scalarTypeOf(type).kind === 'pointer' || scalarTypeOf(operands[0].type).kind === 'pointer') {
    if ((type.kind === 'vector') !== (operands[0].type.kind === 'vector')) return undefined;
    return mapLanes(type, operands, (lanes) => foldPointerCast(opcode as CastOpcode, lanes[0], scalarTypeOf(type)));
  }
  if (opcode === 'bitcast') return foldBitcast(operands[0], type);
  return to && mapLanes(type, operands, (lanes) => foldNumberCast(operation, lanes[0], to));
};

const select: Rule = ({ type }, operands) => {
  const choose = (lanes: readonly Constant[]): Constant | undefined => chooseArm(lanes[0], lanes[1], lanes[2]);
  return choose(operands) ?? mapLanes(type, operands, choose);
};

function indicesOf(operation: Operation): readonly number[] {
  return (operation as InstructionOf<'extractvalue' | 'insertvalue'>).indices;
}

/** Gives each of the keys the same rule. */
export function rowsOf<K extends string, R>(keys: readonly K[], rule: R): [K, R][] {
  return keys.map((key) => [key, rule]);
}

// prettier-ignore
const CAST_OPCODES: readonly CastOpcode[] = [
  'trunc', 'zext', 'sext', 'fptrunc', 'fpext', 'fptoui', 'fptosi', 'uitofp', 'sitofp', 'ptrtoint', 'ptrtoaddr',
  'inttoptr', 'addrspacecast', 'bitcast',
];

const RULES = new Map<Opcode, Rule>([
  ...rowsOf(
    [
      'add',
      'sub',
      'mul',
      'udiv',
      'sdiv',
      'urem',
      'srem',
      'shl',
      'lshr',
      'ashr',
      'and',
      'or',
      'xor',
      'fadd',
      'fsub',
      'fmul',
      'fdiv',
      'frem',
    ],
    binary,
  ),
  ...rowsOf(['icmp', 'fcmp'], comparison),
  ...rowsOf(CAST_OPCODES, cast),
  ['fneg', (operation, operands) => mapLanes(operation.type, operands, ([value]) => foldNegation(operation, value))],
  ['freeze', (_, [value]) => foldFreeze(value)],
  ['select', select],
  ['getelementptr', (operation, operands) => foldElementPointer(operation as ElementPointer, operands)],
  ['extractvalue', (operation, [aggregate]) => foldExtractValue(aggregate, indicesOf(operation))],
  ['insertvalue', (operation, [aggregate, value]) => foldInsertValue(aggregate, value, indicesOf(operation))],
  ['extractelement', (_, [vector, index]) => foldExtractElement(vector, index)],
  ['insertelement', (_, [vector, value, index]) => foldInsertElement(vector, value, index)],
  ['shufflevector', ({ type }, [left, right, mask]) => foldShuffle(type as VectorType, left, right, mask)],
]);

/** Constants are immutable, but a global's linkage is not, so this lasts for one question. */
type Memo = Map<Constant, Constant>;

function foldNested(constant: Constant, memo: Memo): Constant {
  if (constant.kind !== 'expression' && constant.kind !== 'aggregate') return constant;
  let folded = memo.get(constant);
  if (folded !== undefined) return folded;
  const parts = constant.kind === 'aggregate' ? constant.elements : constant.operands();
  const operands = parts.map((part) => foldNested(part, memo));
  if (constant.kind === 'expression' && !isFoldable(constant.type)) folded = constant;
  else if (constant.kind === 'expression') folded = RULES.get(constant.opcode)?.(constant, operands);
  else if (operands.some((operand, i) => operand !== parts[i])) folded = constantAggregate(constant.type, operands);
  memo.set(constant, (folded ??= constant));
  return folded;
}

/** Folds the expressions in a constant, from the inside out. What cannot be folded stays as it is. */
export function foldConstant(constant: Constant): Constant {
  return constant.kind === 'expression' || constant.kind === 'aggregate' ? foldNested(constant, new Map()) : constant;
}

/** Operand `index`, or what stands in for it. */
export function operandOf(instruction: Instruction, operands: readonly Value[] | undefined, index: number): Value {
  return operands === undefined ? instruction.operand(index) : operands[index];
}

/** Leaves aggregates alone: looking through a large one for each of its users would be quadratic. */
function foldExpression(constant: Constant): Constant {
  return constant.kind === 'expression' ? foldConstant(constant) : constant;
}

function constantOperands(
  instruction: Instruction,
  operands: readonly Value[] | undefined,
  count: number,
): Constant[] | undefined {
  // Nearly every instruction leaves here, before anything is allocated.
  for (let i = 0; i < count; i++) if (!isConstant(operandOf(instruction, operands, i))) return undefined;
  const constants: Constant[] = [];
  for (let i = 0; i < count; i++) constants.push(foldExpression(operandOf(instruction, operands, i) as Constant));
  return constants;
}

/**
 * The constant that the instruction gives, or undefined if that is not known. `operands`, if given, stands in for
 * all of `instruction.operands()`. Undefined behaviour, such as division by zero, folds to poison.
 */
export function foldInstruction(
  instruction: Instruction,
  options: FoldOptions = NO_OPTIONS,
  operands?: readonly Value[],
): Constant | undefined {
  const opcode = instruction.opcode;
  if (!isFoldable(instruction.type)) return undefined;
  if (opcode === 'load') {
    if (instruction.isVolatile) return undefined;
    const value = foldLoad(operandOf(instruction, operands, 0), instruction.type);
    return value && foldExpression(value);
  }
  if (opcode === 'call') {
    if (instruction.type.kind === 'void' || instruction.hasFlag('musttail')) return undefined;
    const values = constantOperands(instruction, operands, instruction.argumentCount);
    const meaning = values && meaningOf(instruction, options.models);
    if (meaning === undefined || (meaning.guard && !options.decideGuards)) return undefined;
    return (meaning.compute ?? meaning.reduce) && foldCall(instruction, meaning, values!);
  }
  const constants = constantOperands(instruction, operands, instruction.operandCount);
  return constants && RULES.get(opcode)?.(instruction, constants);
}
