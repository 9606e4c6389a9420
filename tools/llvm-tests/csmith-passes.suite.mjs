/** A random C program prints the same checksum under `lli` after each of our passes, and after all of them together. */
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../scratch.mjs';
import { csmithModule, gpuir, isWhole, optimizableO0, run } from './harness.mjs';

const programCount = isWhole ? 200 : 20;
/** One run of gpuir takes a whole batch, since it is slowest just after it starts. */
const batchSize = Math.min(programCount, 50);
const versions = [14, 22];

/** The second has lifetime markers, and the third has debug info. */
const builds = [optimizableO0, ['-O1', '-Xclang', '-disable-llvm-passes'], [...optimizableO0, '-g']];

const alone = [
  'dce',
  'instsimplify',
  'simplifycfg',
  'mem2reg',
  'hlsl-hca',
  'hlsl-hca<nested;merge>',
  'dxil-fix-array-init',
  'dxil-remove-dead-blocks',
  'GenXAggregatePseudoLowering',
];
/** The clean-up passes come both first and last, so that each pass also meets code in SSA form. */
const cleanUp = ['mem2reg', 'instsimplify', 'simplifycfg', 'dce'];
const together = [...cleanUp, ...alone.filter((pass) => !cleanUp.includes(pass)), ...cleanUp].join(',');

/** Seconds of processor time, so that a busy machine picks the same programs. Most that end at all take a tenth. */
const referenceLimit = 1;

/** MCJIT at -O0 starts four times as fast as the default. */
function interpret(version, path, seconds) {
  return run(['sh', '-c', `ulimit -t ${seconds} && exec lli-${version} -O0 -jit-kind=mcjit "$0"`, path]);
}

/** The first `batchSize` programs from `firstSeed` on that end, each with its checksum, copied into `folder`. */
async function programsFrom(firstSeed, version, folder) {
  const programs = [];
  for (let seed = firstSeed; programs.length < batchSize; seed++) {
    assert.ok(seed < firstSeed + 2 * batchSize, 'most programs do not end');
    const file = `seed${seed}.ll`;
    const path = await csmithModule(seed, version, builds[seed % builds.length]);
    const { status, signal, stdout, stderr } = await interpret(version, path, referenceLimit);
    if (signal === 'SIGXCPU' || signal === 'SIGKILL') continue;
    assert.ok(status === 0 && stdout.startsWith('checksum = '), `${path} does not run as it is: ${stderr}`);
    copyFileSync(path, join(folder, file));
    programs.push({ file, path, checksum: stdout });
  }
  return programs;
}

export default function declare(test) {
  const changed = new Map([...alone, together].map((pipeline) => [pipeline, 0]));
  let modules = 0;

  async function checkBatch(firstSeed, version) {
    const folder = scratchFolder('csmith');
    const inputs = join(folder, 'inputs');
    mkdirSync(inputs);
    const programs = await programsFrom(firstSeed, version, inputs);
    const optimize = (pipeline, name) =>
      gpuir(['opt', `-passes=${pipeline}`, '-j1', '--out-dir', join(folder, name), inputs]);
    const read = (name, file) => readFileSync(join(folder, name, file));

    await optimize('verify', 'unchanged');
    for (const pipeline of changed.keys()) {
      await optimize(pipeline, 'outputs');
      for (const { file, path, checksum } of programs) {
        if (read('outputs', file).equals(read('unchanged', file))) continue;
        changed.set(pipeline, changed.get(pipeline) + 1);
        const { stdout, stderr } = await interpret(version, join(folder, 'outputs', file), 20 * referenceLimit);
        assert.equal(stdout + stderr, checksum, `-passes='${pipeline}' on ${path}: ${(stdout + stderr).slice(0, 500)}`);
      }
    }
    modules += programs.length;
    rmSync(folder, { recursive: true });
  }

  for (let batch = 0; batch < programCount / batchSize; batch++) {
    // Twice as many seeds as programs leave room for those that never end.
    const firstSeed = 1 + 2 * batchSize * batch;
    for (const version of versions)
      test(`clang ${version}, from seed ${firstSeed}`, () => checkBatch(firstSeed, version));
  }
  return () => {
    const counts = [...changed].map(([pipeline, count]) => `${pipeline === together ? 'all' : pipeline} ${count}`);
    return `${modules} modules; changed, and so run again, by ${counts.join(', ')}`;
  };
}
