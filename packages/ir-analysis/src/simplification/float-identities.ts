/** Identities of floating-point arithmetic. One that fails for NaN, infinity or -0 needs the flag that rules it out. */
import { type FloatType, type Instruction, isOpcode, nullValue, scalarTypeOf, type Value } from '@gpuir/ir-core';
import { type Encoding, encodingOf } from '../arithmetic/float-encoding.js';
import { isStrict, mayFlush } from '../folding/float-environment.js';
import { filledWith } from '../folding/lanes.js';
import { uniformOf } from './patterns.js';

type Identity = (instruction: Instruction, format: Encoding, left: Value, right: Value) => Value | undefined;

export function floatBitsOf(value: Value): bigint | undefined {
  const scalar = uniformOf(value);
  return scalar.kind === 'float' ? scalar.bits : undefined;
}

/** `x`, if the value is `fneg x` or its older spelling, `fsub -0.0, x`. */
function negatedIn(format: Encoding, value: Value): Value | undefined {
  if (isOpcode(value, 'fneg')) return value.value;
  return isOpcode(value, 'fsub') && floatBitsOf(value.left) === format.signBit ? value.right : undefined;
}

/** Whether the value is the zero `wanted`, or the other zero where the sign of zero does not matter. */
function isZero(instruction: Instruction, format: Encoding, value: Value, wanted: bigint): boolean {
  const bits = floatBitsOf(value);
  return bits === wanted || (bits !== undefined && format.isZero(bits) && instruction.hasFlag('nsz'));
}

function isNegligibleZero(instruction: Instruction, format: Encoding, value: Value): boolean {
  return instruction.hasFlag('nnan') && instruction.hasFlag('nsz') && isZero(instruction, format, value, 0n);
}

const add: Identity = (instruction, format, left, right) => {
  if (isZero(instruction, format, right, format.signBit)) return left;
  return instruction.hasFlag('nnan') && negatedIn(format, right) === left ? nullValue(left.type) : undefined;
};

const multiply: Identity = (instruction, format, left, right) => {
  if (floatBitsOf(right) === format.one) return left;
  return isNegligibleZero(instruction, format, right) ? nullValue(left.type) : undefined;
};

function eitherOrder(identity: Identity): Identity {
  return (instruction, format, left, right) =>
    identity(instruction, format, left, right) ?? identity(instruction, format, right, left);
}

const IDENTITIES: Partial<Record<string, Identity>> = {
  fadd: eitherOrder(add),
  fmul: eitherOrder(multiply),
  fsub(instruction, format, left, right) {
    if (isZero(instruction, format, right, 0n)) return left;
    if (left === right && instruction.hasFlag('nnan')) return nullValue(left.type);
    return isZero(instruction, format, left, format.signBit) ? negatedIn(format, right) : undefined;
  },
  fdiv(instruction, format, left, right) {
    if (floatBitsOf(right) === format.one) return left;
    if (left === right && instruction.hasFlag('nnan')) return filledWith(left.type, format.one);
    return isNegligibleZero(instruction, format, left) ? nullValue(left.type) : undefined;
  },
};

/** Whether skipping the instruction's arithmetic can be seen neither as an exception nor as a number not flushed. */
export function maySkip(instruction: Instruction): boolean {
  return !isStrict(instruction) && !mayFlush(instruction, scalarTypeOf(instruction.type) as FloatType);
}

export function simplifyFloatBinary(instruction: Instruction, left: Value, right: Value): Value | undefined {
  const format = encodingOf(scalarTypeOf(instruction.type) as FloatType);
  if (format === undefined) return undefined;
  const constant = floatBitsOf(right) ?? floatBitsOf(left);
  const result =
    constant !== undefined && format.isNaN(constant) && format.isCanonical(constant)
      ? filledWith(instruction.type, constant | format.quietBit)
      : IDENTITIES[instruction.opcode]?.(instruction, format, left, right);
  if (result === undefined) return undefined;
  return (floatBitsOf(result) === undefined ? maySkip(instruction) : !isStrict(instruction)) ? result : undefined;
}

export function simplifyNegation(value: Value): Value | undefined {
  return isOpcode(value, 'fneg') ? value.value : undefined;
}
