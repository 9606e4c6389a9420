/** Two versions of a program, and which parts of them belong together. */
import type { GlobalVariable, IrFunction } from '@gpuir/ir-core';
import type { CurrentProgram, Program } from '../machine/program.js';
import type { Conventions } from './conventions.js';
import type { SymbolState } from './exported-symbols.js';
import type { Outline } from './outline.js';

export interface Change {
  readonly before: Program;
  readonly after: CurrentProgram;
  /** The function that a function pass ran on. */
  readonly only: IrFunction | undefined;
  /**
   * Whether whoever made the change could know all that is done with a private global or function. Where that is
   * `unknown`, a difference that such knowledge would explain is neither a fault nor a success.
   */
  readonly seesModule: boolean | 'unknown';
  /** From one dialect to another, in which intrinsics and calling conventions may have other names. */
  readonly isConversion: boolean;
  /** What the old module exported, by name. */
  readonly exports: ReadonlyMap<string, SymbolState>;
  /** The old definitions that are gone or are not as they were. */
  readonly edited: readonly IrFunction[];
  /** The old variables that are still there, but start otherwise or are less aligned. */
  readonly changedVariables: readonly GlobalVariable[];
  /** Whether the list of constructors or of destructors is another. */
  readonly changesStartUp: boolean;
  /** The new form of an old function, and the reverse. */
  newFormOf(fn: IrFunction): IrFunction | undefined;
  oldFormOf(fn: IrFunction): IrFunction | undefined;
  /** Whether a variable of the new module was in the old one. */
  isOldVariable(variable: GlobalVariable): boolean;
  outlinesOf(old: IrFunction, now: IrFunction): readonly [before: Outline, after: Outline];
  /** Of an old definition, as it was. */
  conventionsOf(old: IrFunction): Conventions;
}

export const START_UP_LISTS: readonly string[] = ['llvm.global_ctors', 'llvm.global_dtors'];
