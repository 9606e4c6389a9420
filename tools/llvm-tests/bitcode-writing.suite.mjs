/**
 * LLVM reads the bitcode that we write as the module that it was made from, whether that came as bitcode or as text.
 * `GPUIR_ALL=1` takes every build and every library, where by default a sample is taken.
 */
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { clangBuilds, gpuir, libclcLibraries, output, requireSameIr } from './harness.mjs';

const isWhole = process.env.GPUIR_ALL === '1';
const sampled = (items, step) => items.filter((_, index) => isWhole || index % step === 0);
const LARGEST_GROWTH = 1.1;

const disassemble = (version, input) => output([`llvm-dis-${version}`], { input, encoding: 'latin1' });
const write = (args, input) => gpuir(['opt', '--emit=bitcode', ...args], { input, encoding: 'buffer' });

export default function declare(test) {
  let [ours, theirs] = [0, 0];

  async function requireRewritten(version, path) {
    const original = readFileSync(path);
    const expected = await disassemble(version, original);
    const written = await write([path]);
    requireSameIr(expected, await disassemble(version, written), `LLVM ${version} reads another module`);
    if (written.length > LARGEST_GROWTH * original.length)
      throw new Error(`${original.length} bytes became ${written.length}`);
    ours += written.length;
    theirs += original.length;
    return expected;
  }

  // Seven shares no factor with the numbers of levels and of versions, so the sample has each of both.
  for (const { name, version, bitcode } of sampled(clangBuilds, 7)) {
    test(name, async () => {
      const text = Buffer.from(await requireRewritten(version, await bitcode()), 'latin1');
      const assembled = await output([`llvm-as-${version}`, '-o', '-'], { input: text, encoding: 'buffer' });
      const written = await write([`--from=llvm${version}`], text);
      requireSameIr(
        await disassemble(version, assembled),
        await disassemble(version, written),
        'its text was miswritten',
      );
    });
  }
  const libraries = libclcLibraries().sort((a, b) => statSync(a).size - statSync(b).size);
  for (const library of sampled(libraries, libraries.length)) {
    test(`libclc ${basename(library)}`, () => requireRewritten(22, library));
  }
  return () => `our files are ${(ours / theirs).toFixed(2)}x the size of LLVM's`;
}
