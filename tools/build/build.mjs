/**
 * `npm run build [-- FOLDER...]`: bundles each package into its `dist`, while a second thread writes the declarations.
 * Only the command's bundle reads other packages' builds, so it comes last.
 */
import { once } from 'node:events';
import { chmodSync, copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { rollup } from 'rollup';
import { bundleOptions } from '../../rollup.config.js';
import { publishedPackages, root } from '../workspace.mjs';
import { commandOptions } from './command-bundle.mjs';

async function write(options) {
  const build = await rollup(options);
  const { output } = await build.write(options.output);
  await build.close();
  for (const { fileName, code } of output) {
    if (code?.startsWith('#!')) chmodSync(join(options.output.dir, fileName), 0o755);
  }
}

async function bundleAll(targets) {
  await Promise.all(targets.map((target) => write(bundleOptions(target))));
  for (const { directory } of targets) copyFileSync(join(root, 'LICENSE'), join(directory, 'LICENSE'));
  const command = targets.find(({ folder }) => folder === 'gpuir');
  if (command) await Promise.all(commandOptions(command.directory).map(write));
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
const results = await Promise.allSettled([writeDeclarations(targets), bundleAll(targets)]);
const failures = results.filter(({ status }) => status === 'rejected');
for (const { reason } of failures) console.error(`error: ${reason.message}`);
if (failures.length > 0) process.exit(1);
// Standard error, because `npm pack --json` runs the build and owns standard output.
console.error(`Built ${targets.map(({ folder }) => folder).join(', ')}.`);
