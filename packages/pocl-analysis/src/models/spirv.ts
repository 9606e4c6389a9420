/** The SPIR-V friendly IR of the Khronos translator and of SYCL compilers. */
import { type WorkItemModel, type WorkItemOperation, type WorkItemQuery } from '@gpuir/ir-analysis';
import type { CallSite } from '@gpuir/ir-core';
import { identifierOf } from './mangled-names.js';
import { libraryOperation } from './opencl-library.js';
import { ATOMIC, PER_WORK_ITEM, PURE, varying } from './rows.js';
import { GROUP_INSTRUCTIONS } from './spirv-groups.js';

/** Without `__spirv_` and `BuiltIn`. Each may be a function or a variable, and may end in `_x`, `_y` or `_z`. */
const BUILT_INS = new Map<string, WorkItemQuery>([
  ['LocalInvocationId', 'local-id'],
  ['GlobalInvocationId', 'global-id'],
  ['WorkgroupId', 'group-id'],
  ['WorkgroupSize', 'local-size'],
  ['EnqueuedWorkgroupSize', 'local-size'],
  ['NumWorkgroups', 'group-count'],
  ['GlobalSize', 'global-size'],
  ['GlobalOffset', 'global-offset'],
  ['WorkDim', 'work-dimensions'],
  ['LocalInvocationIndex', 'local-linear-id'],
  ['GlobalLinearId', 'global-linear-id'],
  ['SubgroupLocalInvocationId', 'subgroup-local-id'],
  ['SubgroupId', 'subgroup-id'],
  ['SubgroupSize', 'subgroup-size'],
  ['SubgroupMaxSize', 'max-subgroup-size'],
  ['NumSubgroups', 'subgroup-count'],
  ['NumEnqueuedSubgroups', 'subgroup-count'],
]);

// prettier-ignore
const PURE_INSTRUCTIONS = new Set([
  'All', 'Any', 'BitCount', 'BitFieldInsert', 'BitFieldSExtract', 'BitFieldUExtract', 'BitReverse', 'ConvertBF16ToFINTEL',
  'ConvertFToBF16INTEL', 'ConvertFToS', 'ConvertFToU', 'ConvertSToF', 'ConvertUToF', 'Dot', 'FConvert', 'FMod',
  'ImageQueryFormat', 'ImageQueryLevels', 'ImageQueryOrder', 'ImageQuerySamples', 'ImageQuerySize', 'ImageQuerySizeLod',
  'ImageRead', 'ImageSampleExplicitLod', 'ImageWrite', 'IsFinite', 'IsInf', 'IsNan', 'IsNormal', 'LessOrGreater',
  'Ordered', 'SConvert', 'SDot', 'SMod', 'SUDot', 'SampledImage', 'SatConvertSToU', 'SatConvertUToS', 'SignBitSet',
  'SpecConstant', 'SpecConstantComposite', 'UConvert', 'UDot', 'Unordered', 'VectorTimesScalar',
]);

const PREFIX = /^__spirv_(BuiltIn)?/;

function queryNamed(name: string, call?: CallSite): WorkItemOperation | undefined {
  const [stem, letter] = name.split('_');
  const query = BUILT_INS.get(stem);
  return query && { kind: 'query', query, dimension: letter ? 'xyz'.indexOf(letter) : call?.arguments().at(0) };
}

function operationNamed(name: string, call: CallSite): WorkItemOperation | undefined {
  if (name.startsWith('ocl_')) {
    const builtIn = name.replace(/^ocl_([su]_|f(?=clamp|m(ax|in)_common))?|_common$|_R.*/g, '');
    return libraryOperation(builtIn, call) ?? PER_WORK_ITEM;
  }
  // What follows an underscore is a result type or a rounding mode.
  const [instruction] = name.split('_');
  if (/^Group|Barrier/.test(instruction)) return GROUP_INSTRUCTIONS.operationOf(instruction, call);
  if (instruction.startsWith('Atomic')) return ATOMIC;
  return queryNamed(name, call) ?? (PURE_INSTRUCTIONS.has(instruction) ? PURE : PER_WORK_ITEM);
}

export const spirvModel: WorkItemModel = {
  name: 'spirv',
  call(call, callee) {
    const name = identifierOf(callee.name) ?? callee.name;
    if (!PREFIX.test(name)) return undefined;
    const operation = operationNamed(name.replace(PREFIX, ''), call);
    return operation === PER_WORK_ITEM && !callee.isDeclaration ? undefined : operation;
  },
  // These are declared `constant`, so one that is not listed must be said to vary.
  variable: ({ name }) =>
    PREFIX.test(name) ? (queryNamed(name.replace(PREFIX, '')) ?? varying('is a built-in that may differ')) : undefined,
};
