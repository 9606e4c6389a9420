/**
 * What our verifier accepts, LLVM accepts: random edits through the public API either throw, or fail our verifier, or
 * give text that the `llvm-as` of the module's dialect takes.
 */
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { cacheDirectory } from '../cache.mjs';
import { scratchFolder } from '../scratch.mjs';
import { root } from '../workspace.mjs';
import { isWhole, run } from './harness.mjs';

const count = isWhole ? 5000 : 500;
const BATCH = 100;
const env = { ...process.env, LLVM_DISABLE_SYMBOLIZATION: '1' };

/** The generator is shared with the unit tests, and so is TypeScript. */
async function loadGenerator() {
  const outfile = join(scratchFolder('edits'), 'edits.mjs');
  const contents = "export * from './packages/ir-core/test/random-edits.ts'; export { sample } from 'fast-check';";
  const tsconfig = join(root, 'tsconfig.base.json');
  await build({ stdin: { contents, resolveDir: root }, bundle: true, format: 'esm', outfile, tsconfig });
  return import(outfile);
}

/** A module that LLVM refuses is left where it can be looked at. */
function keep(text) {
  const path = join(cacheDirectory, `refused-${createHash('md5').update(text).digest('hex').slice(0, 8)}.ll`);
  mkdirSync(cacheDirectory, { recursive: true });
  writeFileSync(path, text);
  return path;
}

export default async function declare(test) {
  const { acceptedText, editPlans, sample } = await loadGenerator();
  let [tried, accepted] = [0, 0];
  for (let seed = 1; seed <= count / BATCH; seed++) {
    test(`random edits, seed ${seed}`, async () => {
      const refusals = [];
      for (const plan of sample(editPlans, { seed, numRuns: BATCH })) {
        const input = acceptedText(plan);
        tried++;
        if (input === undefined) continue;
        accepted++;
        const { status, stderr } = await run([`llvm-as-${plan.dialect.oldest}`, '-disable-output'], { input, env });
        if (status !== 0) refusals.push(`${stderr.split('PLEASE submit')[0]}It is in ${keep(input)}`);
      }
      if (refusals.length > 0) throw new Error(refusals.join('\n'));
    });
  }
  return () => `${accepted} of ${tried} sequences had edits that our verifier accepts, and went to LLVM`;
}
