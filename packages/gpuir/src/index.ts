/** One import for the toolkit, the IR, the means to edit it and to declare passes, and our four plugins. */
import dxilTarget from '@gpuir/dxil-target';
import genxTarget from '@gpuir/genx-target';
import irTransforms from '@gpuir/ir-transforms';
import type { Plugin } from '@gpuir/pass-registry';
import poclAnalysis from '@gpuir/pocl-analysis';

export * from '@gpuir/ir-core';
export * from '@gpuir/ir-editing';
export * from '@gpuir/pass-registry';
export * from '@gpuir/toolkit';
export type { Config } from '@gpuir/driver';

/** The clean-up, DXIL, GenX and PoCL plugins, for `createRegistry`. */
export const plugins: readonly Plugin[] = [irTransforms, dxilTarget, genxTarget, poclAnalysis];
