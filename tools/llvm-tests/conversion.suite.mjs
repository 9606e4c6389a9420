/**
 * The other release's LLVM accepts what we convert, debug info and all, and runs it to the same checksum; and the
 * manual's way from clang to libNVVM works. libNVVM is tried where `LIBNVVM` names it.
 */
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { root } from '../workspace.mjs';
import {
  clangBuilds,
  csmithModule,
  gpuir,
  gpuirCommand,
  isWhole,
  output,
  run,
  sampled,
  sampledLibraries,
} from './harness.mjs';

/** About a tenth of csmith's programs never end, so this many seeds give 300 that do. */
const SEEDS = isWhole ? 340 : 4;

const convert = (path, version) =>
  gpuir(['opt', `--to=llvm${version}`, '--emit=bitcode', path], { encoding: 'buffer' });

/** LLVM only warns of debug info that it throws away. */
async function requireVerified(version, input) {
  const { status, stderr } = await run([`opt-${version}`, '-passes=verify', '-disable-output'], { input });
  const complaints = stderr.replace(/^.*failed to create target machine.*\n/m, '');
  if (status !== 0 || complaints !== '') throw new Error(`opt-${version}: ${stderr.slice(0, 500)}`);
}

/** The commands under the manual's heading, less the one that needs libNVVM if there is none. */
function howToCommands() {
  const page = readFileSync(join(root, 'docs/conversion.md'), 'utf8');
  const [, block] = /## From clang 22 to libNVVM\n.*?```sh\n(.*?)```/s.exec(page);
  const commands = block.replaceAll('\\\n', '').trim().split('\n');
  return commands.filter((command) => process.env.LIBNVVM !== undefined || !command.includes('$LIBNVVM'));
}

export default function declare(test) {
  for (const { name, version, bitcode } of sampled(clangBuilds, 7)) {
    for (const other of (isWhole ? [14, 16, 19, 22] : [14, 22]).filter((each) => each !== version)) {
      test(`${name} to ${other}`, async () => requireVerified(other, await convert(await bitcode(), other)));
    }
  }
  for (let seed = 1; seed <= SEEDS; seed++) {
    for (const [from, to] of [
      [22, 14],
      [14, 22],
    ]) {
      test(`csmith ${seed}, ${from} to ${to}`, async () => {
        const path = await csmithModule(seed, from, ['-w', seed % 2 ? '-O2' : '-O0', '-g'], ['--max-funcs', '4']);
        const before = await run([`lli-${from}`, path], { timeout: 5 });
        if (before.status !== 0) return;
        const after = await output([`lli-${to}`], { input: await convert(path, to) });
        if (after !== before.stdout) throw new Error(`${before.stdout.trim()} became ${after.trim()}`);
      });
    }
  }
  for (const library of sampledLibraries()) {
    test(`libclc ${basename(library)} to 14`, async () => requireVerified(14, await convert(library, 14)));
  }
  test('from clang 22 to libNVVM, as the manual has it', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'gpuir-conversion-'));
    try {
      cpSync(join(root, 'examples/nvvm'), join(folder, 'examples/nvvm'), { recursive: true });
      const script = ['gpuir() { "$node" "$bin" "$@"; }', 'node=$1 bin=$2', ...howToCommands()].join('\n');
      await output(['bash', '-e', '-c', script, 'bash', ...gpuirCommand], { cwd: folder });
      const result =
        process.env.LIBNVVM === undefined
          ? await gpuir(['opt', join(folder, 'sum.nvvm.bc')])
          : readFileSync(join(folder, 'sum.ptx'), 'utf8');
      if (!/\.entry sum\(|@sum, !"kernel", i32 1/.test(result)) throw new Error('the result has no kernel');
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
}
