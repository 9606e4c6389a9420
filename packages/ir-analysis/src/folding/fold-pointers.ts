/**
 * Folds addresses: their arithmetic, casts and comparisons, and loads from constant memory. The only expressions
 * made here are `getelementptr` and the pointer casts, which every release of LLVM reads.
 */
import {
  type CastOpcode,
  type Constant,
  constantCast,
  constantElementPointer,
  constantInt,
  type IntegerPredicate,
  isGlobal,
  isNullValue,
  isOpcode,
  isSized,
  nullValue,
  type PointerType,
  poison,
  type Type,
  undef,
  type Value,
} from '@gpuir/ir-core';
import { INTEGER_OUTCOMES } from '../arithmetic/integer-arithmetic.js';
import { isGuardVariable } from '../calls/call-meanings.js';
import { readConstant } from '../offsets/constant-bytes.js';
import { memberAt } from '../offsets/members.js';
import {
  type BaseAndOffset,
  constantOffsetOf,
  type ElementPointer,
  isScalable,
  nearbyBaseOf,
  nearbyObjectOf,
  pointerSourceOf,
} from '../offsets/pointer-offsets.js';
import type { Operation } from './float-environment.js';

/** A chain of instructions must not turn into an expression as deep as the chain is long. */
const DEEPEST_EXPRESSION = 6;

function hasRoomToNest(constant: Constant): boolean {
  let depth = 0;
  for (let each = constant; each.kind === 'expression'; each = each.operand(0)) depth++;
  return depth < DEEPEST_EXPRESSION;
}

export function foldElementPointer(gep: ElementPointer, operands: readonly Constant[]): Constant | undefined {
  const [pointer, ...indices] = operands;
  const type = gep.type;
  if (operands.some((operand) => operand.kind === 'poison')) return poison(type);
  if (pointer.kind === 'undef') return undef(type);
  if (indices.every(isNullValue) && (pointer.type === type || pointer.kind === 'null')) {
    return pointer.type === type ? pointer : nullValue(type);
  }
  if (type.kind !== 'pointer' || !indices.every((index) => index.kind === 'int')) return undefined;
  const step = pointer.kind === 'expression' ? constantOffsetOf(gep, operands) : undefined;
  const merged = step === undefined ? undefined : addressPast(nearbyBaseOf(pointer), step, type);
  if (merged !== undefined || gep.kind === 'expression') return merged;
  if (!hasRoomToNest(pointer)) return undefined;
  return constantElementPointer(gep.sourceElementType, pointer, indices, gep.flags());
}

/** One `getelementptr` from a global that does the work of several. */
function addressPast({ base, offset }: BaseAndOffset, step: number, type: PointerType): Constant | undefined {
  const total = offset + step;
  if (base.kind !== 'variable' || !Number.isSafeInteger(total)) return undefined;
  if (total === 0 && base.type === type) return base;
  const { i8, i32, module } = type.types;
  const flags = isInside({ base, offset: total }) && base.linkage !== 'extern_weak' ? (['inbounds'] as const) : [];
  if (type.pointee === undefined) {
    const index = constantInt(type.types.integer(module.dataLayout.indexBits(type.addressSpace)), total);
    return constantElementPointer(i8, base, [index], flags);
  }
  const member = flags.length > 0 && total < 2 ** 31 ? memberAt(base.valueType, total, type.pointee) : undefined;
  const path = member && [0, ...member.indices].map((index) => constantInt(i32, index));
  return path && constantElementPointer(base.valueType, base, path, flags);
}

/** The address as a number, if it was made from one. Some address spaces give their pointers no stable number. */
function numericAddressOf(pointer: Value): bigint | undefined {
  const { addressSpace, types } = pointer.type as PointerType;
  const layout = types.module.dataLayout;
  const bits = layout.pointerBits(addressSpace);
  if (pointer.kind === 'null') return 0n;
  if (layout.indexBits(addressSpace) !== bits || !layout.isIntegral(addressSpace)) return undefined;
  const { base, offset } = nearbyBaseOf(pointer);
  const number = base.kind === 'expression' && base.opcode === 'inttoptr' ? base.operand(0) : undefined;
  const start = base.kind === 'null' ? 0n : number?.kind === 'int' ? number.unsigned : undefined;
  return start === undefined ? undefined : BigInt.asUintN(bits, start + BigInt(offset));
}

/** A cast to or from one pointer. */
export function foldPointerCast(opcode: CastOpcode, value: Constant, type: Type): Constant | undefined {
  if (value.kind === 'poison') return poison(type);
  if (value.kind === 'undef') return opcode === 'bitcast' || opcode === 'addrspacecast' ? undef(type) : nullValue(type);
  // The null pointers of two address spaces need not be the same address.
  if (isNullValue(value) && opcode !== 'addrspacecast') return nullValue(type);
  if (type.kind === 'integer') {
    const address = numericAddressOf(value);
    if (address !== undefined) return constantInt(type, address);
  }
  const isRecast = opcode === 'bitcast' && value.kind === 'expression' && value.opcode === 'bitcast';
  const source = isRecast ? value.operand(0) : value;
  return hasRoomToNest(source) ? constantCast(opcode, source, type) : undefined;
}

/** Whether the pointer is to a byte of an object. One past the end may be the start of another. */
function isInside({ base, offset }: BaseAndOffset): boolean {
  if (base.kind === 'function') return offset === 0;
  const isSingle = isOpcode(base, 'alloca') && base.count === undefined;
  const type = base.kind === 'variable' ? base.valueType : isSingle ? base.allocatedType : undefined;
  if (type === undefined || !isSized(type) || isScalable(type)) return false;
  return offset >= 0 && offset < type.types.module.dataLayout.allocSizeOf(type);
}

function isNeverNull(place: BaseAndOffset, operation: Operation): boolean {
  const { base } = place;
  if ((base.type as PointerType).addressSpace !== 0 || (isGlobal(base) && base.linkage === 'extern_weak')) return false;
  const fn = operation.kind === 'instruction' && !operation.isErased ? operation.function : undefined;
  return isInside(place) && fn?.attributes.fn.has('null_pointer_is_valid') !== true;
}

/** Two slots of the stack may share an address if their lifetimes do not meet, so at most one may be a slot. */
function areApart(first: BaseAndOffset, second: BaseAndOffset): boolean {
  const mayBeShared = ({ base }: BaseAndOffset): boolean =>
    isGlobal(base) && (base.isInterposable || base.unnamedAddress === 'unnamed_addr');
  if (!isInside(first) || !isInside(second)) return false;
  if (isGlobal(first.base) !== isGlobal(second.base)) return true;
  return isGlobal(first.base) && !mayBeShared(first) && !mayBeShared(second);
}

/** What comparing two pointers gives, if what they point into decides it. They need not be constants. */
export function comparePointers(
  operation: Operation,
  predicate: IntegerPredicate,
  left: Value,
  right: Value,
): boolean | undefined {
  const [less, equal, greater] = INTEGER_OUTCOMES[predicate];
  if (left === right) return equal;
  if (predicate[0] === 's') return undefined;
  const [first, second] = [nearbyBaseOf(left), nearbyBaseOf(right)];
  if (first.base === second.base) {
    if (first.offset === second.offset) return equal;
    const isOrdered = less === greater || (isInside(first) && isInside(second));
    return isOrdered ? (first.offset < second.offset ? less : greater) : undefined;
  }
  if (right.kind === 'null' && isNeverNull(first, operation)) return greater;
  if (left.kind === 'null' && isNeverNull(second, operation)) return less;
  if (less === greater && areApart(first, second)) return less;
  const a = numericAddressOf(left);
  const b = a === undefined ? undefined : numericAddressOf(right);
  return a === undefined || b === undefined ? undefined : a < b ? less : a === b ? equal : greater;
}

/** What a load of `type` gives, if the pointer is into a constant whose initializer is final and that is no guard. */
export function foldLoad(pointer: Value, type: Type): Constant | undefined {
  const object = nearbyObjectOf(pointer);
  if (object.kind !== 'variable' || !object.isConstant) return undefined;
  const initializer = object.definitiveInitializer;
  if (initializer === undefined || isGuardVariable(object)) return undefined;
  let total = 0;
  for (let current: Value = pointer; current !== object;) {
    const { base, offset } = nearbyBaseOf(current);
    total += offset;
    if (base === object) break;
    if (base.kind === 'alias') current = base.target;
    else if ((base as Operation).opcode === 'addrspacecast') current = pointerSourceOf(base)!;
    // Wherever in the object this load is, it finds the same bytes.
    else
      return isNullValue(initializer) || initializer.kind === 'undef' ? readConstant(initializer, 0, type) : undefined;
  }
  return readConstant(initializer, total, type);
}
