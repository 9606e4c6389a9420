/** The plugins that the page offers. */
import dxil from '@gpuir/dxil-target';
import genx from '@gpuir/genx-target';
import transforms from '@gpuir/ir-transforms';
import pocl from '@gpuir/pocl-analysis';
import { createRegistry } from '@gpuir/toolkit';

export const plugins = [transforms, dxil, genx, pocl];
export const registry = createRegistry(plugins);
