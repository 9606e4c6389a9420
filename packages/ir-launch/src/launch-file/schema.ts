/** The shape of a launch file. It is a stored format: a later release adds keys, and changes the meaning of none. */
import * as z from 'zod/mini';
import type { LaunchArgument } from '../launching/description.js';
import { ELEMENT_TYPE_NAMES } from '../numbers/element-types.js';

const say = <T extends z.ZodMiniType>(description: string, type: T): z.ZodMiniOptional<T> =>
  z.optional(type).check(z.describe(description));

const count = z.int().check(z.nonnegative());
const positive = z.int().check(z.positive());
const sizes = z.array(positive).check(z.minLength(1), z.maxLength(3));
const value = z.union([z.number(), z.string()], 'expected a number');
const elementType = z.enum(ELEMENT_TYPE_NAMES);
const values = z.array(
  z.union(
    [value, z.partialRecord(elementType, z.union([value, z.array(value)]))],
    'expected a number, or one such as { "u32": 7 }',
  ),
);

const sampler = z.strictObject({
  filter: z.enum(['nearest', 'linear']),
  address: z.enum(['clamp', 'repeat', 'mirror', 'border']),
  normalized: say('Whether coordinates run from 0 to 1', z.boolean()),
  compare: say(
    "For a comparison: how the shader's value must relate to a texel. By default, less-equal",
    z.enum(['never', 'less', 'equal', 'less-equal', 'greater', 'not-equal', 'greater-equal', 'always']),
  ),
});

const opaque = say('Whether a hit needs no judgement by the shader. By default it is opaque', z.boolean());
const geometry = z.union([
  z.strictObject({ triangles: z.string(), indices: z.optional(z.string()), opaque }),
  z.strictObject({ boxes: z.string(), opaque }),
]);
const instance = z.strictObject({
  geometries: z.array(geometry),
  transform: say('From its own space to the world: three rows of four', z.array(z.number()).check(z.length(12))),
  id: say('What InstanceID gives', count),
  mask: say('The rays that see it. By default, 255', count),
  contribution: say('What InstanceContributionToHitGroupIndex gives', count),
  flags: say('Its D3D12_RAYTRACING_INSTANCE_FLAGS', count),
});

const buffer = z.strictObject({
  type: say('The type of its values. A .npy file gives its own', elementType),
  data: say('Its values. One such as { "u32": 7 } or { "f32": [1, 2] } has a type of its own', values),
  count: say('How many values it has. With nothing else, it is uninitialized', count),
  fill: say('With count: every value', value),
  range: say('With count: the first value and the step', z.tuple([value, value])),
  random: say('With count: a seed. Floats are from 0 up to 1, and integers are any of their type', z.int()),
  file: say('A file of raw little-endian values, or a .npy file', z.string()),
  channels: say('For a typed buffer, a texture or an image: the values in a texel', positive.check(z.maximum(4))),
  size: say('For a texture or an image: its width, height and depth', sizes),
  expect: say(
    'What it must hold afterwards: a list, or the name of a file',
    z.union([z.string(), values], "expected a list or a file's name"),
  ),
  ulps: say('How many units in the last place a value may be off by', count),
  epsilon: say('How much a value may be off by', z.number().check(z.nonnegative())),
  save: say('Where to write it afterwards: raw bytes, or .npy', z.string()),
});

const argument: z.ZodMiniType<LaunchArgument> = z.union(
  [
    z.string(),
    z.number(),
    z.boolean(),
    z.null(),
    z.strictObject({ local: count }),
    sampler,
    z.extend(sampler, { texture: z.string() }),
    z.array(z.lazy(() => argument)),
  ],
  'expected a buffer\'s name, a number, { "local": BYTES }, a sampler or a list',
);

export const launchFile = z.strictObject({
  $schema: z.optional(z.string()),
  version: say('The version of this format', z.literal(1, 'this release reads version 1')),
  kernel: say('Its name in the IR or in the source. Not needed when the module has one', z.string()),
  groups: say('How many groups run, in one to three dimensions', sizes),
  groupSize: say('The work-items of a group. By default, what the module states', sizes),
  waveSize: say('Lanes in a wave, warp or sub-group. By default what the module asks for, else 32', positive),
  sharedMemory: say("Bytes of CUDA's extern __shared__", count),
  buffers: say('The buffers, by name', z.record(z.string(), buffer)),
  arguments: say("The kernel's arguments, in order", z.array(argument)),
  bindings: say(
    "For DXIL: the buffer's name, the sampler or the scene at each register",
    z.record(
      z.string(),
      z.union(
        [z.string(), sampler, z.strictObject({ instances: z.array(instance) })],
        'expected a buffer\'s name, a sampler such as { "filter": "linear", "address": "clamp" }, or a scene such as { "instances": [{ "geometries": [{ "triangles": NAME }] }] }',
      ),
    ),
  ),
  variables: say(
    'The buffers that stand in for variables of the module, by variable',
    z.record(z.string(), z.string()),
  ),
});

export type BufferEntry = z.infer<typeof buffer>;

/** The JSON schema of a launch file, for editors. */
export function launchFileSchema(): object {
  return { title: 'gpuir launch file', ...z.toJSONSchema(launchFile) };
}
