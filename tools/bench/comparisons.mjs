/** The rows that set gpuir against LLVM's own tools on the same input. */
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { amdhsaLibrary, libclcText } from '../llvm/libclc.mjs';
import { gpuirBin } from '../workspace.mjs';
import { cppWithDebugInfo } from './inputs/cpp-debug-info.mjs';
import { linkedCsmith } from './inputs/linked-csmith.mjs';
import { kernelFolder, smallKernel } from './inputs/opencl-kernels.mjs';

const gpuirOpt = [process.execPath, gpuirBin, 'opt', '-S'];
const cleanUp = 'mem2reg,instsimplify,simplifycfg,dce';

const pipelines = (ours, theirs) => (input, scratch) => [
  [...gpuirOpt, `-passes=${ours}`, input, '-o', join(scratch, 'ours.ll')],
  ['opt-22', '-S', `-passes=${theirs}`, input, '-o', join(scratch, 'theirs.ll')],
];
const verify = pipelines('verify', 'verify');

const disassemble = (input, scratch) => [
  [...gpuirOpt, input, '-o', join(scratch, 'ours.ll')],
  ['llvm-dis-22', input, '-o', join(scratch, 'theirs.ll')],
];

function verifyFolder(folder, scratch) {
  const theirs = join(scratch, 'theirs');
  return [
    [...gpuirOpt, '-passes=verify', folder, '--out-dir', join(scratch, 'ours')],
    ['sh', '-c', 'cd "$1" && ls | xargs -P2 -I{} opt-22 -S -passes=verify {} -o "$2/{}"', 'sh', folder, theirs],
  ];
}

/** Replacing a file makes ext4 flush it, on both sides, so a second round would measure the disk. */
function emptyFolders(scratch) {
  for (const name of ['ours', 'theirs']) {
    rmSync(join(scratch, name), { recursive: true, force: true });
    mkdirSync(join(scratch, name));
  }
}

const libclc = () => libclcText(amdhsaLibrary);
const csmith = (megabytes) => () => linkedCsmith(megabytes);

/**
 * `commands(input, scratch)` gives our command and theirs. The targets `time` and `memory` are ratios of ours to
 * theirs, and `megabytes` is a limit on ours alone. Short rows are noisier, so they run `repeat` times as often.
 * `peer` names the other side, where that is not LLVM 22, and `prepare(scratch)` runs before each round.
 */
export const comparisons = [
  { name: 'csmith, 100 MB', input: csmith(100), commands: verify, time: 0.5, memory: 0.8 },
  { name: 'libclc, 50 MB', input: libclc, commands: verify, time: 0.5, memory: 0.8 },
  { name: 'libclc, 50 MB, hlsl-hca', input: libclc, commands: pipelines('hlsl-hca', 'verify'), time: 1.5, memory: 1.5 },
  { name: 'libclc, bitcode to text', input: () => amdhsaLibrary, commands: disassemble, time: 1.5 },
  { name: 'csmith, 20 MB', input: csmith(20), commands: verify, time: 0.8, memory: 1 },
  {
    name: 'csmith, 20 MB, clean-up passes',
    input: csmith(20),
    commands: pipelines(cleanUp, cleanUp),
    time: 1.2,
    memory: 1.2,
  },
  { name: 'C++ with -g, 20 MB', input: cppWithDebugInfo, commands: verify, time: 0.8, memory: 1 },
  { name: 'csmith, 2 MB', input: csmith(2), commands: verify, time: 2, repeat: 3 },
  { name: 'one kernel, 5 KB', input: smallKernel, commands: verify, time: 2.2, repeat: 5 },
  {
    name: '1,000 kernels, 5 to 50 KB',
    input: kernelFolder,
    commands: verifyFolder,
    prepare: emptyFolders,
    time: 0.1,
    megabytes: 300,
  },
];
