/** The rows that set gpuir against itself: a shape at its full size, and at a tenth of it. */
import { join } from 'node:path';
import { gpuirBin } from '../workspace.mjs';
import { kernelShapes, passShapes } from './shapes/shapes.mjs';

/** Ten times the input may take this many times as long. */
export const scalingTarget = 15;

const passes = [
  'verify',
  'hlsl-hca',
  'dxil-fix-array-init',
  'dxil-remove-dead-blocks',
  'GenXAggregatePseudoLowering',
  'dce',
  'instsimplify',
  'simplifycfg',
  'mem2reg',
];

const gpuir = [process.execPath, gpuirBin];

export const scalings = [
  ...passShapes.flatMap((shape) =>
    passes.map((pass) => ({
      name: `scaling: ${shape.name}, ${pass}`,
      shape,
      command: (input, scratch) => [...gpuir, 'opt', '-S', `-passes=${pass}`, input, '-o', join(scratch, 'ours.ll')],
    })),
  ),
  ...kernelShapes.map((shape) => ({
    name: `scaling: ${shape.name}, lint`,
    shape,
    command: (input) => [...gpuir, 'lint', input],
  })),
];
