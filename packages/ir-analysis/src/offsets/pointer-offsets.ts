/**
 * Where a pointer points, as a byte offset from another. Typed and opaque pointers, instructions and constant
 * expressions all read the same here. Offsets are signed, and wrap at the index width of the address space.
 */
import type { ConstantExpression, InstructionOf, PointerType, Type, Value } from '@gpuir/ir-core';

/** A `getelementptr`, as an instruction or as a constant expression. */
export type ElementPointer =
  InstructionOf<'getelementptr'> | (ConstantExpression & { readonly opcode: 'getelementptr' });

/** A pointer that is `offset` bytes past `base`. */
export interface BaseAndOffset {
  readonly base: Value;
  readonly offset: number;
}

/** Whether the value is a `getelementptr` instruction or constant expression. */
export function isElementPointer(value: Value): value is ElementPointer {
  return (value.kind === 'instruction' || value.kind === 'expression') && value.opcode === 'getelementptr';
}

/** Whether the size of the type depends on `vscale`. */
export function isScalable(type: Type): boolean {
  if (type.kind === 'array') return isScalable(type.element);
  // LLVM lets a struct hold scalable vectors only if it holds nothing else.
  if (type.kind === 'struct') return type.fields.length > 0 && isScalable(type.fields[0]);
  return type.kind === 'vector' && type.scalable;
}

/** The bytes that `getelementptr` adds for these signed indices. A scalable vector counts as `vscale` 1. */
export function elementOffsetOf(pointerType: PointerType, sourceElementType: Type, indices: readonly bigint[]): bigint {
  const layout = pointerType.types.module.dataLayout;
  let type = sourceElementType;
  let offset = 0n;
  for (let i = 0; i < indices.length; i++) {
    if (i > 0 && type.kind === 'struct') {
      const field = Number(indices[i]);
      offset += BigInt(layout.fieldOffsetsOf(type)[field]);
      type = type.fields[field];
    } else {
      if (i > 0 && (type.kind === 'array' || type.kind === 'vector')) type = type.element;
      if (indices[i] !== 0n) offset += indices[i] * exactSizeOf(type);
    }
  }
  return BigInt.asIntN(layout.indexBits(pointerType.addressSpace), offset);
}

function exactSizeOf(type: Type): bigint {
  if (type.kind === 'array') return BigInt(type.length) * exactSizeOf(type.element);
  return BigInt(type.types.module.dataLayout.allocSizeOf(type));
}

/**
 * The bytes that a `getelementptr` adds to its pointer, if every index is a constant integer and the sum is
 * below 2^53. `operands` stands in for all its operands, the pointer first.
 */
export function constantOffsetOf(gep: ElementPointer, operands?: readonly Value[]): number | undefined {
  if (gep.type.kind !== 'pointer') return undefined;
  const indices: bigint[] = [];
  for (let i = 1; i < gep.operandCount; i++) {
    const index = operands === undefined ? gep.operand(i) : operands[i];
    if (index.kind !== 'int') return undefined;
    indices.push(index.signed);
  }
  const source = gep.sourceElementType!;
  if (isScalable(source) && indices.some((index) => index !== 0n)) return undefined;
  return safeNumber(elementOffsetOf(gep.type, source, indices));
}

function safeNumber(offset: bigint): number | undefined {
  const number = Number(offset);
  return Number.isSafeInteger(number) ? number : undefined;
}

/** The pointer that this one is made from by one `getelementptr`, `bitcast` or `addrspacecast`. */
export function pointerSourceOf(pointer: Value): Value | undefined {
  if (pointer.kind !== 'instruction' && pointer.kind !== 'expression') return undefined;
  const opcode = pointer.opcode;
  if (opcode !== 'getelementptr' && opcode !== 'bitcast' && opcode !== 'addrspacecast') return undefined;
  const source = pointer.operand(0);
  return source.type.kind === 'pointer' ? source : undefined;
}

/** The constant distance from `pointerSourceOf(pointer)`, within one address space. */
function stepOf(pointer: Value): number | undefined {
  if (isElementPointer(pointer)) return constantOffsetOf(pointer);
  const isCast = (pointer.kind === 'instruction' || pointer.kind === 'expression') && pointer.opcode === 'bitcast';
  return isCast && pointer.type.kind === 'pointer' ? 0 : undefined;
}

function addOffsets(type: Type, first: number, second: number): number | undefined {
  if (first === 0 || second === 0) return first + second;
  const bits = type.types.module.dataLayout.indexBits((type as PointerType).addressSpace);
  return safeNumber(BigInt.asIntN(bits, BigInt(first) + BigInt(second)));
}

function objectSourceOf(pointer: Value): Value | undefined {
  return pointer.kind === 'alias' && !pointer.isInterposable ? pointer.target : pointerSourceOf(pointer);
}

/** Remembers where pointers come from, so that asking about every link of a chain stays linear. Ask, then edit. */
export class PointerOrigins {
  private readonly bases = new Map<Value, BaseAndOffset>();
  private readonly objects = new Map<Value, Value>();

  /** As the function `baseAndOffsetOf`. */
  baseAndOffsetOf(pointer: Value): BaseAndOffset {
    const chain: [pointer: Value, step: number][] = [];
    let current = pointer;
    while (!this.bases.has(current)) {
      // Unreachable code may hold a cycle. Entering each link as its own base ends the walk there.
      this.bases.set(current, { base: current, offset: 0 });
      const step = stepOf(current);
      if (step === undefined) break;
      chain.push([current, step]);
      current = pointerSourceOf(current)!;
    }
    let place = this.bases.get(current)!;
    for (const [link, step] of chain.reverse()) {
      const offset = addOffsets(link.type, place.offset, step);
      place = offset === undefined ? { base: link, offset: 0 } : { base: place.base, offset };
      this.bases.set(link, place);
    }
    return place;
  }

  /** As the function `underlyingObjectOf`. */
  underlyingObjectOf(pointer: Value): Value {
    const chain: Value[] = [];
    let current = pointer;
    while (!this.objects.has(current)) {
      this.objects.set(current, current);
      chain.push(current);
      current = objectSourceOf(current) ?? current;
    }
    const object = this.objects.get(current)!;
    for (const link of chain) this.objects.set(link, object);
    return object;
  }
}

/** Chains are nearly always shorter than this. Only a longer one can be a cycle, which takes a table to notice. */
const SHORT_CHAIN = 16;

/** As `baseAndOffsetOf`, but in constant time: it stops part of the way along a long chain. */
export function nearbyBaseOf(pointer: Value): BaseAndOffset {
  let base = pointer;
  let offset = 0;
  for (let steps = 0; steps < SHORT_CHAIN; steps++) {
    const step = stepOf(base);
    const sum = step === undefined ? undefined : addOffsets(base.type, offset, step);
    if (sum === undefined) break;
    base = pointerSourceOf(base)!;
    offset = sum;
  }
  return { base, offset };
}

/** As `underlyingObjectOf`, but in constant time: it stops part of the way along a long chain. */
export function nearbyObjectOf(pointer: Value): Value {
  let current = pointer;
  for (let steps = 0; steps < SHORT_CHAIN; steps++) {
    const source = objectSourceOf(current);
    if (source === undefined) break;
    current = source;
  }
  return current;
}

/** Strips bitcasts and constant `getelementptr`s. It stops at a variable index, an `addrspacecast` or an alias. */
export function baseAndOffsetOf(pointer: Value): BaseAndOffset {
  const place = nearbyBaseOf(pointer);
  return stepOf(place.base) === undefined ? place : new PointerOrigins().baseAndOffsetOf(pointer);
}

/** Strips every `getelementptr`, pointer cast and final alias. It stops at a phi, a select, a load or a call. */
export function underlyingObjectOf(pointer: Value): Value {
  const object = nearbyObjectOf(pointer);
  return objectSourceOf(object) === undefined ? object : new PointerOrigins().underlyingObjectOf(object);
}
