/** What a suite imports. */
import { output } from '../process.mjs';
import { gpuirBin } from '../workspace.mjs';

export { cached } from '../cache.mjs';
export { compile, optimizableO0 } from '../llvm/clang.mjs';
export { codeLines, requireSameIr } from '../llvm/compare-ir.mjs';
export { csmithModule, csmithSource } from '../llvm/csmith.mjs';
export { libclcLibraries, libclcText } from '../llvm/libclc.mjs';
export { output, run } from '../process.mjs';
export { clangBuilds } from './clang-builds.mjs';

/** The start of a command line that runs the built gpuir, for `run`. */
export const gpuirCommand = [process.execPath, gpuirBin];

/** What `gpuir ARGS` prints. Rejects unless it exits with 0. */
export function gpuir(args, options) {
  return output([...gpuirCommand, ...args], options);
}
