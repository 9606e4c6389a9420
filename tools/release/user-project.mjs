/** A user's project in a scratch folder, and the jobs that any install of gpuir must be able to do there. */
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { run } from '../process.mjs';
import { scratchFolder } from '../scratch.mjs';
import { root } from '../workspace.mjs';
import { outsideEnvironment, shellIn } from './scratch-clone.mjs';

/** A new project that has run `npm install ARGS`. */
export async function projectWith(args, { env = outsideEnvironment, bin = 'node_modules/.bin/gpuir' } = {}) {
  const folder = scratchFolder('project');
  const shell = shellIn(folder, env);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }\n');
  await shell('npm', 'install', '--prefer-offline', ...args);
  return {
    folder,
    shell,
    gpuir: (...words) => shell(join(folder, bin), ...words),
    tryGpuir: (...words) => run([join(folder, bin), ...words], { cwd: folder, env }),
    /** Copies a file of the repository into the project, and returns its name there. */
    copy(path) {
      copyFileSync(join(root, path), join(folder, basename(path)));
      return basename(path);
    },
    write(name, text) {
      writeFileSync(join(folder, name), text);
      return name;
    },
  };
}

export const SHADER = 'packages/dxil-target/test/shaders/histogram.dxil';

/** Every work-item of a group writes its own id to the same word of the group's memory. */
const RACING_KERNEL = `target triple = "spir64"
define spir_kernel void @race(ptr addrspace(3) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  store i64 %id, ptr addrspace(3) %out
  ret void
}
declare spir_func i64 @_Z13get_global_idj(i32)
`;

/** One job for each part that is loaded late, since a missing file or dependency shows only then. */
export async function requireEveryJob({ folder, gpuir, tryGpuir, copy, write }) {
  const job = ['-passes=hlsl-hca', '-print-changed=diff', '-disable-output', copy('examples/shaders/blur.ll')];
  const { status, stderr } = await tryGpuir('opt', ...job);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /^-\s+%weight = alloca \[5 x float\]/m);
  assert.match(stderr, /^\+.*@weight\.hca/m);

  await gpuir('opt', copy(SHADER), '-o', 'shader.ll');
  await gpuir('opt', '-passes=dce', 'shader.ll', '-o', 'shader.dxil');
  assert.equal(readFileSync(join(folder, 'shader.dxil'), 'latin1').slice(0, 4), 'DXBC');
  assert.match(await gpuir('info', 'shader.dxil'), /compute/);

  const kernel = write('race.ll', RACING_KERNEL);
  assert.match(await gpuir('opt', '--to=llvm14', kernel), /@race\(i64 addrspace\(3\)\* %out\)/);
  assert.match(await gpuir('link', kernel, write('more.ll', '@more = global i8 0\n')), /@more[^]*@race/);
  const launched = await tryGpuir('launch', '-j2', '--group-size=4', kernel);
  assert.equal(launched.status, 1, launched.stderr);
  assert.match(launched.stdout + launched.stderr, /data-race/);
}
