/** The extreme inputs that show whether cost is linear. A shape is `{ name, size, text(size) }`. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { controlFlowShapes } from './control-flow.mjs';
import { dataFlowShapes } from './data-flow.mjs';
import { targetShapes } from './target-work.mjs';

export { kernelShapes } from './kernels.mjs';

export const passShapes = [...dataFlowShapes, ...controlFlowShapes, ...targetShapes];

/** Writes a shape to `directory` at its full size and at a tenth of it, and returns the two paths. */
export function writeShape({ name, size, text }, directory) {
  const full = join(directory, `${name}.ll`);
  const tenth = join(directory, `${name}.tenth.ll`);
  writeFileSync(full, `${text(size)}\n`);
  writeFileSync(tenth, `${text(Math.floor(size / 10))}\n`);
  return { full, tenth };
}
