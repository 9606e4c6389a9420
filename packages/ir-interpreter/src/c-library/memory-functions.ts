/** The C functions that touch nothing but the program's own memory: the heap, and strings. */
import { copyBytes, fillBytes } from '../calls/block-operations.js';
import { undefinedBehavior } from '../machine/execution-error.js';
import type { Allocation } from '../memory/allocation.js';
import { type Backing, uniformBacking } from '../memory/contents.js';
import { type Lane, Pointer } from '../values/datum.js';
import type { LibraryCall, LibraryFunction } from './library-call.js';

/** A larger request fails, as it would on a real machine. */
const MAX_BLOCK = 2n ** 40n;

function allocate(
  { machine }: LibraryCall,
  size: bigint,
  alignment = 16n,
  backing: Backing = machine.uninitialized,
): Pointer | 0n {
  if (size > MAX_BLOCK || alignment === 0n || alignment > MAX_BLOCK) return 0n;
  const plan = {
    kind: 'heap',
    origin: 'heap',
    label: 'a heap block',
    size: Number(size),
    alignment: Number(alignment),
    backing,
  } as const;
  return new Pointer(machine.memory.allocate(plan), 0n);
}

function blockOf(call: LibraryCall): Allocation {
  const { allocation, offset } = call.pointer(0);
  if (allocation.state === 'freed') undefinedBehavior(`${allocation.label} is freed twice`);
  const isBlock = (allocation.kind === 'heap' || allocation.kind === 'buffer') && offset === 0n;
  return isBlock
    ? allocation
    : undefinedBehavior(`${call.outside.label} is given a pointer that malloc did not return`);
}

function free(call: LibraryCall): void {
  if (call.argument(0) !== 0n) call.machine.memory.free(blockOf(call), call.machine.uninitialized);
}

function reallocate(call: LibraryCall): Lane {
  const block = allocate(call, call.integer(1));
  if (block === 0n || call.argument(0) === 0n) return block;
  copyBytes(block, call.argument(0), BigInt(Math.min(blockOf(call).size, block.allocation.size)), false, call.thread);
  free(call);
  return block;
}

/** Only the sign of the result is defined. LLVM folds these calls to -1, 0 and 1. */
function compare(call: LibraryCall, limit: number, stopsAtZero: boolean): number {
  for (let offset = 0; offset < limit; offset++) {
    const [left, right] = [call.byte(0, offset), call.byte(1, offset)];
    if (left !== right || (stopsAtZero && left === 0)) return Math.sign(left - right);
  }
  return 0;
}

function find(call: LibraryCall, limit: number, stopsAtZero: boolean): Lane {
  const wanted = Number(call.integer(1) & 0xffn);
  for (let offset = 0; offset < limit; offset++) {
    const byte = call.byte(0, offset);
    if (byte === wanted) return call.pointer(0, offset);
    if (stopsAtZero && byte === 0) break;
  }
  return 0n;
}

/** For the functions that return their first argument. */
function inPlace(run: (call: LibraryCall) => void): LibraryFunction {
  return (call) => {
    run(call);
    return call.argument(0);
  };
}

const allocateFirst: LibraryFunction = (call) => allocate(call, call.integer(0));

/** Both ranges must be there whole, even if they differ early. */
const compareBytes: LibraryFunction = (call) => {
  const size = Number(call.integer(2));
  for (const index of size === 0 ? [] : [0, 1]) call.machine.memory.check(call.pointer(index), size, 1, 'load');
  return compare(call, size, false);
};

/** The `_Z` names are C++'s `new` and `delete`. */
export const MEMORY_FUNCTIONS: Readonly<Record<string, LibraryFunction>> = {
  malloc: allocateFirst,
  _Znwm: allocateFirst,
  _Znam: allocateFirst,
  calloc: (call) => allocate(call, call.integer(0) * call.integer(1), 16n, uniformBacking(0)),
  aligned_alloc: (call) => allocate(call, call.integer(1), call.integer(0)),
  realloc: reallocate,
  free,
  _ZdlPv: free,
  _ZdlPvm: free,
  _ZdaPv: free,
  _ZdaPvm: free,
  memcpy: inPlace((call) => copyBytes(call.argument(0), call.argument(1), call.integer(2), false, call.thread)),
  memmove: inPlace((call) => copyBytes(call.argument(0), call.argument(1), call.integer(2), true, call.thread)),
  memset: inPlace((call) => fillBytes(call.argument(0), call.integer(1) & 0xffn, call.integer(2), call.thread)),
  memcmp: compareBytes,
  bcmp: compareBytes,
  memchr: (call) => find(call, Number(call.integer(2)), false),
  strlen: (call) => call.string(0).length,
  strcmp: (call) => compare(call, Infinity, true),
  strncmp: (call) => compare(call, Number(call.integer(2)), true),
  strchr: (call) => find(call, Infinity, true),
  strcpy: inPlace((call) => call.write(0, `${call.string(1)}\0`)),
  strcat: inPlace((call) => call.write(0, `${call.string(1)}\0`, call.string(0).length)),
};
