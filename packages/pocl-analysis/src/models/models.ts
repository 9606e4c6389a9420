/** The work-item models of this package. The first with an answer gives it, so the most general come last. */
import type { WorkItemModel } from '@gpuir/ir-analysis';
import { airModel } from './air.js';
import { amdgpuModel } from './amdgpu.js';
import { cLibraryModel } from './c-library.js';
import { clangHlslModel } from './clang-hlsl.js';
import { igcModel } from './igc.js';
import { nvptxModel } from './nvptx.js';
import { openclModel } from './opencl.js';
import { poclModel } from './pocl.js';
import { spirvModel } from './spirv.js';

export const models: readonly WorkItemModel[] = [
  poclModel,
  spirvModel,
  amdgpuModel,
  nvptxModel,
  airModel,
  clangHlslModel,
  igcModel,
  openclModel,
  cLibraryModel,
];
