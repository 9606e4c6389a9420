/** A folder of small, different modules, as a shader cache or a test suite holds. */
import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '../../cache.mjs';
import { toolVersion } from '../../llvm/version.mjs';
import { output } from '../../process.mjs';
import { openclKernel } from './opencl-source.mjs';

const kernelCount = 1000;
const smallest = 5000;
const largest = 50_000;
const batchSize = 50;
const flags = ['-target', 'spir64', '-cl-std=CL1.2', '-O2', '-w', '-S', '-emit-llvm'];

/** From 2 to 80 steps, evenly on a logarithmic scale: small kernels are the commoner ones. */
const sourceOf = (seed) => openclKernel(seed, Math.round(2 * 40 ** ((seed % 101) / 100)));

/** Compiles a batch of kernels in one clang process, and resolves to the names of their IR files. */
async function compileBatch(first, directory) {
  const names = Array.from({ length: batchSize }, (_, index) => `kernel${String(first + index).padStart(4, '0')}`);
  names.forEach((name, index) => writeFileSync(join(directory, `${name}.cl`), sourceOf(first + index)));
  await output(['clang-22', ...flags, ...names.map((name) => `${name}.cl`)], { cwd: directory });
  return names.map((name) => `${name}.ll`);
}

/** The path of a folder with 1,000 kernels of 5 to 50 KB. */
export async function kernelFolder() {
  const recipe = [await toolVersion('clang-22'), flags, kernelCount, smallest, largest, sourceOf(100)];
  return cached('bench/kernels', recipe, async (folder) => {
    const candidates = join(folder, 'candidates');
    mkdirSync(candidates, { recursive: true });
    let kept = 0;
    for (let first = 0; kept < kernelCount; first += 2 * batchSize) {
      const batches = await Promise.all([compileBatch(first, candidates), compileBatch(first + batchSize, candidates)]);
      for (const name of batches.flat()) {
        const { size } = statSync(join(candidates, name));
        if (size < smallest || size > largest || kept === kernelCount) continue;
        renameSync(join(candidates, name), join(folder, name));
        kept++;
      }
    }
    rmSync(candidates, { recursive: true });
  });
}

/** The path of the smallest of those kernels, which has about 5 KB. */
export async function smallKernel() {
  const folder = await kernelFolder();
  const paths = readdirSync(folder).map((name) => join(folder, name));
  return paths.reduce((best, path) => (statSync(path).size < statSync(best).size ? path : best));
}
