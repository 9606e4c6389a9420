/** `npm run test:install [-- REGEX]`: installs gpuir in scratch folders in each way that a user can, and runs it there. */
import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runCases } from '../cases.mjs';
import { run } from '../process.mjs';
import { scratchFolder } from '../scratch.mjs';
import { publishedPackages } from '../workspace.mjs';
import { startRegistry } from './loopback-registry.mjs';
import { outsideEnvironment, scratchClone, shellIn } from './scratch-clone.mjs';

const clone = await scratchClone();
const inClone = shellIn(clone.directory);
const tarballFolder = scratchFolder('tarballs');

async function pack(...directories) {
  const packed = JSON.parse(
    await inClone('npm', 'pack', '--json', '--pack-destination', tarballFolder, ...directories),
  );
  return packed.map(({ filename }) => join(tarballFolder, filename));
}

const tarballs = await pack(...publishedPackages(clone.directory).map(({ directory }) => directory));
const [examplePlugin] = await pack(join(clone.directory, 'examples/plugin'));
const registry = await startRegistry();
const publisher = shellIn(tarballFolder, registry.publisherEnvironment);
await Promise.all(tarballs.map((tarball) => publisher('npm', 'publish', tarball, '--registry', registry.url)));

/** A new project that has run `npm install ARGS`. */
async function projectWith(args, { env = outsideEnvironment, bin = 'node_modules/.bin/gpuir' } = {}) {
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
      copyFileSync(join(clone.directory, path), join(folder, basename(path)));
      return basename(path);
    },
  };
}

async function requireMainJob({ tryGpuir, copy }) {
  const job = ['opt', '-passes=hlsl-hca', '-print-changed=diff', '-disable-output', copy('examples/shaders/blur.ll')];
  const { status, stderr } = await tryGpuir(...job);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /^-\s+%weight = alloca \[5 x float\]/m);
  assert.match(stderr, /^\+.*@weight\.hca/m);
}

async function requireExamplePlugin({ gpuir, copy }) {
  const load = ['--load-pass-plugin', 'gpuir-plugin-example'];
  const listing = await gpuir('passes', ...load);
  for (const name of ['divide-to-shift', 'stack-usage', 'large-stack']) assert.ok(listing.includes(name), name);
  const input = copy('examples/plugin/test/cases/divide-to-shift.ll');
  assert.doesNotMatch(await gpuir('opt', input), /= lshr/);
  assert.match(await gpuir('opt', ...load, '-passes=divide-to-shift', input), /= lshr/);
}

const AGGREGATE_COPY = `define void @copy(ptr %from, ptr %to) {
  %pair = load { i32, float }, ptr %from
  store { i32, float } %pair, ptr %to
  ret void
}
`;

const LIBRARY_USER = `import { createRegistry, plugins, printModule, readModule, runPasses } from 'gpuir';
const module = readModule('define i32 @f() { %x = add i32 20, 22  ret i32 %x }');
runPasses(module, 'instsimplify', createRegistry(plugins));
console.log(printModule(module));
`;

const tests = {
  async 'the driver and one target run that target, and name the package of a pass they lack'() {
    const project = await projectWith(['@gpuir/driver', '@gpuir/genx-target'], { env: registry.consumerEnvironment });
    writeFileSync(join(project.folder, 'copy.ll'), AGGREGATE_COPY);
    const lowered = await project.gpuir('opt', '-passes=GenXAggregatePseudoLowering', 'copy.ll');
    assert.match(lowered, /= load float/);
    assert.doesNotMatch(lowered, /= load \{/);

    const installed = readdirSync(join(project.folder, 'node_modules'), { recursive: true });
    assert.deepEqual(
      installed.filter((path) => /dxil-target|pocl-analysis|ir-transforms/.test(path)),
      [],
    );
    assert.deepEqual(
      installed.filter((path) => path.endsWith('@gpuir/ir-core')),
      ['@gpuir/ir-core'],
    );

    const { status, stderr } = await project.tryGpuir('opt', '-passes=hlsl-hca', 'copy.ll');
    assert.equal(status, 2);
    assert.match(stderr, /npm install @gpuir\/dxil-target/);
  },

  async 'tarballs give the command and the typed library, and take the example plugin from its own'() {
    const project = await projectWith([...tarballs, examplePlugin]);
    await requireMainJob(project);
    await requireExamplePlugin(project);

    writeFileSync(join(project.folder, 'user.ts'), LIBRARY_USER);
    await project.shell(join(clone.directory, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'user.ts');
    assert.match(await project.shell('node', 'user.js'), /ret i32 42/);
    assert.equal(
      await project.shell('node', '--input-type=commonjs', '--print', "typeof require('gpuir').readModule"),
      'function\n',
    );
  },

  async 'tarballs install globally, with working threads'() {
    const project = await projectWith(['--global', '--prefix', 'global', ...tarballs], { bin: 'global/bin/gpuir' });
    await requireMainJob(project);
    writeFileSync(join(project.folder, 'copy.ll'), AGGREGATE_COPY);
    await project.gpuir('opt', '-passes=hlsl-hca', '-j2', '--out-dir', 'out', 'blur.ll', 'copy.ll');
    assert.deepEqual(readdirSync(join(project.folder, 'out')).sort(), ['blur.ll', 'copy.ll']);
  },

  async 'a git URL gives the command, and a core that plugins share'() {
    const project = await projectWith([`git+${pathToFileURL(clone.origin)}`]);
    await requireMainJob(project);
    await project.shell('npm', 'install', '--prefer-offline', examplePlugin);
    await requireExamplePlugin(project);
  },

  // Last, because it changes the clone.
  async 'a generated target passes the checks of the repository, and runs'() {
    const folder = 'packages/sample-target';
    await inClone('npm', 'run', 'new:target', '--', 'sample', '--pass', 'drop-loads');
    await inClone('npm', 'install', '--prefer-offline');
    await inClone('npm', 'test', '--', folder);
    await inClone('npx', '--no', '--', 'prettier', '--check', folder, 'package.json');
    await inClone('npx', '--no', '--', 'nx', 'run-many', '--targets=lint,build', '--projects=sample-target');
    await inClone('npm', 'run', 'typecheck');
    const job = [
      '--load-pass-plugin',
      '@gpuir/sample-target',
      '-passes=drop-loads',
      `${folder}/test/drop-loads/loads.ll`,
    ];
    const result = await inClone('npx', '--no', '--', 'gpuir', 'opt', ...job);
    assert.match(result, /%used = load/);
    assert.doesNotMatch(result, /%unused/);
  },
};

const only = new RegExp(process.argv[2] ?? '');
const cases = Object.entries(tests).map(([name, body]) => ({ name, body }));
await runCases(
  cases.filter(({ name }) => only.test(name)),
  { verbose: true },
);
