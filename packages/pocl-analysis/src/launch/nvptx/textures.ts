/** CUDA's texture and surface objects. A handle is the address of its buffer, whose offset says which sampler it has. */
import type { Emitter, HostMemory, HostPointer, LaunchContext, Register, Sampler } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { bitsOf } from '../built-in.js';
import { Texels } from '../texels.js';

const PLAIN: Sampler = { filter: 'nearest', address: 'clamp' };

/** The face of a cube that a direction points at, after the place on it. */
function cubePlace([x, y, z]: readonly number[]): number[] {
  const major = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  const [face, s, t] =
    major === Math.abs(x)
      ? [Number(x < 0), x < 0 ? z : -z, -y]
      : major === Math.abs(y)
        ? [2 + Number(y < 0), x, y < 0 ? -z : z]
        : [4 + Number(z < 0), z < 0 ? -x : x, -y];
  return [(s / major + 1) / 2, (t / major + 1) / 2, face];
}

/** How many coordinates each geometry takes. A layer comes first. */
export const COORDINATE_COUNTS: Readonly<Record<string, number>> = {
  '1d': 1,
  '2d': 2,
  '3d': 3,
  a1d: 2,
  a2d: 3,
  cube: 3,
  acube: 4,
};

export class Textures {
  constructor(private readonly context: LaunchContext) {}

  /** Four values of the type. A texture has one level of detail. */
  sample(emit: Emitter, geometry: string, type: Type, handle: Register, coordinates: readonly Register[]): Register[] {
    const isExact = coordinates.at(-1)!.type.kind === 'integer';
    const host = (memory: HostMemory, at: HostPointer, ...given: number[]): number[] => {
      const texels = this.texelsAt(memory, at);
      if (texels === undefined) return [0, 0, 0, 0];
      const layer = geometry.startsWith('a') ? given.shift() : undefined;
      const sampler = isExact
        ? ({ filter: 'nearest', address: 'border' } as const)
        : (this.context.samplerAt(at) ?? PLAIN);
      if (!geometry.endsWith('cube'))
        return texels.sample(
          memory,
          sampler,
          layer === undefined ? given : [...given, layer],
          layer !== undefined,
          type.kind === 'float',
        );
      const [s, t, face] = cubePlace(given);
      return texels.sample(
        memory,
        { ...sampler, normalized: true, address: 'clamp' },
        [s, t, 6 * (layer ?? 0) + face],
        true,
        type.kind === 'float',
      );
    };
    return emit.perform(host, emit.types.array(type, 4), [pointerOf(emit, handle), ...coordinates], { signed: true });
  }

  /** The address of `count` values of the type in a surface, whose x counts bytes, and whether they are inside it. */
  locate(
    emit: Emitter,
    geometry: string,
    type: Type,
    count: number,
    handle: Register,
    coordinates: readonly Register[],
    edge: string,
  ): Register[] {
    const bytes = (bitsOf({ type }) / 8) * count;
    const host = (memory: HostMemory, at: HostPointer, ...given: number[]): [HostPointer, boolean] => {
      const texels = this.texelsAt(memory, at);
      if (texels === undefined) return [at, false];
      if (geometry.startsWith('a')) given.push(given.shift()!);
      const rowBytes = texels.size[0] * texels.texelBytes;
      const limits = [rowBytes - bytes, texels.size[1] - 1, texels.size[2] - 1];
      const [x, y = 0, z = 0] = given.map((each, axis) => Math.max(0, Math.min(limits[axis], each)));
      const isInside = edge === 'clamp' || given.every((each, axis) => each === [x, y, z][axis]);
      if (!isInside && edge === 'trap')
        memory.report(
          'out-of-bounds',
          `touches (${given.join(', ')}), which is outside the surface '${texels.buffer.name}'`,
        );
      return [{ allocation: at.allocation, offset: (z * texels.size[1] + y) * rowBytes + x }, isInside];
    };
    const pointer = pointerOf(emit, handle);
    return emit.perform(host, emit.types.struct([pointer.type, emit.types.i1]), [pointer, ...coordinates], {
      signed: true,
    });
  }

  /** With made-up inputs a handle is an arbitrary number, and then there are no texels. */
  private texelsAt(memory: HostMemory, { allocation }: HostPointer): Texels | undefined {
    const buffer = this.context.bufferAt(allocation);
    if (buffer === undefined && !this.context.isMadeUp)
      memory.report('undefined-behavior', 'uses a texture or a surface that is not one of the launch');
    return buffer && new Texels(buffer);
  }
}

export function pointerOf(emit: Emitter, address: Register): Register {
  return address.type.kind === 'pointer' ? address : emit.reinterpret([address], emit.types.pointer(emit.types.i8))[0];
}
