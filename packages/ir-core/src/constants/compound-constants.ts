/** Makes the constants that have operands, and interns them by a hash of their parts. */
import { type Flag, flagBits } from '../instructions/flags.js';
import type { InstructionDetail } from '../instructions/instruction-details.js';
import { type CastOpcode, type OpcodeInfo, OPCODES } from '../instructions/opcodes.js';
import { elementPointerType, operandListOf } from '../instructions/result-types.js';
import { memberCountOf, memberTypeOf } from '../types/type-queries.js';
import type { ByteType, Type, VectorType } from '../types/type.js';
import type { BasicBlock } from '../values/basic-block.js';
import { byteStringOf } from '../values/byte-strings.js';
import { linkUse, type Value } from '../values/value.js';
import { constantInt, constantString, nullValue } from './constant-factories.js';
import { isNullValue, sameKeywordFor } from './constant-queries.js';
import {
  type BlockAddress,
  type Constant,
  type ConstantExpression,
  type ConstantInt,
  ConstantNode,
  type ConstantWrapper,
} from './constant.js';

/** A splat longer than this is not spelled out in memory. */
const LONGEST_EXPANDED_SPLAT = 4096;

/** What an expression has besides its type and operands. */
export interface ExpressionParts {
  readonly _info: OpcodeInfo | null;
  readonly _flags: number;
  readonly _secondType: Type | null;
  readonly _detail: InstructionDetail;
}

const NO_PARTS: ExpressionParts = { _info: null, _flags: 0, _secondType: null, _detail: null };

function detailKey(detail: InstructionDetail): unknown {
  return typeof detail === 'object' && detail !== null ? Object.entries(detail).join() : detail;
}

function matches(node: ConstantNode, operands: readonly Value[], parts: ExpressionParts): boolean {
  if (node._info !== parts._info || node._flags !== parts._flags || node._secondType !== parts._secondType)
    return false;
  if (node._operands.length !== operands.length) return false;
  if (node._detail !== parts._detail && detailKey(node._detail) !== detailKey(parts._detail)) return false;
  for (let i = 0; i < operands.length; i++) if (node._operands[i] !== operands[i]) return false;
  return true;
}

function isRelocatable(operand: Value): boolean {
  return operand instanceof ConstantNode ? operand._relocatable : true;
}

function intern(kind: ConstantNode['kind'], type: Type, operands: readonly Value[], parts = NO_PARTS): Constant {
  let hash = type._id;
  for (const operand of operands) {
    const id = operand.kind === 'block' ? operand._position : (operand as Constant)._id;
    hash = (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + id) | 0;
  }
  const table = type.types.module._compoundConstants;
  for (let slot = table.first(hash); slot >= 0; slot = table.next(slot)) {
    const known = table.itemAt(slot);
    if (known.type === type && known.kind === kind && matches(known, operands, parts))
      return known as Value as Constant;
  }
  const node = new ConstantNode(kind, type, null);
  node._operands = operands.slice();
  node._info = parts._info;
  node._flags = parts._flags;
  node._secondType = parts._secondType;
  node._detail = parts._detail;
  const constant = node as Value as Constant;
  node._relocatable = operands.some(isRelocatable);
  if (kind === 'block-address') linkUse(operands[0], constant, 0);
  else if (type.types.module._tracksAllUses) node._linkOperands();
  table.add(hash, node);
  return constant;
}

/** A struct, an array or a vector with these members. */
export function constantAggregate(type: Type, elements: readonly Constant[]): Constant {
  if (elements.length !== memberCountOf(type) || elements.some((each, i) => each.type !== memberTypeOf(type, i))) {
    throw new Error(`these ${elements.length} constants are not the members of ${type}`);
  }
  return aggregateOfCheckedMembers(type, elements);
}

/** For a reader that has checked the members itself. */
export function aggregateOfCheckedMembers(type: Type, elements: readonly Constant[]): Constant {
  if (elements.every(isNullValue)) return nullValue(type);
  const first = elements[0];
  if ((first.kind === 'undef' || first.kind === 'poison') && elements.every((each) => each.kind === first.kind)) {
    return sameKeywordFor(first, type);
  }
  if (type.kind === 'array' && type.element === type.types.i8 && elements.every((each) => each.kind === 'int')) {
    const bytes = Uint8Array.from(elements, (each) => Number((each as ConstantInt).unsigned));
    return constantString(type.types.module, byteStringOf(bytes));
  }
  const isLongSplat = type.kind === 'vector' && type.length > LONGEST_EXPANDED_SPLAT;
  if (isLongSplat && elements.every((each) => each === first)) return intern('splat', type, [first]);
  return intern('aggregate', type, elements);
}

/** A vector that has `element` in every lane. */
export function constantSplat(type: VectorType, element: Constant): Constant {
  if (element.type !== type.element) throw new Error(`${element.type} is not the element type of ${type}`);
  if (isNullValue(element)) return nullValue(type);
  if (element.kind === 'undef' || element.kind === 'poison') return sameKeywordFor(element, type);
  if (type.scalable || type.length > LONGEST_EXPANDED_SPLAT) return intern('splat', type, [element]);
  return intern('aggregate', type, new Array<Constant>(type.length).fill(element));
}

/** For readers: any expression, unchecked. The verifier checks it where it is used. */
export function constantExpression(type: Type, operands: readonly Value[], parts: ExpressionParts): ConstantExpression {
  return intern('expression', type, operands, parts) as ConstantExpression;
}

/** The expression `opcode (value to type)`, or `value` itself if it has that type. It is not folded. */
export function constantCast(opcode: CastOpcode, value: Constant, type: Type): Constant {
  return value.type === type ? value : constantExpression(type, [value], { ...NO_PARTS, _info: OPCODES[opcode] });
}

/** `b8 42`. It means the same as the integer, and so is held as the expression `bitcast (i8 42 to b8)`. */
export function constantByte(type: ByteType, value: number | bigint): Constant {
  const integer = constantInt(type.types.integer(type.bits), value);
  return isNullValue(integer) ? nullValue(type) : constantCast('bitcast', integer, type);
}

/** The expression `getelementptr (sourceElementType, pointer, ...indices)`. It is not folded. */
export function constantElementPointer(
  sourceElementType: Type,
  pointer: Constant,
  indices: readonly Constant[],
  flags: readonly Flag[] = [],
): ConstantExpression {
  const operands = [pointer, ...indices];
  const type = elementPointerType(sourceElementType, operandListOf(operands));
  if (typeof type === 'string') throw new Error(type);
  const parts = {
    _info: OPCODES.getelementptr,
    _flags: flagBits(flags),
    _secondType: sourceElementType,
    _detail: null,
  };
  return constantExpression(type, operands, parts);
}

/** The expression or wrapper that is like `model`, of any module, but has this type and these operands. It is not folded. */
export function constantLike(
  model: ConstantExpression | ConstantWrapper,
  type: Type,
  operands: readonly Constant[],
  sourceElementType?: Type,
): Constant {
  if (model.kind !== 'expression') return constantWrapper(model.kind, operands);
  const { _info, _flags, _secondType, _detail } = model;
  return constantExpression(type, operands, { _info, _flags, _detail, _secondType: sourceElementType ?? _secondType });
}

/** `blockaddress(@f, %block)`. */
export function blockAddress(block: BasicBlock): BlockAddress {
  const { types } = block.type;
  return blockAddressOfType(types.pointer(types.i8, block.parent.addressSpace), block);
}

/** For readers: the block may be a shell that a body read later will adopt. */
export function blockAddressOfType(type: Type, block: BasicBlock): BlockAddress {
  type.types.module._takesBlockAddresses = true;
  return intern('block-address', type, [block]) as BlockAddress;
}

export function constantWrapper(kind: ConstantWrapper['kind'], operands: readonly Constant[]): ConstantWrapper {
  return intern(kind, operands[0].type, operands) as ConstantWrapper;
}

/** The constant that is like `node` but has these operands. */
export function rebuildConstant(node: ConstantNode, operands: readonly Value[]): Constant {
  if (node.kind === 'aggregate') return constantAggregate(node.type, operands as Constant[]);
  if (node.kind === 'splat') return constantSplat(node.type as VectorType, operands[0] as Constant);
  return intern(node.kind, node.type, operands, node);
}
