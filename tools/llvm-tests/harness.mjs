/** What a suite imports. */
import { statSync } from 'node:fs';
import { libclcLibraries } from '../llvm/libclc.mjs';
import { output } from '../process.mjs';
import { gpuirBin } from '../workspace.mjs';

export { cached } from '../cache.mjs';
export { compile, optimizableO0 } from '../llvm/clang.mjs';
export { codeLines, requireSameIr } from '../llvm/compare-ir.mjs';
export { csmithModule, csmithSource } from '../llvm/csmith.mjs';
export { libclcText } from '../llvm/libclc.mjs';
export { output, run } from '../process.mjs';
export { clangBuilds } from './clang-builds.mjs';

/** The start of a command line that runs the built gpuir, for `run`. */
export const gpuirCommand = [process.execPath, gpuirBin];

/** What `gpuir ARGS` prints. Rejects unless it exits with 0. */
export function gpuir(args, options) {
  return output([...gpuirCommand, ...args], options);
}

/** Whether to run every case. By default the long suites take a sample, which keeps CI short. */
export const isWhole = process.argv.includes('--whole');

/** Every `step`th item, or with `--whole` all. */
export function sampled(items, step) {
  return items.filter((_, index) => isWhole || index % step === 0);
}

/** The smallest of libclc's libraries, or with `--whole` all. */
export function sampledLibraries() {
  const libraries = libclcLibraries().sort((a, b) => statSync(a).size - statSync(b).size);
  return sampled(libraries, libraries.length);
}
