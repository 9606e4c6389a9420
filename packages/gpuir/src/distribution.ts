/** The packages that this one hands the driver. Import it only with `import()`: workers need it as a file of its own. */
import type { Distribution } from '@gpuir/driver';

export const url = import.meta.url;

export const plugins: Distribution['plugins'] = {
  '@gpuir/ir-transforms': () => import('@gpuir/ir-transforms'),
  '@gpuir/dxil-target': () => import('@gpuir/dxil-target'),
  '@gpuir/genx-target': () => import('@gpuir/genx-target'),
  '@gpuir/pocl-analysis': () => import('@gpuir/pocl-analysis'),
};

export const optional: Distribution['optional'] = {
  '@gpuir/ir-conversion': () => import('@gpuir/ir-conversion'),
  '@gpuir/ir-launch': () => import('@gpuir/ir-launch'),
  '@gpuir/ir-tools': () => import('@gpuir/ir-tools'),
};

export const libraries: Distribution['libraries'] = { gpuir: () => import('./index.js') };
