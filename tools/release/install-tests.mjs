/** Installs gpuir in scratch folders in each way that a user can, and runs it there. */
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { scratchFolder } from '../scratch.mjs';
import { publishedPackages } from '../workspace.mjs';
import { shellIn } from './scratch-clone.mjs';
import { projectWith, requireEveryJob, SHADER } from './user-project.mjs';

const FIRST_PLUGIN = 'tools/release/plugin-for-0.1.0';

/** Commands, each with the package that it must name when only the driver and GenX are installed, or none if it works. */
const DRIVER_ALONE = [
  ['opt -passes=hlsl-hca copy.ll', '@gpuir/dxil-target'],
  ['opt SHADER -o shader.ll'],
  ['opt shader.ll -o shader.dxil', '@gpuir/dxil-target'],
  ['opt --to=llvm14 copy.ll', '@gpuir/ir-conversion'],
  ['launch copy.ll', '@gpuir/ir-launch'],
  ['link copy.ll', '@gpuir/ir-tools'],
  ['diff copy.ll copy.ll', '@gpuir/ir-tools'],
  ['reduce --test true copy.ll -o small.ll', '@gpuir/ir-tools'],
  ['opt copy.ll -o copy.bc'],
  ['info copy.bc'],
  ['info SHADER'],
  ['validate copy.ll copy.bc'],
];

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

export function installTests(clone, registry) {
  const inClone = shellIn(clone.directory);
  const tarballFolder = scratchFolder('tarballs');
  async function packAll(directories) {
    const packed = JSON.parse(
      await inClone('npm', 'pack', '--json', '--pack-destination', tarballFolder, ...directories),
    );
    return packed.map(({ filename }) => join(tarballFolder, filename));
  }
  const pack = async (folder) => (await packAll([join(clone.directory, folder)]))[0];
  let packed;
  const tarballs = () => (packed ??= packAll(publishedPackages(clone.directory).map(({ directory }) => directory)));

  const installs = {
    async 'a plugin written for 0.1.0 installs and runs on this release'() {
      const env = registry.consumerEnvironment;
      const [newest] = Object.values(await registry.versionsOf('gpuir'));
      const { shell, gpuir, tryGpuir, copy, folder } = await projectWith([newest.dist.tarball], { env });
      await shell('npm', 'install', '--prefer-offline', '--strict-peer-deps', await pack(FIRST_PLUGIN));
      const installed = readdirSync(join(folder, 'node_modules'), { recursive: true });
      assert.equal(installed.filter((path) => path.endsWith('@gpuir/ir-core')).length, 1);

      const load = ['--load-pass-plugin', 'gpuir-plugin-first'];
      assert.match(await gpuir('opt', ...load, '-passes=divide-to-shift', copy(`${FIRST_PLUGIN}/divide.ll`)), /= lshr/);
      const { stdout } = await tryGpuir('lint', ...load, copy(`${FIRST_PLUGIN}/large-stack.ll`));
      assert.match(stdout, /\[large-stack\]/);
      writeFileSync(join(folder, 'scale.ll'), 'define i8 @f(i8 %x) {\n  %y = mul i8 %x, 8\n  ret i8 %y\n}\n');
      const lone = copy(`${FIRST_PLUGIN}/mul-to-shift.ts`);
      assert.match(await gpuir('opt', '--load-pass-plugin', lone, '-mul-to-shift', 'scale.ll'), /shl i8 %x, 3/);
    },

    async 'the driver and one target run that target, and name the package of whatever they lack'() {
      const project = await projectWith(['@gpuir/driver', '@gpuir/genx-target'], { env: registry.consumerEnvironment });
      writeFileSync(join(project.folder, 'copy.ll'), AGGREGATE_COPY);
      const lowered = await project.gpuir('opt', '-passes=GenXAggregatePseudoLowering', 'copy.ll');
      assert.match(lowered, /= load float/);
      assert.doesNotMatch(lowered, /= load \{/);

      const installed = readdirSync(join(project.folder, 'node_modules'), { recursive: true });
      assert.deepEqual(
        installed.filter((path) =>
          /dxil-target|pocl-analysis|ir-transforms|ir-conversion|ir-launch|ir-tools/.test(path),
        ),
        [],
      );
      assert.deepEqual(
        installed.filter((path) => path.endsWith('@gpuir/ir-core')),
        ['@gpuir/ir-core'],
      );

      const shader = project.copy(SHADER);
      for (const [words, lacking] of DRIVER_ALONE) {
        const { status, stderr } = await project.tryGpuir(...words.replace('SHADER', shader).split(' '));
        if (lacking === undefined) assert.equal(status, 0, `${words}: ${stderr}`);
        else assert.ok(status !== 0 && stderr.includes(lacking), `${words}: ${stderr}`);
      }

      await project.shell('npm', 'install', '--prefer-offline', '@gpuir/ir-conversion');
      assert.match(await project.gpuir('opt', '--to=llvm14', 'copy.ll'), /\}\* %from/);
    },

    async 'tarballs give the command and the typed library, and take the example plugin from its own'() {
      const project = await projectWith([...(await tarballs()), await pack('examples/plugin')]);
      await requireEveryJob(project);
      await requireExamplePlugin(project);

      writeFileSync(join(project.folder, 'user.ts'), LIBRARY_USER);
      await project.shell(
        join(clone.directory, 'node_modules/.bin/tsc'),
        '--strict',
        '--module',
        'nodenext',
        'user.ts',
      );
      assert.match(await project.shell('node', 'user.js'), /ret i32 42/);
      assert.equal(
        await project.shell('node', '--input-type=commonjs', '--print', "typeof require('gpuir').readModule"),
        'function\n',
      );
    },

    async 'tarballs install globally, with working threads'() {
      const project = await projectWith(['--global', '--prefix', 'global', ...(await tarballs())], {
        bin: 'global/bin/gpuir',
      });
      await requireEveryJob(project);
      writeFileSync(join(project.folder, 'copy.ll'), AGGREGATE_COPY);
      await project.gpuir('opt', '-passes=hlsl-hca', '-j2', '--out-dir', 'out', 'blur.ll', 'copy.ll');
      assert.deepEqual(readdirSync(join(project.folder, 'out')).sort(), ['blur.ll', 'copy.ll']);
    },

    async 'a git URL gives the command, and a core that plugins share'() {
      const project = await projectWith([`git+${pathToFileURL(clone.origin)}`]);
      await requireEveryJob(project);
      await project.shell('npm', 'install', '--prefer-offline', await pack('examples/plugin'));
      await requireExamplePlugin(project);
    },
  };

  const generatedTarget = {
    async 'a generated target passes the checks of the repository, and runs'() {
      const folder = 'packages/sample-target';
      await inClone('npm', 'run', 'new:target', '--', 'sample', '--pass', 'drop-loads');
      await inClone('npm', 'install', '--prefer-offline', '--ignore-scripts');
      await inClone('npm', 'test', '--', folder);
      await inClone('npx', '--no', '--', 'prettier', '--check', folder, 'package.json');
      await inClone(
        'npx',
        '--no',
        '--',
        'nx',
        'run-many',
        '--targets=build,typecheck,lint,test',
        '--projects=sample-target',
      );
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

  return { installs, generatedTarget };
}
