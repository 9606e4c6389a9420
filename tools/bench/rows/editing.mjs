/** The scaling of the inliners, `sroa`, `early-cse`, and the passes over globals and debug info. */
import { join } from 'node:path';
import { gpuirBin } from '../../workspace.mjs';
import { passShapes } from '../shapes/shapes.mjs';
import { wholeModuleShapes } from '../shapes/whole-module.mjs';

/** Each pipeline, with the shapes that give it work. */
const work = {
  inline: ['calls-in-one-block', 'calls-in-a-switch', 'call-chains'],
  'always-inline': ['calls-in-one-block', 'calls-in-a-switch'],
  sroa: ['wide-slot', 'chain-of-copies', 'many-uses', 'large-array'],
  'early-cse': ['instruction-chain', 'many-uses', 'wide-slot', 'calls-in-a-switch'],
  globaldce: ['call-chains'],
  internalize: ['call-chains'],
  'extract<function=main>': ['call-chains'],
  'debugify,check-debugify': ['instruction-chain', 'call-chains'],
  'debugify,dce,strip-debug': ['dead-chain', 'call-chains'],
};

const shapes = [...passShapes, ...wholeModuleShapes];

export const scalings = Object.entries(work).flatMap(([pipeline, names]) =>
  names.map((name) => ({
    name: `scaling: ${name}, ${pipeline}`,
    shape: shapes.find((shape) => shape.name === name),
    command: (input, scratch) => [
      process.execPath,
      gpuirBin,
      'opt',
      '-S',
      `-passes=${pipeline}`,
      input,
      '-o',
      join(scratch, 'ours.ll'),
    ],
  })),
);
