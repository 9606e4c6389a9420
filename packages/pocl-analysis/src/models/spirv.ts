/** The SPIR-V friendly IR of the Khronos translator and of SYCL compilers, and LLVM's own `llvm.spv.*`. */
import type { WorkItemModel, WorkItemOperation } from '@gpuir/ir-analysis';
import type { CallSite, Value } from '@gpuir/ir-core';
import {
  ATOMIC,
  BARRIER,
  GROUP_WIDE,
  identifierOf,
  lookUp,
  type NameTable,
  PURE,
  SUBGROUP_BARRIER,
  SUBGROUP_WIDE,
} from './name-tables.js';
import { libraryOperation } from './opencl-library.js';

/** Without `__spirv_` and `BuiltIn`. Each may be a function or a variable. */
const BUILT_INS: NameTable = [
  [/^LocalInvocationId(?:_([xyz]))?$/, 'local-id'],
  [/^GlobalInvocationId(?:_([xyz]))?$/, 'global-id'],
  [/^WorkgroupId(?:_([xyz]))?$/, 'group-id'],
  [/^(?:Enqueued)?WorkgroupSize(?:_([xyz]))?$/, 'local-size'],
  [/^NumWorkgroups(?:_([xyz]))?$/, 'group-count'],
  [/^GlobalSize(?:_([xyz]))?$/, 'global-size'],
  [/^GlobalOffset(?:_([xyz]))?$/, 'global-offset'],
  [/^WorkDim$/, 'work-dimensions'],
  [/^LocalInvocationIndex$/, 'local-linear-id'],
  [/^GlobalLinearId$/, 'global-linear-id'],
  [/^SubgroupLocalInvocationId$/, 'subgroup-local-id'],
  [/^SubgroupId$/, 'subgroup-id'],
  [/^SubgroupSize$/, 'subgroup-size'],
  [/^SubgroupMaxSize$/, 'max-subgroup-size'],
  [/^Num(?:Enqueued)?Subgroups$/, 'subgroup-count'],
];

const INSTRUCTIONS: NameTable = [
  [/^Atomic/, ATOMIC],
  [/^(Convert[FSU]To[FSU]|[FSU]Convert|SatConvert\w+|ImageQuery\w+|ImageRead|ImageSampleExplicitLod)(_|$)/, PURE],
  [/^(Dot|Any|All|Is(Nan|Inf|Finite|Normal)|SignBitSet|BitCount|BitReverse|SampledImage|MemoryBarrier)(_|$)/, PURE],
];

const INTRINSICS: NameTable = [
  [/^llvm\.spv\.thread\.id\.in\.group\b/, 'local-id'],
  [/^llvm\.spv\.flattened\.thread\.id\.in\.group\b/, 'local-linear-id'],
  [/^llvm\.spv\.thread\.id\b/, 'global-id'],
  [/^llvm\.spv\.group\.id\b/, 'group-id'],
  [/^llvm\.spv\.workgroup\.size\b/, 'local-size'],
  [/^llvm\.spv\.num\.workgroups\b/, 'group-count'],
  [/^llvm\.spv\.group\.memory\.barrier\.with\.group\.sync$/, BARRIER],
];

const SUBGROUP_SCOPE = 3n;
const INVOCATION_SCOPE = 4n;
const REDUCE = 0n;

function isNumber(value: Value | undefined, number: bigint): boolean {
  return value?.kind === 'int' && value.unsigned === number;
}

/** A scope that is not a constant may be the work-group's, but promises nothing about the result. */
function groupOperation(name: string, call: CallSite): WorkItemOperation | undefined {
  const [scope, operation] = call.arguments();
  if (isNumber(scope, INVOCATION_SCOPE)) return undefined;
  const inSubgroup = isNumber(scope, SUBGROUP_SCOPE);
  if (name === 'ControlBarrier') return inSubgroup ? SUBGROUP_BARRIER : BARRIER;
  const kind = /^Group(?:NonUniform)?(\w+)$/.exec(name)?.[1];
  if (kind === undefined || scope?.kind !== 'int') return undefined;
  if (kind === 'Broadcast' && inSubgroup) return { kind: 'collective', scope: 'subgroup', given: [2] };
  const isArithmetic = /^([IFSU](Add|Mul|Min|Max)|(Bitwise|Logical)(And|Or|Xor))(KHR)?$/.test(kind);
  const agrees = isArithmetic
    ? isNumber(operation, REDUCE)
    : /^(All|Any|AllEqual|Ballot|Broadcast(First)?)$/.test(kind);
  if (inSubgroup) return agrees ? SUBGROUP_WIDE : undefined;
  return agrees ? GROUP_WIDE : isArithmetic ? BARRIER : undefined;
}

function spirvOperation(name: string, call: CallSite): WorkItemOperation | undefined {
  if (name.startsWith('ocl_'))
    return libraryOperation(name.replace(/^ocl_([su]_|f(?=clamp))?|_common$|_R.*/g, ''), call);
  return lookUp(BUILT_INS, name) ?? lookUp(INSTRUCTIONS, name) ?? groupOperation(name, call);
}

const PREFIX = /^__spirv_(BuiltIn)?/;

export const spirvModel: WorkItemModel = {
  name: 'spirv',
  call(call, callee) {
    const name = identifierOf(callee.name) ?? callee.name;
    const operation = PREFIX.test(name) ? spirvOperation(name.replace(PREFIX, ''), call) : lookUp(INTRINSICS, name);
    return operation?.kind === 'query' && call.argumentCount > 0
      ? { ...operation, dimension: call.operand(0) }
      : operation;
  },
  // These are declared `constant`, so one that is not listed must be said to vary.
  variable: ({ name }) =>
    PREFIX.test(name)
      ? (lookUp(BUILT_INS, name.replace(PREFIX, '')) ?? { kind: 'varying', reason: 'is a built-in that may differ' })
      : undefined,
  // IGC adds ids to the arguments of a `spir_kernel`. They must vary even when the GenX plugin is not loaded.
  argument: ({ name }) => lookUp([[/^localId([XYZ])|^impl\.arg\.llvm\.genx\.local\.id/, 'local-id']], name),
};
