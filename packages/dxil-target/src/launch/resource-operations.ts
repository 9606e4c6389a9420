/**
 * Loads, stores, atomics and sizes of buffers and textures. Each value is accessed by itself, since Direct3D checks the
 * bounds of each, and a value that the shader does not look at is not read, so it cannot race.
 */
import type { AtomicOperation, HostPointer, MemoryOptions, Register } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { isTypedKind } from '../shader/enumerations.js';
import type { Bindings, View } from './bindings.js';
import type { Implementation, Implementations, OperationCall } from './operation-call.js';
import { type Texture, texturesOf } from './texture.js';
import { Texel } from './typed-access.js';

const ROW_BYTES = 16;

/** The status that ends the result of a load. A launch has no tiled resources, so all is mapped. */
export const MAPPED = 1;

/** By `atomicOp`. */
const ATOMICS: readonly AtomicOperation[] = ['add', 'and', 'or', 'xor', 'min', 'max', 'umin', 'umax', 'xchg'];

/** Direct3D's standard patterns, by the number of samples: x and y of each, in sixteenths of a pixel. */
const SAMPLE_PATTERNS: Readonly<Partial<Record<number, readonly number[]>>> = {
  2: [4, 4, -4, -4],
  4: [-2, -6, 6, -2, -6, 2, 2, 6],
  8: [1, -3, -1, 3, 5, 1, -3, -5, -5, 5, -7, -1, 3, 7, 7, -7],
  16: [1, 1, -1, -3, -3, 2, 4, -1, -5, -2, 2, 5, 5, 3, 3, -5, -2, 6, 0, -7, -4, -6, -6, 4, -8, 0, 7, -4, 6, 7, -7, -8],
};

const bytesOf = (type: Type): number => ('bits' in type ? type.bits / 8 : 0);
const isTyped = ({ properties: { kind } }: View): boolean => isTypedKind(kind) || kind === 'TBuffer';

/** A 64-bit value needs no more alignment than a word. */
const optionsFor = (type: Type): MemoryOptions => ({ robust: true, alignment: Math.min(bytesOf(type), 4) });

function storedTypeOf(type: Type, isWidened: boolean): Type {
  if (!isWidened || bytesOf(type) !== 2) return type;
  return type.kind === 'float' ? type.types.float : type.types.i32;
}

/** A structured buffer is addressed by an element and a byte of that, and a raw buffer by a byte. */
function rawPointer({ emit }: OperationCall, view: View, index: Register, within: Register): Register {
  const { stride } = view.properties;
  const element = emit.offset(view.pointer, index, stride ?? 1, true);
  return stride === undefined ? element : emit.offset(element, emit.constantOf(within) ?? within, 1, true);
}

function loadValues(call: OperationCall, pointer: Register, stored: Type, wanted: readonly boolean[]): Register[] {
  const { emit, scalarType } = call;
  return wanted.map((isWanted, i) => {
    if (!isWanted) return emit.constant(scalarType, 0);
    return emit.convert(
      emit.load(stored, emit.offset(pointer, i * bytesOf(stored)), optionsFor(stored))[0],
      scalarType,
    );
  });
}

const usedFields = (call: OperationCall, length: number): boolean[] => Array.from({ length }, (_, i) => call.uses(i));

const loadBuffer =
  (within: string): Implementation =>
  (call, bindings) => {
    const { scalarType: type } = call;
    const view = bindings.viewOf(call, type);
    const index = call.get('index');
    if (isTyped(view)) return [...new Texel(call, bindings, view, type, [index], call.int(0)).load(), call.int(MAPPED)];
    const count = call.emit.zero(call.type).length - 1;
    const wanted = call.operation.name === 'RawBufferVectorLoad' ? Array(count).fill(true) : usedFields(call, count);
    const pointer = rawPointer(call, view, index, call.get(within));
    return [...loadValues(call, pointer, storedTypeOf(type, !bindings.hasNarrowTypes), wanted), call.int(MAPPED)];
  };

/** What a store writes to each component. */
function storedValues(call: OperationCall): readonly (Register | undefined)[] {
  if (!call.operation.operands.includes('mask')) return call.lanes('value0');
  const mask = call.number('mask');
  return [0, 1, 2, 3].map((i) => ((mask >> i) & 1 && call.value(`value${i}`) ? call.get(`value${i}`) : undefined));
}

const store =
  (...coordinateNames: string[]): Implementation =>
  (call, bindings) => {
    const { emit } = call;
    const [{ type }] = call.lanes('value0');
    const view = bindings.viewOf(call, type);
    const coordinates = coordinateNames.map((name) => call.get(name));
    if (isTyped(view)) {
      new Texel(call, bindings, view, type, coordinates, call.get('sampleIdx')).store(storedValues(call));
      return [];
    }
    const pointer = rawPointer(call, view, coordinates[0], coordinates[1]);
    const stored = storedTypeOf(type, !bindings.hasNarrowTypes);
    storedValues(call).forEach((value, i) => {
      if (value === undefined) return;
      emit.store(emit.offset(pointer, i * bytesOf(stored)), [emit.convert(value, stored, true)], optionsFor(stored));
    });
    return [];
  };

function atomicPointer(call: OperationCall, bindings: Bindings): Register {
  const view = bindings.viewOf(call, call.type);
  const coordinates = call.numbered('offset', 3);
  return isTyped(view)
    ? new Texel(call, bindings, view, call.type, coordinates, call.int(0)).pointer
    : rawPointer(call, view, coordinates[0], coordinates[1]);
}

/** Width, height, depth or layers, and then the number of levels or samples. */
function dimensionsOf({ shape, levels, samples }: Texture, level: number): number[] {
  const size = [...(levels.at(level)?.size ?? [0, 0, 0])];
  if (shape.isCube) size[2] /= 6;
  return [...size, shape.isMultisampled ? samples : levels.length];
}

export const RESOURCE_OPERATIONS: Implementations = {
  CBufferLoad(call, bindings) {
    const pointer = call.emit.offset(bindings.viewOf(call, call.type).pointer, call.get('byteOffset'), 1, true);
    return loadValues(call, pointer, storedTypeOf(call.type, !bindings.hasNarrowTypes), [true]);
  },
  CBufferLoadLegacy(call, bindings) {
    const { emit, scalarType } = call;
    const { length } = emit.zero(call.type);
    const row = call.get('regIndex');
    const pointer = emit.offset(
      bindings.viewOf(call, scalarType).pointer,
      emit.constantOf(row) ?? row,
      ROW_BYTES,
      true,
    );
    return loadValues(call, pointer, storedTypeOf(scalarType, length === 4), usedFields(call, length));
  },
  BufferLoad: loadBuffer('wot'),
  RawBufferLoad: loadBuffer('elementOffset'),
  RawBufferVectorLoad: loadBuffer('elementOffset'),
  TextureLoad(call, bindings) {
    const { emit, scalarType } = call;
    const view = bindings.viewOf(call, scalarType);
    const offsets = call.numbered('offset', 3);
    const coordinates = call.numbered('coord', 3).map((each, axis) => emit.binary('add', each, offsets[axis]));
    const texel = new Texel(call, bindings, view, scalarType, coordinates, call.get('mipLevelOrSampleCount'));
    return [...texel.load(), call.int(MAPPED)];
  },
  CheckAccessFullyMapped: (call) => [call.emit.compare('eq', call.get('status'), call.int(MAPPED))],

  BufferStore: store('coord0', 'coord1'),
  RawBufferStore: store('index', 'elementOffset'),
  RawBufferVectorStore: store('index', 'elementOffset'),
  TextureStore: store('coord0', 'coord1', 'coord2'),
  TextureStoreSample: store('coord0', 'coord1', 'coord2'),

  AtomicBinOp(call, bindings) {
    const operation = ATOMICS.at(call.number('atomicOp'));
    const [value] = call.lanes('newValue');
    return operation && [call.emit.atomic(operation, atomicPointer(call, bindings), value, { robust: true })];
  },
  AtomicCompareExchange(call, bindings) {
    const [[expected], [value]] = [call.lanes('compareValue'), call.lanes('newValue')];
    return [call.emit.compareExchange(atomicPointer(call, bindings), expected, value, { robust: true })];
  },
  // Counting up gives the count from before, and counting down the one from after.
  BufferUpdateCounter(call, bindings) {
    const { emit } = call;
    const { buffers, pointer, choice } = bindings.viewOf(call, call.type);
    const counters = buffers.map((buffer) => bindings.counterOf(buffer));
    const counter =
      counters.length === 1
        ? emit.pointer(counters[0], pointer.type)
        : emit.apply((at: number): HostPointer => counters[at], pointer.type, [choice]);
    const step = call.int(call.number('inc') === 1 ? 1 : -1);
    const old = emit.atomic('add', counter, step);
    return [call.number('inc') === 1 ? old : emit.binary('add', old, step)];
  },

  GetDimensions(call, bindings) {
    const { emit, scalarType } = call;
    const { isMadeUp } = bindings.context;
    const view = bindings.viewOf(call, scalarType);
    const { stride } = view.properties;
    const textures = isTyped(view) ? texturesOf(view, scalarType, isMadeUp) : undefined;
    const measure = (choice: number, level: number): number[] => {
      if (textures) return dimensionsOf(textures[choice], level);
      const { bytes, size } = view.buffers[choice];
      const length = isMadeUp ? size![0] * size![1] * size![2] * (stride ?? 4) : bytes;
      return [Math.floor(length / (stride || 1)), 0, 0, 0];
    };
    const operands = [view.choice, call.get('mipLevel')];
    return [0, 1, 2, 3].map((i) =>
      emit.apply((at: number, level: number) => measure(at, level)[i], scalarType, operands),
    );
  },
  Texture2DMSGetSamplePosition(call, bindings) {
    const { emit, scalarType } = call;
    const view = bindings.viewOf(call, scalarType);
    const textures = texturesOf(view, scalarType, bindings.context.isMadeUp);
    return [0, 1].map((axis) => {
      const position = (at: number, sample: number): number =>
        (SAMPLE_PATTERNS[textures[at].samples]?.at(2 * sample + axis) ?? 0) / 16;
      return emit.apply(position, scalarType, [view.choice, call.get('index')]);
    });
  },
};
