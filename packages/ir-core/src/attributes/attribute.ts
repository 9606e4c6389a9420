/** One attribute, with its argument as a value. */
import type { Type } from '../types/type.js';

/** What a function may do to some memory. The index in this list is the access's two bits. */
export const MEMORY_ACCESSES = ['none', 'read', 'write', 'readwrite'] as const;

/** What a function may do to some memory. */
export type MemoryAccess = (typeof MEMORY_ACCESSES)[number];

/** In the order in which LLVM prints them. */
export const MEMORY_LOCATIONS = ['argmem', 'inaccessiblemem', 'errnomem', 'target_mem0', 'target_mem1'] as const;

/** The memory that `memory(...)` can speak of apart from the rest. */
export type MemoryLocation = (typeof MEMORY_LOCATIONS)[number];

/** The bits of `nofpclass` and of `llvm.is.fpclass`, by name. A name comes before those of its parts. */
// prettier-ignore
export const FLOAT_CLASSES = {
  all: 0x3ff, nan: 0x3, snan: 0x1, qnan: 0x2, inf: 0x204, ninf: 0x4, pinf: 0x200, zero: 0x60, nzero: 0x20,
  pzero: 0x40, sub: 0x90, nsub: 0x10, psub: 0x80, norm: 0x108, nnorm: 0x8, pnorm: 0x100,
} as const;

/** The bits of `captures`, by name. A name comes before those of its parts. */
export const CAPTURE_COMPONENTS = {
  address: 0x3,
  address_is_null: 0x1,
  provenance: 0xc,
  read_provenance: 0x4,
} as const;

/** The index in this list is the kind's bit. */
export const ALLOCATION_KINDS = ['alloc', 'realloc', 'free', 'uninitialized', 'zeroed', 'aligned'] as const;

/** The index in this list is the kind's two bits. */
export const DENORMAL_KINDS = ['ieee', 'preservesign', 'positivezero', 'dynamic'] as const;

/** What becomes of subnormal results and operands. */
export interface DenormalMode {
  readonly output: (typeof DENORMAL_KINDS)[number];
  readonly input: (typeof DENORMAL_KINDS)[number];
}

/** The signed numbers from `start` up to but not including `end`. In `range` they may wrap round. */
export interface Interval {
  readonly start: bigint;
  readonly end: bigint;
}

/** The attributes whose argument has a shape of its own. Each has its name as its form. */
export interface AttributeArguments {
  /** `memory(read, argmem: write)`. A location that is not listed has the access of `other`. */
  memory: {
    readonly other: MemoryAccess;
    readonly locations: Readonly<Partial<Record<MemoryLocation, MemoryAccess>>>;
  };
  /** `range(i32 0, 64)` */
  range: Interval & { readonly bits: number };
  /** `initializes((0, 4), (8, 12))`, in bytes */
  initializes: { readonly intervals: readonly Interval[] };
  /** `captures(address, ret: provenance)`: the `CAPTURE_COMPONENTS` that escape by the result, and in other ways. */
  captures: { readonly result: number; readonly other: number };
  /** `nofpclass(nan inf)`: the `FLOAT_CLASSES` that are ruled out. */
  nofpclass: { readonly classes: number };
  /** `allocsize(0,1)`: the indices of the parameters that give an element's size and their number. */
  allocsize: { readonly size: number; readonly count: number | undefined };
  /** `allockind("alloc,zeroed")` */
  allockind: { readonly kinds: readonly (typeof ALLOCATION_KINDS)[number][] };
  /** `vscale_range(1,16)`. A `most` of 0 is no bound. */
  vscale_range: { readonly least: number; readonly most: number };
  /** `uwtable(sync)`. The default, `async`, is the flag `uwtable`. */
  uwtable: { readonly kind: 'sync' };
  /** `denormal_fpenv(dynamic, float: preservesign)`: the mode of `float`, and that of every other type. */
  denormal_fpenv: { readonly float: DenormalMode; readonly other: DenormalMode };
}

/** The attribute with this name and a shape of its own, as in `AttributeOf<'range'>`. */
export type AttributeOf<N extends keyof AttributeArguments> = N extends keyof AttributeArguments
  ? { readonly form: N; readonly name: N } & AttributeArguments[N]
  : never;

/** An attribute of a function, a call, a parameter or a result. Narrow it by `form`. */
export type Attribute =
  /** `nounwind` */
  | { readonly form: 'flag'; readonly name: string }
  /** `align 8`, `dereferenceable(16)` */
  | { readonly form: 'integer'; readonly name: string; readonly value: bigint }
  /** `byval(%struct.s)` */
  | { readonly form: 'type'; readonly name: string; readonly type: Type }
  /** `"target-cpu"="gfx900"`. The value of `"key"` alone is ''. */
  | { readonly form: 'string'; readonly name: string; readonly value: string }
  /** An attribute that gpuir does not know, with the text between the commas of its argument. */
  | { readonly form: 'list'; readonly name: string; readonly items: readonly string[] }
  | AttributeOf<keyof AttributeArguments>;
