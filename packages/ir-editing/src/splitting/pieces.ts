/** Takes bytes out of a value and puts bytes into one, just as storing it and loading a part would. */
import {
  type Builder,
  type Constant,
  constantAggregate,
  constantFloatFromBits,
  constantInt,
  constantSplat,
  type IntegerType,
  isNullValue,
  nullValue,
  poison,
  scalarTypeOf,
  type Type,
  type Value,
  type VectorType,
} from '@gpuir/ir-core';

export function sizeOf(type: Type): number {
  return type.types.module.dataLayout.storeSizeOf(type);
}

/** Whether a value of the type is nothing but its bytes, so that it can be cast to any other such type of its size. */
export function isPlain(type: Type): boolean {
  const { dataLayout } = type.types.module;
  if (type.kind === 'pointer') return dataLayout.isIntegral(type.addressSpace);
  const scalar = scalarTypeOf(type);
  if (scalar.kind !== 'integer' && (scalar.kind !== 'float' || scalar.bits > 64)) return false;
  return scalar.bits % 8 === 0 && dataLayout.bitSizeOf(type) === 8 * sizeOf(type);
}

/** Whether `size` bytes at `offset` are whole lanes of the type. */
export function areLanes(type: Type, offset: number, size: number): type is VectorType {
  return type.kind === 'vector' && offset % sizeOf(type.element) === 0 && size % sizeOf(type.element) === 0;
}

export function integerOfSize(model: Type, bytes = sizeOf(model)): IntegerType {
  return model.types.integer(8 * bytes);
}

/** The same bytes as another plain type. */
export function reinterpret(builder: Builder, value: Value, type: Type): Value {
  const from = value.type;
  if (from === type) return value;
  if (from.kind === 'pointer' && type.kind === 'pointer' && from.addressSpace === type.addressSpace) {
    return builder.cast('bitcast', value, type);
  }
  if (from.kind === 'pointer') return reinterpret(builder, builder.cast('ptrtoint', value, integerOfSize(from)), type);
  if (type.kind === 'pointer') return builder.cast('inttoptr', reinterpret(builder, value, integerOfSize(type)), type);
  return builder.cast('bitcast', value, type);
}

/** The `type` that lies `offset` bytes into `whole`. */
export function extractPiece(builder: Builder, whole: Value, offset: number, type: Type): Value {
  const size = sizeOf(type);
  const from = whole.type;
  if (size === sizeOf(from)) return reinterpret(builder, whole, type);
  if (areLanes(from, offset, size)) {
    const [first, count] = [offset, size].map((bytes) => bytes / sizeOf(from.element));
    const lanes =
      count === 1
        ? builder.extractelement(whole, first)
        : shuffle(builder, whole, poison(from), count, (lane) => first + lane);
    return reinterpret(builder, lanes, type);
  }
  const bits = shift(builder, 'lshr', reinterpret(builder, whole, integerOfSize(whole.type)), offset, size);
  return reinterpret(builder, builder.cast('trunc', bits, integerOfSize(type)), type);
}

/** `whole`, with `piece` in the place of its bytes from `offset` on. */
export function insertPiece(builder: Builder, whole: Value, offset: number, piece: Value): Value {
  const size = sizeOf(piece.type);
  const type = whole.type;
  if (areLanes(type, offset, size)) {
    const [first, count] = [offset, size].map((bytes) => bytes / sizeOf(type.element));
    if (count === 1) return builder.insertelement(whole, reinterpret(builder, piece, type.element), first);
    const lanes = reinterpret(builder, piece, type.types.vector(type.element, count));
    const widened = shuffle(builder, lanes, poison(lanes.type), type.length, (lane) => Math.min(lane, count - 1));
    const choose = (lane: number): number =>
      lane >= first && lane < first + count ? type.length + lane - first : lane;
    return shuffle(builder, whole, widened, type.length, choose);
  }
  const integer = integerOfSize(whole.type);
  const mask = ~(((1n << BigInt(8 * size)) - 1n) << BigInt(shiftFor(integer, offset, size)));
  let old = reinterpret(builder, whole, integer);
  // Poison in the bytes that are overwritten must not spread to the new ones.
  if (integer.types.module.dialect.oldest >= 10) old = builder.freeze(old);
  const kept = builder.binary('and', old, constantInt(integer, mask));
  return reinterpret(builder, builder.binary('or', kept, placePiece(builder, piece, offset, integer)), whole.type);
}

/** An integer that has `piece` at `offset`, and zeros elsewhere. */
export function placePiece(builder: Builder, piece: Value, offset: number, type: IntegerType): Value {
  const widened = builder.cast('zext', reinterpret(builder, piece, integerOfSize(piece.type)), type);
  return shift(builder, 'shl', widened, offset, sizeOf(piece.type));
}

/** The value of a plain type whose every byte is `byte`. */
export function repeatByte(builder: Builder, byte: Value, type: Type): Value {
  if (isNullValue(byte)) return nullValue(type);
  const scalar = scalarTypeOf(type);
  const ones = (of: Type): bigint => ((1n << BigInt(8 * sizeOf(of))) - 1n) / 255n;
  if (byte.kind === 'int' && (scalar.kind === 'integer' || scalar.kind === 'float')) {
    const bits = byte.unsigned * ones(scalar);
    const lane = scalar.kind === 'integer' ? constantInt(scalar, bits) : constantFloatFromBits(scalar, bits);
    return type.kind === 'vector' ? constantSplat(type, lane) : lane;
  }
  const integer = integerOfSize(type);
  if (integer === byte.type) return reinterpret(builder, byte, type);
  return reinterpret(
    builder,
    builder.binary('mul', builder.cast('zext', byte, integer), constantInt(integer, ones(type))),
    type,
  );
}

function shift(builder: Builder, opcode: 'shl' | 'lshr', value: Value, offset: number, size: number): Value {
  const type = value.type as IntegerType;
  const amount = shiftFor(type, offset, size);
  return amount === 0 ? value : builder.binary(opcode, value, constantInt(type, amount));
}

function shiftFor(type: IntegerType, offset: number, size: number): number {
  return type.types.module.dataLayout.bigEndian ? type.bits - 8 * (offset + size) : 8 * offset;
}

function shuffle(
  builder: Builder,
  left: Value,
  right: Value,
  count: number,
  sourceOf: (lane: number) => number,
): Value {
  const { types } = left.type;
  const lanes = Array.from({ length: count }, (_, lane): Constant => constantInt(types.i32, sourceOf(lane)));
  return builder.shufflevector(left, right, constantAggregate(types.vector(types.i32, count), lanes));
}
