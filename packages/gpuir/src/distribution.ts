/** The packages that this one hands the driver. Import it only with `import()`: workers need it as a file of its own. */
import type { Distribution } from '@gpuir/driver';

export const url = import.meta.url;

const absent = (name: string) => (error: Error) => {
  process.stderr.write(
    `gpuir: warning: ${name} is not built: ${error.message.split('\n')[0]}\n`.slice(
      0,
      process.env.GPUIR_DEBUG ? 500 : 0,
    ),
  );
  return { default: { name, apiVersion: 1, passes: [], analyses: [], rules: [], extensions: [] } };
};

export const plugins: Distribution['plugins'] = {
  '@gpuir/ir-transforms': () => import('@gpuir/ir-transforms').catch(absent('ir-transforms')),
  '@gpuir/dxil-target': () => import('@gpuir/dxil-target').catch(absent('dxil-target')),
  '@gpuir/genx-target': () => import('@gpuir/genx-target').catch(absent('genx-target')),
  '@gpuir/pocl-analysis': () => import('@gpuir/pocl-analysis').catch(absent('pocl-analysis')),
};
