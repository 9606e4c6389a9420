/** The extension point through which a target says what its calls do. The folder and the interpreter share it. */
import type { CallSite, IrFunction } from '@gpuir/ir-core';
import { defineExtensionPoint, type ExtensionPoint } from '@gpuir/pass-registry';
import type { Scalar } from '../arithmetic/scalar.js';

/** What is known of one call. Whatever is left out is decided by the call's attributes. */
export interface CallMeaning {
  /**
   * `operands`: it reads and writes only through its pointer arguments. `hidden`: also memory that the module
   * cannot name, such as a shader's resources and outputs.
   */
  readonly memory?: 'none' | 'read' | 'operands' | 'hidden' | 'any';
  /** It may be erased when its result is unused. */
  readonly removable?: boolean;
  /** It may run where it did not run before. */
  readonly speculatable?: boolean;
  /** It depends on which lanes run it together, so it is never moved, merged or duplicated. */
  readonly convergent?: boolean;
  /** It is there to keep a branch alive. `compute` says what it gives at run time, but the folder leaves it. */
  readonly guard?: boolean;
  /**
   * One lane of the result, from the bits of that lane of every argument; for a struct, one number for each
   * field. A scalar argument of a vector call is repeated. Undefined declines.
   */
  compute?(operands: readonly bigint[], call: CallSite): Scalar | readonly Scalar[] | undefined;
  /** In place of `compute`, for a scalar result that depends on all the lanes of the arguments. */
  reduce?(operands: readonly (readonly bigint[])[], call: CallSite): Scalar | undefined;
  /** In place of `compute`, for a call that only copies lanes of its arguments, which may be pointers or undef. */
  readonly gather?: LaneGather;
}

/** Where a lane of a result comes from. Undefined if it is `undef`. */
export type LaneSource = readonly [argument: number, lane: number] | undefined;

/** How a call picks the lanes of its result. */
export interface LaneGather {
  /** The indices of the integer arguments that decide that. */
  readonly controls: readonly number[];
  /** From the signed lanes of each of those, the source of each lane of the result. Undefined is undefined behavior. */
  sourcesOf(controls: readonly (readonly number[])[], call: CallSite): readonly LaneSource[] | undefined;
}

/** One target's knowledge of calls. */
export interface CallModel {
  readonly name: string;
  /** Undefined for a call that is not this target's. It is asked about every direct call, so keep it cheap. */
  meaningOf(call: CallSite, callee: IrFunction): CallMeaning | undefined;
}

/** The call models of the loaded plugins. LLVM's own intrinsics need none. */
export const callModels: ExtensionPoint<CallModel> = defineExtensionPoint('ir-analysis/call-models');

export const NO_MODELS: readonly CallModel[] = [];
