/** The functions of the C and C++ libraries that device code may call. None waits for another work-item. */
import { BuiltInTable, type WorkItemModel } from '@gpuir/ir-analysis';
import { COMMON_MATHS } from './opencl-library.js';
import { ABORT, ALLOCATION, CLOCK, PER_WORK_ITEM, PURE, writesThroughPointers } from './rows.js';

const MATHS = [
  ...COMMON_MATHS,
  'frexp',
  'modf',
  'remquo',
  'sincos',
  'nearbyint',
  'scalbn',
  'lround',
  'llround',
  'lrint',
];

const FUNCTIONS = new BuiltInTable(
  [writesThroughPointers, MATHS.flatMap((name) => [name, `${name}f`])],
  [PURE, ['abs', 'labs', 'llabs']],
  [
    ABORT,
    [
      'abort',
      '__assert_fail',
      '__assertfail',
      '__devicelib_assert_fail',
      '__cxa_pure_virtual',
      '__cxa_deleted_virtual',
    ],
  ],
  // The mangled names are those of `new` and `delete`.
  [ALLOCATION, ['malloc', 'calloc', 'realloc', 'aligned_alloc', '_Znwm', '_Znam', '_Znwj', '_Znaj']],
  [PER_WORK_ITEM, ['free', '_ZdlPv', '_ZdaPv', '_ZdlPvm', '_ZdaPvm', '_ZdlPvj', '_ZdaPvj']],
  [PER_WORK_ITEM, ['printf', 'vprintf', '_Z6printfPU3AS2Kcz', 'puts', 'putchar', '__printf_alloc', 'rand']],
  [PER_WORK_ITEM, ['memcpy', 'memmove', 'memset', 'memcmp', 'strlen', 'strcmp', 'strcpy']],
  { clock: CLOCK },
);

export const cLibraryModel: WorkItemModel = {
  name: 'c',
  call(call, { name, isDeclaration }) {
    const operation = FUNCTIONS.operationOf(name, call);
    // A body says more than "varies", unless it is an allocator's, whose result looks like any other shared pointer.
    return isDeclaration || operation === ABORT || operation === ALLOCATION ? operation : undefined;
  },
};
