/** What is particular to a target or to a fork of LLVM. The general steps know nothing of it. */
import type { Dialect } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import type { ConversionStep } from '../step.js';
import { targetLayouts } from './data-layouts.js';
import { leaveDxil } from './dxil.js';

/** How a fork differs from the release that it was made from. */
export interface Fork {
  /** Run before the first step, on a module that comes from the fork. */
  leave?(conversion: Conversion): void;
  /** Steps on the way to the fork, each run before the others of its release. */
  readonly steps?: readonly ConversionStep[];
  /** Run after the last step, on a module that goes to the fork. */
  enter?(conversion: Conversion): void;
}

export const FORKS: Readonly<Record<Dialect['family'], Fork>> = {
  llvm: {},
  dxil: { leave: leaveDxil },
  nvvm: {},
};

export const TARGET_STEPS: readonly ConversionStep[] = [...targetLayouts];
