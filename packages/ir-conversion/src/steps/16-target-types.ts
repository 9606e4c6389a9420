/** Target extension types. Those that stand for OpenCL's handles were pointers to opaque structs. */
import { opaqueStructIn } from '../pointers/pointee-types.js';
import type { ConversionStep } from '../step.js';

interface Handle {
  readonly name: string;
  readonly addressSpace: number;
}

const HANDLES: Readonly<Record<string, Handle | undefined>> = {
  'spirv.Sampler': { name: 'sampler', addressSpace: 2 },
  'spirv.Event': { name: 'event', addressSpace: 0 },
  'spirv.DeviceEvent': { name: 'clk_event', addressSpace: 0 },
  'spirv.Queue': { name: 'queue', addressSpace: 0 },
  'spirv.ReserveId': { name: 'reserve_id', addressSpace: 0 },
};

// Each by its number in SPIR-V.
const DIMENSIONS: Readonly<Record<number, string | undefined>> = { 0: '1d', 1: '2d', 2: '3d', 5: '1d_buffer' };
const ACCESSES = ['ro', 'wo', 'rw'];

function handleOf(name: string, integers: readonly number[]): Handle | undefined {
  const access = ACCESSES.at(integers.at(-1) ?? ACCESSES.length);
  if (name === 'spirv.Pipe' && access) return { name: `pipe_${access}`, addressSpace: 1 };
  if (name !== 'spirv.Image') return name.startsWith('spirv.') ? HANDLES[name] : undefined;
  // Vulkan's images have no access qualifier.
  if (integers.length !== 7 || !access) return undefined;
  const [dimension, depth, arrayed, multisampled] = integers;
  const parts = [DIMENSIONS[dimension], arrayed && 'array', multisampled && 'msaa', depth === 1 && 'depth', access];
  return parts[0] ? { name: `image${parts.filter(Boolean).join('_')}`, addressSpace: 1 } : undefined;
}

export const targetTypes: ConversionStep = {
  release: 16,
  typeDown(type, { target }) {
    const handle = type.kind === 'target' ? handleOf(type.name, type.integers) : undefined;
    if (handle === undefined) return undefined;
    const pointee = target.dialect.opaquePointers ? target.types.i8 : opaqueStructIn(target, `opencl.${handle.name}_t`);
    return target.types.pointer(pointee, handle.addressSpace);
  },
};
