/** What is particular to a target or to a fork of LLVM. The general steps know nothing of it. */
import type { Dialect } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import type { ConversionStep } from '../step.js';
import { amdgpuSteps, refuseAmdgpuIntrinsics } from './amdgpu.js';
import { targetLayouts } from './data-layouts.js';
import { enterDxil, leaveDxil } from './dxil.js';
import { finishNvptxIntrinsics, nvptxSteps } from './nvptx/steps.js';
import { checkNvvmInput, enterNvvm, leaveNvvm } from './nvvm/nvvm.js';
import { spirLocations } from './spir.js';

/** How a fork differs from the release that it was made from. */
export interface Fork {
  /** Run before the first step, on a module that comes from the fork. */
  leave?(conversion: Conversion): void;
  /** Run before anything is copied, to refuse at once what can never go to the fork. */
  check?(conversion: Conversion): void;
  /** Run after the last step, on a module that goes to the fork. */
  enter?(conversion: Conversion): void;
}

export const FORKS: Readonly<Record<Dialect['family'], Fork>> = {
  llvm: {},
  dxil: { leave: leaveDxil, enter: enterDxil },
  nvvm: { leave: leaveNvvm, check: checkNvvmInput, enter: enterNvvm },
};

export const TARGET_STEPS: readonly ConversionStep[] = [...targetLayouts, ...nvptxSteps, ...amdgpuSteps, spirLocations];

/** Deals with the targets' intrinsics that the release lacks and that no step has replaced. */
export function finishTargetIntrinsics(conversion: Conversion): void {
  finishNvptxIntrinsics(conversion);
  refuseAmdgpuIntrinsics(conversion);
}
