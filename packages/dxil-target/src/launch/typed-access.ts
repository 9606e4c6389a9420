/** Loads and stores of single texels, with the conversion between a buffer's format and the shader's type. */
import type { ElementType, Emitter, MemoryOptions, Register } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { sizeOfElement } from '@gpuir/ir-launch';
import type { Bindings, View } from './bindings.js';
import type { OperationCall } from './operation-call.js';
import { type Format, shapeOf, type Texture, texturesOf } from './texture.js';

function irTypeOf({ types }: Emitter, stored: ElementType): Type {
  return stored === 'f32' ? types.float : stored === 'f16' ? types.half : types.integer(8 * sizeOfElement(stored));
}

function decode(emit: Emitter, value: Register, { stored, scale }: Format, type: Type): Register {
  const signed = stored.startsWith('i');
  if (scale === undefined) return emit.convert(value, type, signed);
  return emit.apply((x: number) => Math.max(x / scale, -1), type, [value], { signed });
}

/** A value that does not fit is clamped, and a NaN becomes zero. */
function encode(emit: Emitter, value: Register, { stored, scale }: Format, isSignedValue: boolean): Register {
  const type = irTypeOf(emit, stored);
  if (type.kind !== 'integer' || type.bits === 32) return emit.convert(value, type, isSignedValue);
  const isSigned = stored.startsWith('i');
  const most = 2 ** (type.bits - Number(isSigned)) - 1;
  const least = !isSigned ? 0 : scale === undefined ? -most - 1 : -most;
  const fit = (x: number): number => {
    const scaled = Math.max(least, Math.min(x * (scale ?? 1), most)) || 0;
    return Math.sign(scaled) * Math.round(Math.abs(scaled));
  };
  return emit.apply(fit, type, [value], { signed: isSignedValue });
}

/** The texel that one operation touches. */
export class Texel {
  readonly pointer: Register;
  private readonly emit: Emitter;
  private readonly textures: readonly Texture[];

  /** Coordinates that the resource's kind does not have are ignored. `detail` is a mip level or a sample. */
  constructor(
    private readonly call: OperationCall,
    { context }: Bindings,
    private readonly view: View,
    private readonly type: Type,
    coordinates: readonly Register[],
    detail: Register,
  ) {
    const emit = (this.emit = call.emit);
    const textures = (this.textures = texturesOf(view, type, context.isMadeUp));
    const { axes, isArray } = shapeOf(view.properties.kind);
    const place = [0, 1, 2].map((axis) => (axis < axes + (isArray ? 1 : 0) && coordinates[axis]) || call.int(0));
    const locate = (choice: number, x: number, y: number, z: number, level: number): number =>
      textures[choice].offsetOf(x, y, z, level);
    const offset = emit.apply(locate, emit.types.i32, [view.choice, ...place, detail], { signed: true });
    this.pointer = emit.offset(view.pointer, offset);
  }

  /** Four values. A channel that the format lacks is 0, or 1 for alpha. */
  load(): Register[] {
    const { emit, type } = this;
    return [0, 1, 2, 3].map((channel) => {
      let result = emit.constant(type, channel === 3 ? 1 : 0);
      for (const [format, options] of this.call.uses(channel) ? this.formatsWith(channel) : []) {
        const [stored] = emit.load(irTypeOf(emit, format.stored), this.pointerTo(channel, format), options);
        const value = decode(emit, stored, format, type);
        result = options.enabled ? emit.select(options.enabled, value, result) : value;
      }
      return result;
    });
  }

  /** A channel without a value is left as it is. */
  store(values: readonly (Register | undefined)[]): void {
    const isSigned = this.view.properties.componentType?.startsWith('int') ?? false;
    values.forEach((value, channel) => {
      for (const [format, options] of value ? this.formatsWith(channel) : [])
        this.emit.store(this.pointerTo(channel, format), [encode(this.emit, value!, format, isSigned)], options);
    });
  }

  private pointerTo(channel: number, { stored }: Format): Register {
    return this.emit.offset(this.pointer, channel * sizeOfElement(stored));
  }

  /** The elements of an array of resources may differ in format. Each format gets an access, and one is enabled. */
  private formatsWith(channel: number): [Format, MemoryOptions][] {
    const { emit, textures, view } = this;
    const kinds = textures.map(({ format }) => (channel < format.channels ? format.stored : undefined));
    return [...new Set(kinds)].flatMap((kind, _, { length }): [Format, MemoryOptions][] => {
      if (kind === undefined) return [];
      const enabled = length > 1 && emit.apply((at: number) => kinds[at] === kind, emit.types.i1, [view.choice]);
      return [[textures[kinds.indexOf(kind)].format, { robust: true, ...(enabled && { enabled }) }]];
    });
  }
}
