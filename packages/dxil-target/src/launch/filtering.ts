/** What a sampler does to a texture. Weights are exact, where a GPU keeps about eight bits of each. */
import type { HostMemory } from '@gpuir/ir-analysis';
import { sizeOfElement } from '@gpuir/ir-launch';
import type { AddressMode, SamplerState } from './samplers.js';
import { OUTSIDE, type Texture } from './texture.js';

type Vector = readonly number[];

/** The faces of a cube in their order: the directions of each one's centre, of its u and of its v. */
// prettier-ignore
const FACES: readonly (readonly [centre: Vector, u: Vector, v: Vector])[] = [
  [[1, 0, 0], [0, 0, -1], [0, -1, 0]], [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
  [[0, 1, 0], [1, 0, 0], [0, 0, 1]], [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
  [[0, 0, 1], [1, 0, 0], [0, -1, 0]], [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
];

/** The four texels of a gather, in the order of its result. */
// prettier-ignore
const GATHERED = [[0, 1], [1, 1], [1, 0], [0, 0]];

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const clamp = (x: number, least: number, most: number): number => (x > least ? Math.min(x, most) : least);

/** At an edge, z wins over y, and y over x. */
function faceOf(direction: Vector): number {
  const [x, y, z] = direction.map(Math.abs);
  const axis = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
  return 2 * axis + Number(direction[axis] < 0);
}

function project(direction: Vector, face: number): number[] {
  const [centre, ...axes] = FACES[face];
  return axes.map((axis) => (dot(direction, axis) / dot(direction, centre) + 1) / 2);
}

function wrap(index: number, side: number, mode: AddressMode): number {
  if (mode === 'border' || (index >= 0 && index < side)) return index;
  if (mode === 'clamp') return clamp(index, 0, side - 1);
  if (mode === 'mirror-once') return clamp(index < 0 ? -1 - index : index, 0, side - 1);
  const period = mode === 'repeat' ? side : 2 * side;
  const phase = ((index % period) + period) % period || 0;
  return phase < side ? phase : period - 1 - phase;
}

/** The level of detail at which one step of the steeper gradient crosses one texel. */
export function levelOfDetail({ shape, levels }: Texture, coordinates: Vector, gradients: readonly Vector[]): number {
  const lengths = gradients.map((gradient) => {
    let steps = gradient.slice(0, shape.axes);
    if (shape.isCube) {
      const face = faceOf(coordinates);
      const moved = gradient.map((step, axis) => coordinates[axis] + step);
      const from = project(coordinates, face);
      steps = project(moved, face).map((to, axis) => to - from[axis]);
    }
    return Math.hypot(...steps.map((step, axis) => step * levels[0].size[axis]));
  });
  return Math.log2(Math.max(...lengths));
}

/** A level of detail, within the sampler's limits and the texture's levels. */
export function clampLevel(texture: Texture, sampler: SamplerState, level: number): number {
  return clamp(clamp(level, sampler.minLevel, sampler.maxLevel), 0, texture.levels.length - 1);
}

/** One look at a texture. */
export class Lookup {
  /** From 0 to 1 along each axis. */
  private readonly position: Vector;
  private readonly layer: number;

  /** With a `reference`, each texel is replaced by the outcome of comparing with it. */
  constructor(
    private readonly memory: HostMemory,
    private readonly texture: Texture,
    private readonly sampler: SamplerState,
    coordinates: Vector,
    private readonly offsets: Vector,
    private readonly reference: number | undefined,
  ) {
    const { axes, isArray, isCube } = texture.shape;
    const faces = isCube ? 6 : 1;
    const face = isCube ? faceOf(coordinates) : 0;
    const given = isArray ? coordinates[isCube ? 3 : axes] : 0;
    const nearestEven = given % 1 === 0.5 ? 2 * Math.round(given / 2) : Math.round(given);
    this.layer = face + faces * (isArray ? clamp(nearestEven, 0, texture.levels[0].size[axes] / faces - 1) : 0);
    this.position = (isCube ? project(coordinates, face) : coordinates.slice(0, axes)).map((each) => each || 0);
  }

  /** The filtered colour at a level of detail. */
  sample(detail: number): number[] {
    const { isLinear, extreme, minLevel, maxLevel } = this.sampler;
    const interpolates = clamp(detail, minLevel, maxLevel) > 0 ? isLinear.min : isLinear.mag;
    const exact = clampLevel(this.texture, this.sampler, detail);
    const first = isLinear.mip ? Math.floor(exact) : Math.round(exact);
    const share = isLinear.mip ? exact - first : 0;
    let colour: number[] | undefined;
    for (let level = first; level <= first + Number(share > 0); level++) {
      const at = this.texelPosition(level, interpolates);
      for (let corner = 0; corner < (interpolates ? 1 << at.length : 1); corner++) {
        let weight = level === first ? 1 - share : share;
        const place = at.map((each, axis) => {
          const [step, fraction] = [(corner >> axis) & 1, each - Math.floor(each) || 0];
          if (interpolates) weight *= step === 1 ? fraction : 1 - fraction;
          return Math.floor(each) + step;
        });
        if (weight === 0) continue;
        const texel = this.read(this.locate(place, level)).map((value) => (extreme ? value : value * weight));
        colour = colour?.map((value, i) => (extreme ? extreme(value, texel[i]) : value + texel[i])) ?? texel;
      }
    }
    return colour!;
  }

  /** One channel of the four texels that a linear filter would blend. */
  gather(channel: number): number[] {
    return this.gathered().map((offset) => this.read(offset)[channel]);
  }

  /** All the bits of each of those texels. */
  gatherRaw(): bigint[] {
    const { buffer, texelBytes } = this.texture;
    return this.gathered().map((offset) => {
      let bits = 0n;
      for (let at = offset === OUTSIDE ? 0 : texelBytes; at-- > 0;)
        bits = (bits << 8n) | BigInt(this.memory.read('u8', buffer.pointer, offset + at));
      return bits;
    });
  }

  private gathered(): number[] {
    const [x, y] = this.texelPosition(0, true).map(Math.floor);
    return GATHERED.map(([right, down]) => this.locate([x + right, y + down], 0));
  }

  private texelPosition(level: number, interpolates: boolean): number[] {
    const { size } = this.texture.levels[level];
    return this.position.map(
      (each, axis) => Math.fround(each * size[axis]) + this.offsets[axis] - (interpolates ? 0.5 : 0),
    );
  }

  /** The offset of a texel, after the sampler has wrapped its place. */
  private locate(place: Vector, level: number): number {
    const { texture, layer } = this;
    const { size } = texture.levels[level];
    if (!texture.shape.isCube) {
      const [x, y = layer, z = place.length === 2 ? layer : 0] = place.map((index, axis) =>
        wrap(index, size[axis], this.sampler.address[axis]),
      );
      return texture.offsetOf(x, y, z, level);
    }
    // A texel beyond the edge of a face is on the next face, which the direction to its centre finds.
    const [centre, across, down] = FACES[layer % 6];
    const [u, v] = place.map((index) => (2 * index + 1) / size[0] - 1);
    const direction = centre.map((each, axis) => each + u * across[axis] + v * down[axis]);
    const face = faceOf(direction);
    const [x, y] = project(direction, face).map((each) => clamp(Math.floor(each * size[0]), 0, size[0] - 1));
    return texture.offsetOf(x, y, layer - (layer % 6) + face, level);
  }

  private read(offset: number): number[] {
    const { reference, sampler } = this;
    const { buffer, format } = this.texture;
    const texel = [0, 0, 0, 1];
    for (let channel = 0; channel < Math.min(format.channels, 4); channel++) {
      if (offset === OUTSIDE) {
        texel[channel] = sampler.border[channel];
      } else {
        const value = this.memory.read(format.stored, buffer.pointer, offset + channel * sizeOfElement(format.stored));
        texel[channel] = format.scale === undefined ? value : Math.max(Math.fround(value / format.scale), -1);
      }
    }
    return reference === undefined ? texel : texel.map((value) => Number(sampler.compare(reference, value)));
  }
}
