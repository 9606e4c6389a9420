/**
 * `npm run build [-- FOLDER...]`: bundles each package into its `dist`, while a second thread writes the declarations.
 * Bundles never read each other, so the order does not matter.
 */
import { once } from 'node:events';
import { chmodSync, copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { rollup } from 'rollup';
import { bundleOptions } from '../../rollup.config.js';
import { publishedPackages, root } from '../workspace.mjs';

async function bundle(target) {
  const options = bundleOptions(target);
  const build = await rollup(options);
  const { output } = await build.write(options.output);
  await build.close();
  if (output.some(({ fileName }) => fileName === 'bin.js')) chmodSync(join(options.output.dir, 'bin.js'), 0o755);
  copyFileSync(join(root, 'LICENSE'), join(target.directory, 'LICENSE'));
}

function writeDeclarations(targets) {
  const workerData = targets.map(({ folder }) => folder);
  return once(new Worker(new URL('./declarations.mjs', import.meta.url), { workerData }), 'exit');
}

const named = process.argv.slice(2);
const targets = publishedPackages().filter(({ folder }) => named.length === 0 || named.includes(folder));
const unknown = named.filter((name) => !targets.some(({ folder }) => folder === name));
if (unknown.length > 0) {
  console.error(`error: nothing to build in packages/${unknown[0]}`);
  process.exit(2);
}

for (const { directory } of targets) rmSync(join(directory, 'dist'), { recursive: true, force: true });
const results = await Promise.allSettled([writeDeclarations(targets), ...targets.map(bundle)]);
const failures = results.filter(({ status }) => status === 'rejected');
for (const { reason } of failures) console.error(`error: ${reason.message}`);
if (failures.length > 0) process.exit(1);
// Standard error, because `npm pack --json` runs the build and owns standard output.
console.error(`Built ${targets.map(({ folder }) => folder).join(', ')}.`);
