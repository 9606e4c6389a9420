/** The built-ins of OpenCL C, as clang calls them for any triple. */
import type { LaunchBuiltIns, LaunchContext, MemoryKind } from '@gpuir/ir-analysis';
import { type BuiltIn, laneWise, lookUp } from '../built-in.js';
import { callFloatFunction } from '../maths/float-functions.js';
import { INTEGER_FUNCTIONS } from '../maths/integer-functions.js';
import { atomicFunction } from './atomics.js';
import { GROUP_FUNCTIONS } from './groups.js';
import { Images } from './images.js';
import { type OpenClCall, openClCallOf } from './signature.js';
import { accessVector, convertVector, VECTOR_FUNCTIONS } from './vectors.js';

const castTo =
  (kind: MemoryKind): BuiltIn =>
  ({ operands: [[pointer]], type }, emit) => [
    emit.select(emit.pointsInto(pointer, kind), emit.cast('addrspacecast', pointer, type), emit.zero(type)[0]),
  ];

/** What clang lowers some of the language to. */
const UNMANGLED: Readonly<Record<string, BuiltIn>> = {
  __translate_sampler_initializer: ({ operands: [[bits]], type }, emit) => [
    emit.offset(emit.zero(type)[0], emit.constantOf(bits) ?? bits),
  ],
  __to_global: castTo('global'),
  __to_local: castTo('group'),
  __to_private: castTo('private'),
};

const arithmetic: BuiltIn<OpenClCall> = (call, emit) => {
  const { identifier, isFloat, isSigned } = call;
  if (isFloat || identifier === 'nan') return callFloatFunction(identifier.replace(/^(native|half)_/, ''), call, emit);
  const compute = lookUp(INTEGER_FUNCTIONS, identifier);
  return compute && laneWise((_, operands, type) => compute(emit, operands, isSigned, type))(call, emit);
};

export function startOpenCl(context: LaunchContext): LaunchBuiltIns {
  const images = new Images(context);
  const families = [convertVector, accessVector, atomicFunction, images.call, arithmetic];
  return {
    argument: images.argument,
    call(given, emit) {
      const call = openClCallOf(given);
      if (call === undefined) return lookUp(UNMANGLED, given.name)?.(given, emit);
      const listed = lookUp(VECTOR_FUNCTIONS, call.identifier) ?? lookUp(GROUP_FUNCTIONS, call.identifier);
      if (listed !== undefined) return listed(call, emit);
      for (const family of families) {
        const result = family(call, emit);
        if (result !== undefined) return result;
      }
      return undefined;
    },
  };
}
