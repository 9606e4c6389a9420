/** Where the texels of a texture or a typed buffer lie in a launch's buffer, and how their values are stored. */
import type { BoundBuffer, ElementType } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { LaunchError, sizeOfElement } from '@gpuir/ir-launch';
import type { ResourceKind } from '../shader/enumerations.js';
import type { ResourceProperties } from '../shader/resources.js';
import type { View } from './bindings.js';

/** How a kind of resource is addressed: by `axes` coordinates, and then by a layer if it is an array. */
export interface Shape {
  readonly axes: number;
  readonly isArray?: true;
  /** Its six faces are layers, and it is sampled by a direction. */
  readonly isCube?: true;
  readonly isMultisampled?: true;
}

const SHAPES: Readonly<Partial<Record<ResourceKind, Shape>>> = {
  Texture1DArray: { axes: 1, isArray: true },
  Texture2D: { axes: 2 },
  Texture2DArray: { axes: 2, isArray: true },
  Texture2DMS: { axes: 2, isMultisampled: true },
  Texture2DMSArray: { axes: 2, isArray: true, isMultisampled: true },
  Texture3D: { axes: 3 },
  TextureCube: { axes: 2, isCube: true },
  TextureCubeArray: { axes: 2, isCube: true, isArray: true },
};

export const shapeOf = (kind: ResourceKind): Shape => SHAPES[kind] ?? { axes: 1 };

/** How the values of a texel are stored. */
export interface Format {
  readonly stored: ElementType;
  readonly channels: number;
  /** For integers that the shader sees as floats: the one that stands for 1.0. */
  readonly scale: number | undefined;
}

/** One mip level. Its size has three numbers, of which the one after the axes counts the layers. */
export interface Level {
  readonly size: readonly number[];
  readonly offset: number;
}

/** An offset that stays out of bounds when that of a channel is added to it. */
export const OUTSIDE = -(2 ** 30);

const SCALES: Readonly<Partial<Record<ElementType, number>>> = { u8: 255, i8: 127, u16: 65535, i16: 32767 };
const WIDE_COMPONENTS = /64|double/;

/** Narrow integers that are read as floats are normalized. Otherwise, values of another kind keep their bits. */
function formatOf({ type, channels }: BoundBuffer, properties: ResourceProperties, seenAs: Type): Format {
  const wantsFloats = seenAs.kind === 'float';
  const word = wantsFloats ? 'f32' : 'u32';
  if (properties.kind === 'TBuffer') return { stored: word, channels: 4, scale: undefined };
  const declared = properties.componentCount || 1;
  const declaredWords = WIDE_COMPONENTS.test(properties.componentType ?? '') ? 2 * declared : declared;
  const unit = sizeOfElement(type);
  // Direct3D has no format of 64-bit values. Each is two channels of 32 bits.
  if (unit === 8) return { stored: word, channels: channels ? 2 * channels : declaredWords, scale: undefined };
  const stored = unit === 4 && (wantsFloats || type === 'f32') ? word : type === 'f16' && !wantsFloats ? 'u16' : type;
  return { stored, channels: channels ?? declaredWords, scale: wantsFloats ? SCALES[stored] : undefined };
}

const volumeOf = (size: readonly number[]): number => size[0] * size[1] * size[2];

export class Texture {
  readonly shape: Shape;
  readonly format: Format;
  readonly texelBytes: number;
  /** In each texel, one after another. */
  readonly samples: number;
  readonly levels: readonly Level[];

  /** `seenAs` is the type of the values that the shader reads or writes. */
  constructor(
    readonly buffer: BoundBuffer,
    properties: ResourceProperties,
    seenAs: Type,
    private readonly isMadeUp: boolean,
  ) {
    const shape = (this.shape = shapeOf(properties.kind));
    this.format = formatOf(buffer, properties, seenAs);
    this.texelBytes = this.format.channels * sizeOfElement(this.format.stored);
    const texels = Math.floor(buffer.bytes / this.texelBytes);
    const isTexture = properties.kind.startsWith('Texture');
    const [width, height, depth] = buffer.size && (isTexture || isMadeUp) ? buffer.size : [texels, 1, 1];
    let size = shape.axes === 1 ? [width, height * depth, 1] : [width, height, depth];
    if (isMadeUp && !isTexture) size = [volumeOf(size), 1, 1];
    if (isMadeUp && shape.isCube) size = [width, width, 6];
    const samples = isMadeUp ? properties.sampleCount : Math.floor(texels / volumeOf(size));
    this.samples = (shape.isMultisampled && samples) || 1;
    const hasLevels = isTexture && !isMadeUp && !shape.isMultisampled;
    this.levels = (hasLevels && this.mipChain(size, texels)) || [{ size, offset: 0 }];
  }

  /** The offset of a texel's first byte, or `OUTSIDE`. `detail` is a mip level or, if it has samples, one of those. */
  offsetOf(x: number, y: number, z: number, detail: number): number {
    if (this.isMadeUp) return ((Math.imul(z, 4099) + Math.imul(y, 257) + x) & 0xffff) * this.texelBytes;
    const sample = this.shape.isMultisampled ? detail : 0;
    const level = this.levels[detail - sample] as Level | undefined;
    if (level === undefined || !(sample >= 0 && sample < this.samples)) return OUTSIDE;
    const { size } = level;
    if (!(x >= 0 && x < size[0] && y >= 0 && y < size[1] && z >= 0 && z < size[2])) return OUTSIDE;
    return level.offset + (((z * size[1] + y) * size[0] + x) * this.samples + sample) * this.texelBytes;
  }

  /** The levels that fill the buffer exactly, if any do. */
  private mipChain(first: readonly number[], texels: number): Level[] | undefined {
    const levels: Level[] = [];
    for (let size = first, used = 0; ;) {
      levels.push({ size, offset: used * this.texelBytes });
      used += volumeOf(size);
      if (used === texels) return levels;
      const smaller = size.map((side, axis) => (axis < this.shape.axes ? Math.max(side >> 1, 1) : side));
      if (used > texels || volumeOf(smaller) === volumeOf(size)) return undefined;
      size = smaller;
    }
  }
}

/** A texture for each of the view's buffers. */
export function texturesOf({ buffers, properties, isGuess }: View, seenAs: Type, isMadeUp: boolean): Texture[] {
  const { kind } = properties;
  const { axes, isArray, isCube } = shapeOf(kind);
  for (const { name, size } of isGuess || isMadeUp ? [] : buffers) {
    if (size === undefined && (axes > 1 || isArray))
      throw new LaunchError(`buffers.${name}: it is bound as a ${kind}, so it needs a size`);
    if (size && isCube && (size[0] !== size[1] || size[2] % 6 !== 0))
      throw new LaunchError(`buffers.${name}: it is bound as a ${kind}, so it needs square faces, six for each cube`);
  }
  return buffers.map((buffer) => new Texture(buffer, properties, seenAs, isMadeUp));
}
