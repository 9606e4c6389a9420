/**
 * The inliners, `sroa`, `early-cse` and the passes over globals, on unoptimised code with debug info: LLVM's verifier
 * keeps the result, csmith's programs keep their checksum, and about as few instructions are left as `opt-22` leaves.
 */
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../scratch.mjs';
import { compile, csmithModule, gpuir, isWhole, output, run } from './harness.mjs';

const programCount = isWhole ? 300 : 8;
const unoptimised = ['-g', '-O1', '-Xclang', '-disable-llvm-passes'];
const alone = ['inline', 'always-inline', 'sroa', 'early-cse', 'globaldce', 'internalize', 'extract<function=main>'];
const together = 'inline,sroa,early-cse,instsimplify,simplifycfg,dce,internalize,globaldce';
const withMadeUpLines = `strip-debug,debugify,${together},check-debugify`;
const cleanUp = 'sroa,early-cse,instsimplify,simplifycfg,dce';
const mostInstructions = 1.1;
/** Inlining can make a program fifteen times as long, and `lli` as slow to compile it. */
const [secondsBefore, secondsAfter] = [2, 60];

const sources = [
  ['kernels.cl', ['-target', 'spir64', '-cl-std=CL2.0']],
  ['kernels.cl', ['-target', 'amdgcn-amd-amdhsa', '-mcpu=gfx900', '-nogpulib', '-cl-std=CL2.0']],
  ['device.cu', ['-x', 'cuda', '--cuda-device-only', '--cuda-gpu-arch=sm_70', '-nocudainc', '-nocudalib']],
  ['exceptions.cpp', ['-target', 'x86_64-linux-gnu', '-std=c++17']],
  ['exceptions.cpp', ['-target', 'x86_64-pc-windows-msvc', '-std=c++17']],
];

/** `lli` verifies what it runs, and warns of debug info that it drops, so both show in what it prints. */
async function checksumOf(version, path, seconds) {
  const { stdout, stderr } = await run([
    'sh',
    '-c',
    `ulimit -t ${seconds} && exec lli-${version} -O0 -jit-kind=mcjit "$0"`,
    path,
  ]);
  return stdout + stderr;
}

function countInstructions(text) {
  return text.split('\n').filter((line) => /^ {2}[%a-z]/.test(line) && !line.includes('@llvm.dbg.')).length;
}

export default function declare(test) {
  const totals = { programs: 0, ours: 0, theirs: 0 };

  /** Writes the result of `pipeline` for each input, which all lie in `folder/inputs`, and returns where. */
  async function optimize(folder, pipeline) {
    await gpuir(['opt', `-passes=${pipeline}`, '-j1', '--out-dir', join(folder, 'outputs'), join(folder, 'inputs')]);
    return (file) => join(folder, 'outputs', file);
  }

  async function compareCounts(folder, files) {
    const resultOf = await optimize(folder, `always-inline,${cleanUp}`);
    let [ours, theirs] = [0, 0];
    for (const file of files) {
      const stdout = await output([
        'opt-22',
        '-S',
        `-passes=always-inline,function(${cleanUp})`,
        join(folder, 'inputs', file),
      ]);
      theirs += countInstructions(stdout);
      ours += countInstructions(readFileSync(resultOf(file), 'latin1'));
    }
    assert.ok(
      theirs > 0 && ours <= mostInstructions * theirs,
      `${ours} instructions are left, and ${theirs} by opt-22`,
    );
    totals.ours += ours;
    totals.theirs += theirs;
  }

  function newFolder() {
    const folder = scratchFolder('editing');
    mkdirSync(join(folder, 'inputs'));
    return folder;
  }

  for (const version of [14, 22]) {
    test(`csmith, clang ${version}`, async () => {
      const folder = newFolder();
      const checksums = new Map();
      for (let seed = 1000 * version; checksums.size < programCount / 2; seed++) {
        const path = await csmithModule(seed, version, unoptimised, ['--max-funcs', '4']);
        const checksum = await checksumOf(version, path, secondsBefore);
        // A few never end.
        if (checksum === '') continue;
        assert.match(checksum, /^checksum = \w+\n$/);
        checksums.set(`${seed}.ll`, checksum);
        const marked = readFileSync(path, 'latin1').replace(
          /^(define internal .*@(?:safe_\w+|func_\d*[02468])\(.*) (#\d+ )/gm,
          '$1 alwaysinline $2',
        );
        writeFileSync(join(folder, 'inputs', `${seed}.ll`), marked, 'latin1');
      }
      for (const pipeline of [...alone, together, withMadeUpLines]) {
        const resultOf = await optimize(folder, pipeline);
        for (const [file, checksum] of checksums)
          assert.equal(
            await checksumOf(version, resultOf(file), secondsAfter),
            checksum,
            `${pipeline} on ${resultOf(file)}`,
          );
      }
      // LLVM 22 makes the pointers of 14 opaque as it reads, and so loses instructions that we must keep.
      if (version === 22) await compareCounts(folder, checksums.keys());
      totals.programs += checksums.size;
      rmSync(folder, { recursive: true });
    });

    test(`kernels and exceptions, clang ${version}`, async () => {
      const folder = newFolder();
      const files = sources.map((_, index) => `${index}.ll`);
      for (const [index, [name, flags]] of sources.entries()) {
        const path = await compile(version, fileURLToPath(new URL(`sources/${name}`, import.meta.url)), [
          ...flags,
          ...unoptimised,
        ]);
        writeFileSync(join(folder, 'inputs', files[index]), readFileSync(path));
      }
      for (const pipeline of [together, withMadeUpLines]) {
        const resultOf = await optimize(folder, pipeline);
        for (const file of files) {
          const text = await output([`opt-${version}`, '-S', '-passes=verify', resultOf(file)]);
          assert.match(text, /!DILocation/, `LLVM dropped the debug info of ${resultOf(file)}`);
        }
      }
      if (version === 22) await compareCounts(folder, files);
      rmSync(folder, { recursive: true });
    });
  }
  return () => `${totals.programs} programs; ${totals.ours} instructions left, and ${totals.theirs} by opt-22`;
}
