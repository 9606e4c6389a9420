/** Reading and writing bitcode and containers. */
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '../../cache.mjs';
import { amdhsaLibrary } from '../../llvm/libclc.mjs';
import { output } from '../../process.mjs';
import { gpuirBin, root } from '../../workspace.mjs';
import { cppWithDebugInfo } from '../inputs/cpp-debug-info.mjs';

const gpuirOpt = [process.execPath, gpuirBin, 'opt'];
const shaderCount = 1000;

async function cppBitcode() {
  const text = await cppWithDebugInfo();
  return cached('bench/containers.bc', [text], (path) => output(['llvm-as-22', text, '-o', path]));
}

/** Copies of the unoptimized shaders of the tests, which the passes do change: as containers, and their bare bitcode. */
function shaderFolders() {
  const samples = join(root, 'packages/ir-bitcode/test/shaders');
  const paths = readdirSync(samples)
    .filter((name) => name.includes('.Od.'))
    .map((name) => join(samples, name));
  return cached('bench/shaders', [shaderCount, paths.map((path) => statSync(path).size)], (folder) => {
    for (const name of ['containers', 'bitcode']) mkdirSync(join(folder, name), { recursive: true });
    for (let i = 0; i < shaderCount; i++) {
      const path = paths[i % paths.length];
      const bytes = readFileSync(path);
      copyFileSync(path, join(folder, 'containers', `${i}.dxil`));
      // The program is the last part.
      writeFileSync(
        join(folder, 'bitcode', `${i}.bc`),
        bytes.subarray(bytes.lastIndexOf('BC\xc0\xde', undefined, 'latin1')),
      );
    }
  });
}

/** LLVM 14 still reads DXIL's bitcode, but knows nothing of its triple or of containers, so it has less to do. */
function cleanUpShaders(folder, scratch) {
  const theirs = join(scratch, 'theirs');
  const passes = '-passes=instsimplify,simplifycfg,dce';
  mkdirSync(theirs, { recursive: true });
  return [
    [...gpuirOpt, passes, '--emit=container', join(folder, 'containers'), '--out-dir', join(scratch, 'ours')],
    [
      'sh',
      '-c',
      `cd "$1" && ls | xargs -P2 -I{} opt-14 -mtriple=x86_64 ${passes} {} -o "$2/{}"`,
      'sh',
      join(folder, 'bitcode'),
      theirs,
    ],
  ];
}

export const comparisons = [
  {
    name: 'libclc, bitcode to bitcode',
    input: () => amdhsaLibrary,
    commands: (input, scratch) => [
      [...gpuirOpt, input, '-o', join(scratch, 'ours.bc')],
      ['opt-22', input, '-o', join(scratch, 'theirs.bc')],
    ],
    time: 1,
    memory: 1,
  },
  {
    name: 'C++ with -g, bitcode to text',
    input: cppBitcode,
    commands: (input, scratch) => [
      [...gpuirOpt, '-S', input, '-o', join(scratch, 'ours.ll')],
      ['llvm-dis-22', input, '-o', join(scratch, 'theirs.ll')],
    ],
    time: 1.5,
    memory: 1,
  },
  { name: '1,000 shaders, container to container', input: shaderFolders, commands: cleanUpShaders, peer: 'opt-14' },
];
