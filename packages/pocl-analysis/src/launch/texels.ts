/** Reads, samples and writes the texels of a buffer that is an OpenCL image or a CUDA texture. */
import type { BoundBuffer, ElementType, HostMemory, Sampler } from '@gpuir/ir-analysis';
import { sizeOfElement } from '@gpuir/ir-launch';

/** What 1.0 is in each type, when an integer texel is read or written as a float. */
const SCALES: Readonly<Partial<Record<ElementType, number>>> = { u8: 255, i8: 127, u16: 65535, i16: 32767 };

export class Texels {
  readonly channels: number;
  readonly size: readonly number[];
  private readonly unit: number;

  constructor(readonly buffer: BoundBuffer) {
    this.channels = buffer.channels ?? 1;
    this.unit = sizeOfElement(buffer.type);
    this.size = buffer.size ?? [Math.floor(buffer.bytes / this.unit / this.channels), 1, 1];
  }

  get texelBytes(): number {
    return this.channels * this.unit;
  }

  contains(at: readonly number[]): boolean {
    return at.every((coordinate, axis) => coordinate >= 0 && coordinate < this.size[axis]);
  }

  /** Four values. A missing colour is 0, and a missing alpha is 1. Outside, the border is black. */
  read(memory: HostMemory, at: readonly number[], asFloats: boolean): number[] {
    const { type, pointer } = this.buffer;
    const texel = [0, 0, 0, this.channels < 4 ? 1 : 0];
    const scale = asFloats ? SCALES[type] : undefined;
    for (let channel = 0; channel < this.channels && this.contains(at); channel++) {
      const value = memory.read(type, pointer, this.offsetOf(at) + channel * this.unit);
      texel[channel] = scale ? Math.max(value / scale, -1) : value;
    }
    return texel;
  }

  write(memory: HostMemory, at: readonly number[], texel: readonly number[], asFloats: boolean): void {
    const { type, pointer } = this.buffer;
    const most = SCALES[type];
    for (let channel = 0; channel < this.channels; channel++) {
      let value = texel[channel];
      if (most !== undefined) {
        const scaled = asFloats ? Math.fround(value * most) : value;
        const nearest = Math.round(scaled) - (Math.abs(scaled % 1) === 0.5 ? Math.abs(Math.round(scaled) % 2) : 0);
        value = Math.max(type.startsWith('u') ? 0 : -most - 1, Math.min(most, nearest || 0));
      }
      memory.write(type, pointer, this.offsetOf(at) + channel * this.unit, value);
    }
  }

  /** With a layer, which is the last coordinate and is never filtered. */
  sample(
    memory: HostMemory,
    sampler: Sampler,
    coordinates: readonly number[],
    hasLayer: boolean,
    asFloats: boolean,
  ): number[] {
    const isLinear = sampler.filter === 'linear' && asFloats;
    let corners = [{ at: [] as number[], weight: 1 }];
    coordinates.forEach((given, axis) => {
      const side = this.size[axis];
      let taps: [index: number, weight: number][];
      if (hasLayer && axis === coordinates.length - 1) {
        taps = [[wrap(Math.round(given), side, 'clamp'), 1]];
      } else {
        const position = (sampler.normalized ? Math.fround(given * side) : given) - (isLinear ? 0.5 : 0);
        const index = Math.floor(position);
        taps = isLinear
          ? [
              [index, 1 - (position - index)],
              [index + 1, position - index],
            ]
          : [[index, 1]];
        taps = taps
          .filter(([, weight]) => weight !== 0)
          .map(([each, weight]) => [wrap(each, side, sampler.address), weight]);
      }
      corners = corners.flatMap(({ at, weight }) =>
        taps.map(([index, share]) => ({ at: [...at, index], weight: weight * share })),
      );
    });
    const weighted = corners.map(({ at, weight }) => this.read(memory, at, asFloats).map((value) => value * weight));
    return weighted.reduce((sum, texel) => sum.map((value, channel) => value + texel[channel]));
  }

  private offsetOf([x, y = 0, z = 0]: readonly number[]): number {
    return ((z * this.size[1] + y) * this.size[0] + x) * this.texelBytes;
  }
}

function wrap(index: number, side: number, address: Sampler['address']): number {
  const modulo = (period: number): number => ((index % period) + period) % period;
  if (address === 'clamp') return Math.max(0, Math.min(side - 1, index));
  if (address === 'mirror') return Math.min(modulo(2 * side), 2 * side - 1 - modulo(2 * side));
  return address === 'repeat' ? modulo(side) : index;
}
