/** One object in memory: a global, a stack slot, a block of the heap, or a buffer of input. */
import type { BasicBlock, IrFunction } from '@gpuir/ir-core';
import { type Backing, Contents } from './contents.js';

/** The part of a buffer that a run relied on, and how aligned it needed the buffer to be. */
export interface Extent {
  start: number;
  end: number;
  alignment: number;
  /** The offsets that it said were `inbounds`, whether or not it accessed them. */
  lowest: number;
  highest: number;
}

/** What is known of an allocation before it is made. */
export interface AllocationPlan {
  readonly kind: 'global' | 'stack' | 'heap' | 'buffer' | 'code';
  /** Tells the same allocation in two runs: what `Program.identityOf` makes of its global, its instruction, or its label. */
  readonly origin: unknown;
  /** How messages name it. */
  readonly label: string;
  readonly size: number;
  readonly alignment: number;
  readonly backing: Backing;
  readonly isConstant?: boolean;
  readonly addressSpace?: number;
}

export class Allocation {
  readonly kind: AllocationPlan['kind'];
  readonly origin: unknown;
  readonly label: string;
  readonly size: number;
  readonly alignment: number;
  readonly isConstant: boolean;
  /** Undefined where no address space is wrong for it. */
  readonly addressSpace: number | undefined;
  /** The lowest offset in bounds. A buffer may be entered in its middle. */
  start = 0;
  contents: Contents;
  /** A stack slot is `dormant` after `llvm.lifetime.end`. */
  state: 'live' | 'dormant' | 'freed' = 'live';
  /** Given when the program first looks at it. */
  address: bigint | undefined = undefined;
  /** For a buffer whose true size is unknown. It widens with each access, unless `isExtentFixed`. */
  extent: Extent | undefined = undefined;
  isExtentFixed = false;
  /** What a pointer to code stands for. */
  code: IrFunction | BasicBlock | undefined = undefined;

  constructor(
    plan: AllocationPlan,
    /** How many allocations were made before it. */
    readonly serial: number,
  ) {
    this.addressSpace = plan.addressSpace;
    this.kind = plan.kind;
    this.origin = plan.origin;
    this.label = plan.label;
    this.size = plan.size;
    this.alignment = plan.alignment;
    this.isConstant = plan.isConstant ?? false;
    this.contents = new Contents(plan.backing, plan.size);
  }
}
