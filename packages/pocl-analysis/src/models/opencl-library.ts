/** The built-in functions of OpenCL C and its extensions in which no other work-item takes part. */
import { type BuiltInRow, BuiltInTable, type WorkItemOperation } from '@gpuir/ir-analysis';
import type { CallSite } from '@gpuir/ir-core';
import { parameterCodesOf } from './mangled-names.js';
import { ATOMIC, CLOCK, PER_WORK_ITEM, pointerIndicesOf, PURE } from './rows.js';

/** The maths that C, OpenCL and the vendors' device libraries have under one name. */
// prettier-ignore
export const COMMON_MATHS = [
  'acos', 'acosh', 'asin', 'asinh', 'atan', 'atan2', 'atanh', 'cbrt', 'ceil', 'copysign', 'cos', 'cosh', 'cospi', 'erf',
  'erfc', 'exp', 'exp10', 'exp2', 'expm1', 'fabs', 'fdim', 'floor', 'fma', 'fmax', 'fmin', 'fmod', 'hypot', 'ilogb',
  'ldexp', 'lgamma', 'log', 'log10', 'log1p', 'log2', 'logb', 'nextafter', 'pow', 'remainder', 'rint', 'round', 'rsqrt',
  'sin', 'sinh', 'sinpi', 'sqrt', 'tan', 'tanh', 'tgamma', 'trunc',
];

// prettier-ignore
const APPROXIMATED = [
  'cos', 'divide', 'exp', 'exp10', 'exp2', 'log', 'log10', 'log2', 'powr', 'recip', 'rsqrt', 'sin', 'sqrt', 'tan',
];

// prettier-ignore
const COMPUTATIONS = [
  ...COMMON_MATHS,
  ...APPROXIMATED.flatMap((name) => [`half_${name}`, `native_${name}`]),
  'acospi', 'asinpi', 'atan2pi', 'atanpi', 'mad', 'maxmag', 'minmag', 'nan', 'pown', 'powr', 'rootn', 'tanpi',
  // Integers.
  'abs', 'abs_diff', 'add_sat', 'bit_reverse', 'clamp', 'clz', 'ctz', 'hadd', 'mad24', 'mad_hi', 'mad_sat', 'max', 'min',
  'mul24', 'mul_hi', 'popcount', 'rhadd', 'rotate', 'sub_sat', 'upsample',
  // Common and geometric functions.
  'cross', 'degrees', 'distance', 'dot', 'fast_distance', 'fast_length', 'fast_normalize', 'length', 'mix', 'normalize',
  'radians', 'sign', 'smoothstep', 'step',
  // Relations and vectors.
  'all', 'any', 'bitselect', 'isequal', 'isfinite', 'isgreater', 'isgreaterequal', 'isinf', 'isless', 'islessequal',
  'islessgreater', 'isnan', 'isnormal', 'isnotequal', 'isordered', 'isunordered', 'select', 'shuffle', 'shuffle2',
  'signbit', 'sub_group_ballot_bit_count', 'sub_group_ballot_bit_extract', 'sub_group_ballot_find_lsb',
  'sub_group_ballot_find_msb',
  // Enqueuing.
  'get_default_queue', 'is_valid_event', 'is_valid_reserve_id', 'ndrange_1D', 'ndrange_2D', 'ndrange_3D',
];

/** A program's own `rotate(int *)` may do anything with its pointer. The IR's types also show an ABI's pointers. */
const computes: BuiltInRow = (call) => (/[PR]/.test(parameterCodesOf(call.calledFunction!.name)) ? undefined : PURE);

const throughLastPointer =
  (access: 'reads' | 'writes'): BuiltInRow =>
  (call) => {
    const last = pointerIndicesOf(call).at(-1);
    return last === undefined ? undefined : { kind: 'pure', [access]: [last] };
  };

const FUNCTIONS = new BuiltInTable(
  [computes, COMPUTATIONS],
  [throughLastPointer('writes'), ['fract', 'frexp', 'lgamma_r', 'modf', 'remquo', 'sincos']],
  [PURE, ['prefetch', 'get_fence']],
  [PER_WORK_ITEM, ['create_user_event', 'release_event', 'retain_event', 'set_user_event_status', 'enqueue_marker']],
  [PER_WORK_ITEM, ['capture_event_profiling_info', 'sub_group_inverse_ballot']],
);

/** Families of functions, by how their names start. */
const FAMILIES = new BuiltInTable(
  [computes, ['convert_', 'intel_convert_', 'bitfield_', 'dot_', 'arm_dot', 'amd_']],
  [computes, ['read_image', 'write_image', 'get_image_']],
  [ATOMIC, ['atom_', 'atomic_']],
  [PER_WORK_ITEM, ['get_sub_group_', 'sub_group_ballot_', 'intel_get_']],
  { vload: throughLastPointer('reads'), vstore: throughLastPointer('writes'), clock_read_: CLOCK },
);

/** What a call of the built-in with this unmangled name does, if it is one of those. */
export function libraryOperation(identifier: string, call: CallSite): WorkItemOperation | undefined {
  return FUNCTIONS.operationOf(identifier, call) ?? FAMILIES.operationByPrefix(identifier, call);
}
