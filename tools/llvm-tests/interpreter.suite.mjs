/** `gpuir run` prints what `lli` prints, and `--validate` finds no fault in our passes on the same programs. */
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { compile, csmithModule, gpuirCommand, isWhole, optimizableO0, run } from './harness.mjs';

const lastSeed = isWhole ? 130 : 50;
/** These programs never end, or take more than five million steps. */
const longSeeds = [20, 22, 60, 66, 73, 81, 88, 112, 114, 118, 123, 124, 126];
/** These use a pointer to a field of a packed struct as if it were aligned, which only x86 forgives. */
const misalignedSeeds = [47, 49, 56, 57, 94];
const validatedSeeds = [2, 4, 5, 6, 8, 10];
const builds = [
  [22, ['-O0']],
  [14, ['-O1']],
  [22, ['-O2']],
  [14, ['-O0']],
];

async function requireSameRun(path, version, args = []) {
  const expected = await run([`lli-${version}`, path, ...args]);
  const actual = await run([...gpuirCommand, 'run', path, ...args]);
  assert.notEqual(expected.stdout, '', `lli printed nothing: ${expected.stderr}`);
  assert.deepEqual([actual.stderr, actual.stdout, actual.status], ['', expected.stdout, expected.status]);
}

export default function declare(test) {
  for (let seed = 1; seed <= lastSeed; seed++) {
    if (longSeeds.includes(seed)) continue;
    const [version, flags] = builds[seed % builds.length];
    test(`csmith seed ${seed}, clang ${version} ${flags}`, async () => {
      const path = await csmithModule(seed, version, flags);
      if (!misalignedSeeds.includes(seed)) return requireSameRun(path, version);
      const { status, stderr } = await run([...gpuirCommand, 'run', path]);
      assert.deepEqual([status, /is misaligned/.test(stderr)], [125, true], stderr);
    });
  }
  const library = fileURLToPath(new URL('./interpreter/library.c', import.meta.url));
  for (const [version, flags] of builds) {
    test(`the C library, clang ${version} ${flags}`, async () => {
      await requireSameRun(await compile(version, library, flags), version, ['flow']);
    });
  }
  for (const seed of validatedSeeds) {
    test(`validation of csmith seed ${seed}`, async () => {
      const passes = '-passes=hlsl-hca,mem2reg,instsimplify,simplifycfg,dxil-remove-dead-blocks,dce';
      const path = await csmithModule(seed, 22, optimizableO0);
      const { status, stderr } = await run([...gpuirCommand, 'opt', '--validate', '-disable-output', passes, path]);
      assert.equal(status, 0, stderr);
      assert.match(stderr, /validated [1-9]/);
    });
  }
}
