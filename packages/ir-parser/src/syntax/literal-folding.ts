/**
 * LLVM folds a constant expression as it reads it, so one may stand where only a number will do: a switch's case, a
 * struct's index, a lane of a shuffle's mask. There, and nowhere else, integer arithmetic is folded here too.
 */
import {
  type Constant,
  constantAggregate,
  type ConstantExpression,
  type ConstantInt,
  constantInt,
  isConstant,
  type Opcode,
  type Value,
} from '@gpuir/ir-core';

/** Gives undefined where the result is not a number. */
type Fold = (a: ConstantInt, b: ConstantInt) => bigint | undefined;

const shift =
  (by: (a: ConstantInt, count: bigint) => bigint): Fold =>
  (a, b) =>
    b.unsigned < a.type.bits ? by(a, b.unsigned) : undefined;

const FOLDS: Readonly<Partial<Record<Opcode, Fold>>> = {
  trunc: (a) => a.unsigned,
  zext: (a) => a.unsigned,
  sext: (a) => a.signed,
  bitcast: (a) => a.unsigned,
  add: (a, b) => a.unsigned + b.unsigned,
  sub: (a, b) => a.unsigned - b.unsigned,
  mul: (a, b) => a.unsigned * b.unsigned,
  udiv: (a, b) => (b.unsigned === 0n ? undefined : a.unsigned / b.unsigned),
  urem: (a, b) => (b.unsigned === 0n ? undefined : a.unsigned % b.unsigned),
  sdiv: (a, b) => (b.signed === 0n || b.signed === -1n ? undefined : a.signed / b.signed),
  srem: (a, b) => (b.signed === 0n || b.signed === -1n ? undefined : a.signed % b.signed),
  and: (a, b) => a.unsigned & b.unsigned,
  or: (a, b) => a.unsigned | b.unsigned,
  xor: (a, b) => a.unsigned ^ b.unsigned,
  shl: shift((a, count) => a.unsigned << count),
  lshr: shift((a, count) => a.unsigned >> count),
  ashr: shift((a, count) => a.signed >> count),
};

/** The number, or the vector of numbers, that the value stands for; or else the value itself. */
export function asLiteral<T extends Value>(value: T): T | Constant {
  if (!isConstant(value)) return value;
  if (value.kind === 'aggregate') return constantAggregate(value.type, value.elements.map(asLiteral));
  return value.kind === 'expression' ? (fold(value) ?? value) : value;
}

function fold(expression: ConstantExpression): Constant | undefined {
  const { type, opcode } = expression;
  if (type.kind !== 'integer') return undefined;
  const [a, b = a, c] = expression.operands().map(asLiteral);
  if (opcode === 'ptrtoint' && a.kind === 'null') return constantInt(type, 0);
  if (opcode === 'select' && a.kind === 'int') return a.unsigned === 1n ? b : c;
  const number =
    a.kind === 'int' && b.kind === 'int'
      ? FOLDS[opcode]?.(a, b)
      : a.kind === 'float' && opcode === 'bitcast'
        ? a.bits
        : undefined;
  return number === undefined ? undefined : constantInt(type, number);
}
