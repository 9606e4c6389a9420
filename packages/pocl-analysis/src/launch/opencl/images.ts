/** OpenCL's images. An image is a pointer to its buffer, and a sampler is the bits that `sampler_t` is written with. */
import type {
  BoundBuffer,
  ElementType,
  HostMemory,
  HostPointer,
  HostValue,
  LaunchBuiltIns,
  LaunchContext,
  Sampler,
} from '@gpuir/ir-analysis';
import { type Argument, scalarTypeOf } from '@gpuir/ir-core';
import { LaunchError } from '@gpuir/ir-launch';
import { type BuiltIn, lookUp } from '../built-in.js';
import { Texels } from '../texels.js';
import type { OpenClCall } from './signature.js';

/** By bits 1 to 3. With `CLK_ADDRESS_NONE`, a coordinate must be inside. */
const ADDRESS_MODES: readonly Sampler['address'][] = ['border', 'clamp', 'border', 'repeat', 'mirror'];
const NORMALIZED = 1;
const NEAREST = 0x10;
const LINEAR = 0x20;

/** `CLK_R`, `CLK_RG`, `CLK_RGB` and `CLK_RGBA`, and the types as `get_image_channel_data_type` gives them. */
const CHANNEL_ORDERS = [0x10b0, 0x10b2, 0x10b4, 0x10b5];
const CHANNEL_TYPES: Readonly<Partial<Record<ElementType, number>>> = {
  ...{ i8: 0x10d7, i16: 0x10d8, i32: 0x10d9, u8: 0x10da, u16: 0x10db, u32: 0x10dc, f16: 0x10dd, f32: 0x10de },
};

const QUERIES: Readonly<Record<string, (image: Texels, axes: number) => number | readonly number[]>> = {
  width: ({ size }) => size[0],
  height: ({ size }) => size[1],
  depth: ({ size }) => size[2],
  dim: ({ size }) => [...size, 0],
  array_size: ({ size }, axes) => size[axes - 1],
  num_mip_levels: () => 1,
  channel_order: ({ channels }) => CHANNEL_ORDERS[channels - 1],
  channel_data_type: ({ buffer }) => CHANNEL_TYPES[buffer.type] ?? 0,
};

function samplerOf(bits: number): Sampler {
  return {
    filter: bits & LINEAR ? 'linear' : 'nearest',
    address: ADDRESS_MODES[(bits >> 1) & 7] ?? 'border',
    normalized: (bits & NORMALIZED) !== 0,
  };
}

function sourceTypeOf({ parent, index }: Argument): string {
  return parent.getMetadata('kernel_arg_base_type')?.getString(index) ?? '';
}

export class Images {
  private readonly known = new Map<BoundBuffer, Texels>();

  constructor(private readonly context: LaunchContext) {}

  readonly argument: LaunchBuiltIns['argument'] = (argument, given) => {
    const type = sourceTypeOf(argument);
    const name = `argument ${argument.index + 1}`;
    if (type === 'sampler_t') {
      const sampler = given ?? samplerOf(NEAREST | 2);
      if (!('filter' in sampler))
        throw new LaunchError(`${name} is a sampler, such as { "filter": "linear", "address": "clamp" }`);
      const normalized = sampler.normalized ?? (sampler.address === 'repeat' || sampler.address === 'mirror');
      const bits =
        Number(normalized) |
        (ADDRESS_MODES.lastIndexOf(sampler.address) << 1) |
        (sampler.filter === 'linear' ? LINEAR : NEAREST);
      return { allocation: 0, offset: bits };
    }
    if (!type.startsWith('image')) return undefined;
    if (given === undefined)
      return this.context.makeUpBuffer(name, { type: 'f32', channels: 4, size: [32, 32, 4] }).pointer;
    if ('size' in given && given.size === undefined && !/^image1d_(buffer_)?t/.test(type))
      throw new LaunchError(`${name} is an ${type}, so the buffer '${given.name}' needs a size`);
    return undefined;
  };

  readonly call: BuiltIn<OpenClCall> = ({ identifier, parameters, operands, type }, emit) => {
    const [, dimensions, isArray] = /^\d+ocl_image(\d)d_?(array)?/.exec(parameters) ?? [];
    if (dimensions === undefined) return undefined;
    const axes = Number(dimensions) + (isArray ? 1 : 0);
    const [[image], ...rest] = operands;
    const query = lookUp(QUERIES, identifier.replace(/^get_image_/, ''));
    if (query) return emit.perform((memory, at: HostPointer) => query(this.texelsAt(memory, at), axes), type, [image]);
    const [match, verb, suffix] = /^(read|write)_image(f|h|i|ui)$/.exec(identifier) ?? [];
    if (match === undefined) return undefined;
    const asFloats = suffix === 'f' || suffix === 'h';

    if (verb === 'write') {
      const write = (memory: HostMemory, at: HostPointer, ...numbers: number[]): void => {
        const [texels, place] = [this.texelsAt(memory, at), numbers.splice(0, axes).map((each) => each | 0)];
        if (texels.contains(place)) texels.write(memory, place, numbers, asFloats);
        else memory.report('out-of-bounds', `writes ${outside(place, texels)}`);
      };
      return emit.perform(write, type, [image, ...rest[0].slice(0, axes), ...rest.at(-1)!], {
        signed: suffix !== 'ui',
        writes: [image],
      });
    }
    const [sampler] = parameters.includes('ocl_sampler') ? rest.shift()! : [emit.constant(emit.types.i32, NEAREST)];
    const isExact = rest[0][0].type.kind === 'integer';
    const read = (
      memory: HostMemory,
      at: HostPointer,
      given: HostPointer | number,
      ...place: number[]
    ): HostValue | HostValue[] => {
      const [texels, bits] = [this.texelsAt(memory, at), typeof given === 'number' ? given : given.offset];
      const how = samplerOf(isExact ? bits & ~(LINEAR | NORMALIZED) : bits);
      if (isExact && (bits & 0xe) === 0 && !texels.contains(place))
        memory.report('out-of-bounds', `reads ${outside(place, texels)}`);
      const texel = texels.sample(memory, how, place, isArray !== undefined, asFloats);
      return scalarTypeOf(type) === type ? texel[0] : texel;
    };
    return emit.perform(read, type, [image, sampler, ...rest[0].slice(0, axes)], { signed: true });
  };

  private texelsAt(memory: HostMemory, { allocation }: HostPointer): Texels {
    const buffer = this.context.bufferAt(allocation);
    if (buffer === undefined) memory.report('undefined-behavior', 'uses an image that is not one of the launch');
    if (!this.known.has(buffer!)) this.known.set(buffer!, new Texels(buffer!));
    return this.known.get(buffer!)!;
  }
}

function outside(place: readonly number[], { buffer, size }: Texels): string {
  return `texel (${place.join(', ')}) of the image '${buffer.name}', whose size is ${size.slice(0, place.length).join('x')}`;
}
