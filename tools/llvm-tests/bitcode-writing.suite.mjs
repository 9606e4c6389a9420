/** LLVM reads the bitcode that we write as the module that it was made from, whether that came as bitcode or as text. */
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { clangBuilds, codeLines, gpuir, output, requireSameIr, sampled, sampledLibraries } from './harness.mjs';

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
      const text = await requireRewritten(version, await bitcode());
      const input = Buffer.from(text, 'latin1');
      const read = await disassemble(version, await write([`--from=llvm${version}`], input));
      // `llvm-as` changes some modules: it drops the fast-math flags of a phi that has metadata.
      if (codeLines(read).join('\n') === codeLines(text).join('\n')) return;
      const assembled = await output([`llvm-as-${version}`, '-o', '-'], { input, encoding: 'buffer' });
      requireSameIr(await disassemble(version, assembled), read, 'its text was miswritten');
    });
  }
  for (const library of sampledLibraries()) {
    test(`libclc ${basename(library)}`, () => requireRewritten(22, library));
  }
  return () => `our files are ${(ours / theirs).toFixed(2)}x the size of LLVM's`;
}
