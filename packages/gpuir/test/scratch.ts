/** Runs the built command, as a user would, in a folder where nothing is installed. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../../', import.meta.url));
export const bin = process.env.GPUIR_BIN ?? join(root, 'packages/gpuir/dist/bin.cjs');

const made = [];
afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function scratch(files = {}) {
  const top = mkdtempSync(join(tmpdir(), 'gpuir-test-'));
  made.push(top);
  const [folder, tools] = [join(top, 'work'), join(top, 'bin')];
  // The search for a configuration stops at `.git`.
  for (const each of [folder, tools, join(top, '.git')]) mkdirSync(each);
  writeFileSync(join(tools, 'gpuir'), `#!/bin/sh\nexec "${process.execPath}" "${bin}" "$@"\n`, { mode: 0o755 });
  // Nx sets FORCE_COLOR, under which Node colours what a program logs.
  const plain = { GPUIR_DEBUG: '', GPUIR_UPDATE: '', FORCE_COLOR: undefined };
  const env = { ...process.env, ...plain, PATH: tools + delimiter + process.env.PATH };
  const spawn = (program, args, options) =>
    spawnSync(program, args, { cwd: folder, env, encoding: 'utf8', timeout: 100_000, ...options });
  const write = (name, content) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    folder,
    env,
    write,
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    list: (name = '.') =>
      readdirSync(join(folder, name), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => relative(join(folder, name), join(entry.parentPath, entry.name)))
        .sort(),
    /** `words` are split at spaces. */
    gpuir: (words, options = {}) => spawn(process.execPath, [bin, ...words.split(' ').filter(Boolean)], options),
    shell: (line) => spawn('sh', ['-c', line]),
  };
}

export const DEAD_ADD = 'define i32 @f(i32 %x) {\n  %dead = add i32 %x, 1\n  ret i32 %x\n}\n';
export const BROKEN = 'define i32 @f() {\n  ret i32 %missing\n}\n';

export const divergentKernel = (name) => `define spir_kernel void @${name}() {
entry:
  %id = call i64 @_Z12get_local_idj(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %wait, label %done
wait:
  call void @_Z7barrierj(i32 1)
  br label %done
done:
  ret void
}
declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
`;

/** A plugin file with one function pass, `probe`, whose body is given. */
export const probePlugin = (body) => `import { defineFunctionPass, definePlugin } from '@gpuir/pass-registry';
const probe = defineFunctionPass({ name: 'probe', description: 'A probe', run(fn, context) { ${body} } });
export default definePlugin({ name: 'probes', passes: [probe] });
`;
