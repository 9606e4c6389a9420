/** Bitcode reads as the module that the matching llvm-dis prints: the same text, line for line, comments aside. */
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { clangBuilds, gpuir, libclcText, output, requireSameIr, sampled, sampledLibraries } from './harness.mjs';

const samples = fileURLToPath(new URL('../../packages/ir-bitcode/test/samples/', import.meta.url));
const latin1 = { encoding: 'latin1' };

/**
 * LLVM gives each intrinsic that it reads its standard function attributes, in place of those that the optimizer
 * had inferred. We keep what the file says. So those are left out, and other groups are compared by content.
 */
function withoutIntrinsicAttributes(text) {
  const definition = /^attributes (#\d+) = (.*)$/gm;
  const groups = new Map(Array.from(text.matchAll(definition), ([, id, items]) => [id, items]));
  return text
    .replace(definition, '')
    .replace(/^(declare .*@llvm\..*) #\d+/gm, '$1')
    .replace(/ (#\d+)\b/g, (whole, id) => (groups.has(id) ? ` ${groups.get(id)}` : whole));
}

export default function declare(test) {
  let exact = 0;

  async function requireSameModule(path, expected) {
    const printed = await gpuir(['opt', '-S', path], latin1);
    try {
      requireSameIr(expected, printed);
      exact++;
    } catch {
      requireSameIr(withoutIntrinsicAttributes(expected), withoutIntrinsicAttributes(printed), `${path} was misread`);
    }
  }

  const disassemble = (version, path) => output([`llvm-dis-${version}`, path, '-o', '-'], latin1);

  for (const build of sampled(clangBuilds, 3)) {
    test(build.name, async () => {
      const path = await build.bitcode();
      await requireSameModule(path, await disassemble(build.version, path));
    });
  }
  for (const library of sampledLibraries()) {
    test(`libclc ${basename(library)}`, async () => {
      await requireSameModule(library, readFileSync(await libclcText(library), 'latin1'));
    });
  }
  // The unit tests take these texts as what LLVM prints, without LLVM at hand.
  for (const name of readdirSync(samples).filter((each) => each.endsWith('.bc'))) {
    test(`sample ${name}`, async () => {
      const path = samples + name;
      const expected = readFileSync(path.replace(/bc$/, 'll'), 'latin1');
      requireSameIr(await disassemble(/llvm(\d+)/.exec(name)[1], path), expected, `${name} does not match its text`);
      await requireSameModule(path, expected);
    });
  }
  return () => `${exact} equal even in the attributes of intrinsics`;
}
