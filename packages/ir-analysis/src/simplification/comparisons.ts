/** Comparisons whose outcome is the same whatever their operands turn out to be. */
import { type FloatType, type InstructionOf, isOpcode, scalarTypeOf, type Value } from '@gpuir/ir-core';
import { FLOAT_OUTCOMES, Relation } from '../arithmetic/float-arithmetic.js';
import { type Encoding, encodingOf } from '../arithmetic/float-encoding.js';
import { INTEGER_OUTCOMES } from '../arithmetic/integer-arithmetic.js';
import { numberTypeOf, truth } from '../arithmetic/scalar.js';
import { isStrict } from '../folding/float-environment.js';
import { comparePointers } from '../folding/fold-pointers.js';
import { filledWith } from '../folding/lanes.js';
import { isFoldable } from '../offsets/constant-bytes.js';
import { floatBitsOf } from './float-identities.js';
import { boundsOf } from './integer-bounds.js';
import { integerOf } from './patterns.js';

export function simplifyIntegerComparison(
  compare: InstructionOf<'icmp'>,
  left: Value,
  right: Value,
): Value | undefined {
  const { predicate, type } = compare;
  if (left === right) return filledWith(type, truth(INTEGER_OUTCOMES[predicate][1]));
  if (left.type.kind === 'pointer') {
    const outcome = isFoldable(left.type) ? comparePointers(compare, predicate, left, right) : undefined;
    return outcome === undefined ? undefined : filledWith(type, truth(outcome));
  }
  const constant = integerOf(right);
  if (constant !== undefined) return compareWithConstant(compare, left, constant, 1);
  const swapped = integerOf(left);
  return swapped === undefined ? undefined : compareWithConstant(compare, right, swapped, -1);
}

/** `direction` is -1 if the constant is the left operand. */
function compareWithConstant(
  compare: InstructionOf<'icmp'>,
  value: Value,
  bits: bigint,
  direction: 1 | -1,
): Value | undefined {
  const { predicate, type } = compare;
  const isExtended = isOpcode(value, 'sext');
  const isSigned = predicate[0] === 's' || (predicate[0] !== 'u' && isExtended);
  const constant = isSigned ? BigInt.asIntN(numberTypeOf(value.type)!.bits, bits) : bits;
  const [least, greatest] = boundsOf(value, isSigned);
  const outcomeAt = (number: bigint): boolean =>
    INTEGER_OUTCOMES[predicate][1 + direction * (number < constant ? -1 : number > constant ? 1 : 0)];
  const outcome = outcomeAt(least);
  const mayBeEqual = least <= constant && constant <= greatest;
  if (outcome === outcomeAt(greatest) && (!mayBeEqual || outcome === outcomeAt(constant))) {
    return filledWith(type, truth(outcome));
  }
  // A boolean, extended or not, may only be compared to find out what it already is.
  const source = isOpcode(value, 'zext') || isOpcode(value, 'sext') ? value.value : value;
  if (source.type !== type || outcomeAt(0n)) return undefined;
  return outcomeAt(least < 0n ? least : greatest) ? source : undefined;
}

/** The relations that anything may have to this constant. */
function relationsTo(format: Encoding, bits: bigint | undefined, beyond: number, below: number): number {
  if (bits === undefined || !format.isCanonical(bits) || format.isFinite(bits)) return FLOAT_OUTCOMES.true;
  if (format.isNaN(bits)) return Relation.unordered;
  return FLOAT_OUTCOMES.true & ~(format.isNegative(bits) ? below : beyond);
}

export function simplifyFloatComparison(compare: InstructionOf<'fcmp'>, left: Value, right: Value): Value | undefined {
  const format = encodingOf(scalarTypeOf(left.type) as FloatType);
  if (format === undefined) return undefined;
  let possible = relationsTo(format, floatBitsOf(right), Relation.greater, Relation.less);
  possible &= relationsTo(format, floatBitsOf(left), Relation.less, Relation.greater);
  if (left === right) possible &= Relation.equal | Relation.unordered;
  if (compare.hasFlag('nnan') && possible !== Relation.unordered) possible &= ~Relation.unordered;
  const holding = possible & FLOAT_OUTCOMES[compare.predicate];
  if ((holding !== 0 && holding !== possible) || isStrict(compare)) return undefined;
  return filledWith(compare.type, truth(holding !== 0));
}
