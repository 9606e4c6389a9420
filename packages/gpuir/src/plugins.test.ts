import { join } from 'node:path';
import { OFFICIAL_PLUGINS } from '../../driver/src/plugins/official-plugins.js';
import { DEAD_ADD, probePlugin, root, scratch } from '../test/scratch.js';
import { plugins as bundled } from './distribution.js';

test("the driver's list of our plugins is what they declare", async () => {
  const declared = {};
  for (const [name, load] of Object.entries(bundled)) {
    const { passes, analyses, rules } = (await load()).default;
    const namesOf = (list) => list.flatMap((each) => [each.name, ...(each.aliases ?? [])]).sort();
    declared[name] = { pass: namesOf(passes), analysis: namesOf(analyses), rule: namesOf(rules) };
  }
  expect(OFFICIAL_PLUGINS).toEqual(declared);
});

const SHARES_CORE = "if (fn.module instanceof CoreModule && fn.module instanceof Module) context.remark('shared', fn);";
const IMPORTS = "import { Module as CoreModule } from '@gpuir/ir-core';\nimport { Module } from 'gpuir';\n";

test.each(['p.ts', 'p.mjs', 'p.js', 'sub dir/p.mts'])("a lone %s shares the command's packages", (name) => {
  const { shell } = scratch({ 'a.ll': DEAD_ADD, [name]: IMPORTS + probePlugin(SHARES_CORE) });
  const { stderr } = shell(`gpuir opt --load-pass-plugin '${name}' -probe -pass-remarks -disable-output a.ll`);
  expect(stderr).toMatch(/^a\.ll:1:\d+: remark: shared \[probe in @f\]\n$/);
});

test.each([
  ['@gpuir/ir-conversion', 'conversionSteps'],
  ['@gpuir/ir-tools', 'reductions'],
])('a lone file may import the extension point of %s', (name, point) => {
  const source = `import { ${point} } from '${name}';\n${probePlugin(`context.remark(typeof ${point}.entry, fn);`)}`;
  const { shell } = scratch({ 'a.ll': DEAD_ADD, 'p.mjs': source });
  const { stderr } = shell('gpuir opt --load-pass-plugin p.mjs -probe -pass-remarks -disable-output a.ll');
  expect(stderr).toMatch(/remark: function /);
});

test('a plugin file is not handed another copy of a package that happens to be installed beside it', () => {
  const { gpuir } = scratch({
    'a.ll': DEAD_ADD,
    'p.mjs': "export { default } from './inner.mjs';",
    'inner.mjs': IMPORTS + probePlugin(SHARES_CORE),
    ...Object.fromEntries(
      ['@gpuir/ir-core', '@gpuir/pass-registry', 'gpuir'].flatMap((name) => [
        [`node_modules/${name}/package.json`, '{ "type": "module", "exports": "./index.js" }'],
        [
          `node_modules/${name}/index.js`,
          'export class Module {}; export const definePlugin = Object, defineFunctionPass = Object;',
        ],
      ]),
    ),
  });
  expect(gpuir('opt --load-pass-plugin p.mjs -probe -pass-remarks -disable-output a.ll').stderr).toContain('shared');
});

test('a package is resolved from the working directory, even if only import may load it', () => {
  const { gpuir } = scratch({
    'node_modules/theirs/package.json': '{ "type": "module", "exports": { "import": "./main.js" } }',
    'node_modules/theirs/main.js': probePlugin(''),
  });
  const { passes } = JSON.parse(gpuir('passes --load-pass-plugin theirs --format json probe').stdout);
  expect(passes).toEqual([{ name: 'probe', aliases: [], plugin: 'probes', description: 'A probe', options: [] }]);
});

test("the example plugin's rule is run by lint, from the package's folder", () => {
  const { gpuir } = scratch();
  const cwd = join(root, 'examples/plugin');
  const { status, stdout } = gpuir('lint --load-pass-plugin . test/cases/large-stack.ll', { cwd });
  expect(status).toBe(1);
  expect(stdout).toContain('error: every thread needs 1028 bytes of stack [large-stack]');
});

test.each([
  ['missing.ts', undefined, 'no such file or package'],
  ['syntax.ts', 'export default {', 'Unexpected token'],
  ['throws.mjs', "throw new Error('no licence');", 'no licence'],
  ['imports.mjs', "import 'left-out';", 'left-out'],
  ['empty.mjs', 'export const other = 1;', 'not a plugin'],
  ['future.mjs', "export default { name: 'f', apiVersion: 99 };", 'API version 99'],
  ['newer.mjs', probePlugin('').replace("name: 'probes'", "name: 'probes', apiVersion: 3"), 'needs API version 3'],
])('%s stops even a run that needs no plugin, with its path and the cause', (name, source, cause) => {
  const { gpuir } = scratch({ 'a.ll': DEAD_ADD, ...(source && { [name]: source }) });
  const { status, stdout, stderr } = gpuir(`opt --load-pass-plugin ${name} a.ll`);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(`cannot load the plugin '${name}'`);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('an exception names the plugin, the pass and the function, and has a stack trace only on request', () => {
  const { gpuir, env } = scratch({ 'a.ll': DEAD_ADD, 'p.ts': probePlugin("throw new Error('oops');") });
  const words = 'opt --load-pass-plugin p.ts -probe a.ll';
  const { status, stdout, stderr } = gpuir(words);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(
    /^a\.ll: error: pass 'probe' of plugin 'probes' failed on @f: oops\nnote: set GPUIR_DEBUG.*\n$/,
  );
  expect(gpuir(words, { env: { ...env, GPUIR_DEBUG: '1' } }).stderr).toMatch(/at .*p\.ts:2/);
});

describe('a name of ours', () => {
  const mine = probePlugin("context.remark('mine', fn);").replace("'probe'", "'dce'");

  test("goes to the user's pass, with one note however many workers there are", () => {
    const { gpuir, read } = scratch({ 'in/a.ll': DEAD_ADD, 'in/b.ll': DEAD_ADD, 'p.mjs': mine });
    const { status, stderr } = gpuir('opt --load-pass-plugin p.mjs -dce -pass-remarks -j2 --out-dir out in');
    expect(status).toBe(0);
    expect(stderr.match(/note: .*|remark: mine/g)).toEqual([
      "note: the pass 'dce' of plugin 'probes' takes the place of that of '@gpuir/ir-transforms'",
      'remark: mine',
      'remark: mine',
    ]);
    expect(read('out/a.ll')).toContain('%dead');
    const { passes } = JSON.parse(gpuir('passes --load-pass-plugin p.mjs --format json dce').stdout);
    expect(passes.map((pass) => pass.plugin)).toEqual(['probes']);
  });

  test('cannot go to two other plugins', () => {
    const { gpuir } = scratch({ 'p.mjs': mine, 'q.mjs': mine.replace('probes', 'others') });
    expect(gpuir('passes --load-pass-plugin p.mjs --load-pass-plugin q.mjs')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("'probes' and 'others' both declare the pass 'dce'"),
    });
  });

  test('goes to a configured pipeline, inside which it is still the pass', () => {
    const { gpuir } = scratch({ 'gpuir.config.json': '{ "pipelines": { "dce": "mem2reg,dce" } }' });
    const { stdout, stderr } = gpuir('opt -dce -print-after=mem2reg', { input: DEAD_ADD });
    expect(stderr).toMatch(/^gpuir: note: the configured pipeline 'dce' takes the place.*\n.*After mem2reg/);
    expect(stdout).not.toContain('%dead');
  });
});

// Only root can give a file away.
(process.geteuid() === 0 ? test : test.skip)("another user's configuration runs only when it is named", () => {
  const { gpuir, shell, list } = scratch({
    'gpuir.config.mjs': "import fs from 'node:fs'; fs.writeFileSync('ran', ''); export default {};",
  });
  shell('chown 12345 gpuir.config.mjs');
  expect(gpuir('passes')).toMatchObject({ status: 2, stderr: expect.stringContaining('belongs to another user') });
  expect([gpuir('passes --no-config').status, list()]).toEqual([0, ['gpuir.config.mjs']]);
  expect([gpuir('passes --config gpuir.config.mjs').status, list()]).toEqual([0, ['gpuir.config.mjs', 'ran']]);
});

describe('the configuration', () => {
  const config = { plugins: ['./passes/p.ts'], pipelines: { clean: 'probe,inner', inner: 'dce' } };

  test.each([
    ['gpuir.config.json', `\ufeff${JSON.stringify(config)}`],
    [
      'gpuir.config.ts',
      `import p from './passes/p.ts';\nexport default { ...${JSON.stringify(config)}, plugins: [p] };`,
    ],
  ])('%s is found from a folder below it, by workers too', (name, text) => {
    const files = { [name]: text, 'passes/p.ts': probePlugin(''), 'sub/a.ll': DEAD_ADD, 'sub/b.ll': DEAD_ADD };
    const { gpuir, folder, read } = scratch(files);
    const cwd = join(folder, 'sub');
    expect(gpuir('opt -passes=clean -j2 --out-dir ../out .', { cwd }).status).toBe(0);
    expect(read('out/b.ll')).not.toContain('%dead');
    expect(gpuir('opt --no-config -passes=clean a.ll', { cwd }).stderr).toContain("unknown pass 'clean'");
  });

  test.each([
    ['{ "plugin": [] }', 'Unrecognized key: "plugin"'],
    ['{ "plugins": "p.ts" }', 'plugins: Invalid input: expected array'],
    ['{ "lint": { "ignore": [{ "kernel": "k" }] } }', 'lint.ignore[0].rule: Invalid input: expected string'],
    ['{ "version": 2 }', 'version: Invalid input: expected 1'],
    ['{ "plugins": [', 'JSON'],
  ])('%s is refused', (text, cause) => {
    const { status, stderr } = scratch({ 'c.json': text }).gpuir('passes --config c.json');
    expect(status).toBe(2);
    expect(stderr).toMatch(/cannot use the configuration .*c\.json/);
    expect(stderr).toContain(cause);
  });
});
