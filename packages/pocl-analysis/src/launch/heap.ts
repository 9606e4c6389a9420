/** `malloc` and `new` in device code. Blocks are cut from one buffer and never reused, so they share its bounds. */
import type { LaunchContext } from '@gpuir/ir-analysis';
import type { BuiltIn } from './built-in.js';
import { withConstant } from './maths/integer-functions.js';

/** As CUDA's is by default. */
const HEAP_BYTES = 8 << 20;
const ALIGNMENT = 16;

const ALLOCATORS = new Set(['malloc', '_Znwm', '_Znam', '__ockl_dm_alloc']);

export const startHeap =
  (context: LaunchContext): BuiltIn =>
  ({ name, operands, type }, emit) => {
    if (!ALLOCATORS.has(name)) return undefined;
    const { i8, i64 } = emit.types;
    // The first block holds how much has been taken.
    const heap = emit.pointer(context.allocate('the heap', new Uint8Array(HEAP_BYTES)), emit.types.pointer(i8));
    const wanted = emit.intrinsic('umin', [emit.convert(operands[0][0], i64), emit.constant(i64, HEAP_BYTES)]);
    const bytes = withConstant(emit, 'and', withConstant(emit, 'add', wanted, ALIGNMENT), -ALIGNMENT);
    const start = withConstant(emit, 'add', emit.atomic('add', heap, bytes), ALIGNMENT);
    const fits = emit.compare('ule', emit.binary('add', start, bytes), emit.constant(i64, HEAP_BYTES));
    return emit.reinterpret([emit.select(fits, emit.offset(heap, start), emit.zero(heap.type)[0])], type);
  };
