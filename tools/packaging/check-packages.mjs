/** `npm run test:packages`: is each built package fit to publish? */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import semver from 'semver';
import ts from 'typescript';
import { runCases } from '../cases.mjs';
import { jobs, output } from '../process.mjs';
import { scratchFolder } from '../scratch.mjs';
import { publishedPackages, readManifest, root } from '../workspace.mjs';
import { importedSpecifiers, loadedSpecifiers, packageOf } from './imported-packages.mjs';

const packages = publishedPackages();
const versions = new Map(packages.map(({ manifest }) => [manifest.name, manifest.version]));
const tool = (name) => join(root, 'node_modules/.bin', name);
const requirementsOf = (manifest) => ({ ...manifest.dependencies, ...manifest.peerDependencies });

const tarballFolder = scratchFolder('tarballs');
const workspaces = packages.map(({ directory }) => `--workspace=${directory}`);
const packed = JSON.parse(
  await output(['npm', 'pack', '--json', '--pack-destination', tarballFolder, ...workspaces], { cwd: root }),
);

const checks = {
  'holds its README, its licence and its build, and nothing else'({ files }) {
    const outsideBuild = files.filter((path) => !path.startsWith('dist/'));
    assert.deepEqual(outsideBuild.sort(), ['LICENSE', 'README.md', 'package.json']);
  },

  async 'is clean under publint'({ tarball }) {
    const { messages, pkg } = await publint({
      pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
      level: 'warning',
    });
    assert.deepEqual(
      messages.map((message) => formatMessage(message, pkg, { color: false })),
      [],
    );
  },

  async 'is clean under attw'({ tarball }) {
    await output([tool('attw'), tarball, '--profile', 'esm-only', '--no-definitely-typed', '--format', 'ascii']);
  },

  'declares what it imports'({ directory, manifest }) {
    const required = requirementsOf(manifest);
    const imported = importedSpecifiers(directory).map(packageOf);
    assert.deepEqual(
      imported.filter((name) => !(name in required)),
      [],
      'imported, but not declared',
    );
    // One of ours may be there for the peer range of another, without being imported.
    const unused = Object.keys(required).filter((name) => !versions.has(name) && !imported.includes(name));
    assert.deepEqual(unused, [], 'declared, but not imported');
  },

  'accepts the current versions of our packages, and pins those whose internals it imports'({ directory, manifest }) {
    const required = requirementsOf(manifest);
    for (const [name, version] of versions) {
      if (name in required)
        assert.ok(semver.satisfies(version, required[name]), `${name} ${required[name]} excludes ${version}`);
    }
    const internals = importedSpecifiers(directory).filter((specifier) => specifier.endsWith('/internal'));
    for (const name of internals.map(packageOf))
      assert.equal(required[name], versions.get(name), `the range of ${name}`);
  },

  'needs an optional peer only where that is installed'({ directory, manifest }) {
    const optional = Object.keys(manifest.peerDependenciesMeta ?? {});
    const entries = Object.entries(manifest.exports).filter(
      ([subpath, target]) => subpath !== './launch' && target.default,
    );
    const loaded = entries.flatMap(([, target]) => loadedSpecifiers(join(directory, target.default))).map(packageOf);
    assert.deepEqual(
      optional.filter((name) => loaded.includes(name)),
      [],
    );
  },

  'is in the root manifest with its dependencies, for installs from a git URL'({ folder, manifest }) {
    const { dependencies } = readManifest(root);
    assert.equal(dependencies[manifest.name], `file:packages/${folder}`);
    for (const [name, range] of Object.entries(requirementsOf(manifest))) {
      if (!versions.has(name)) assert.equal(dependencies[name], range, `the root's range for ${name}`);
    }
  },
};

/** Stripping `@internal` declarations can leave others that name them, which only a consumer's compiler notices. */
async function checkDeclarations() {
  const entries = packages.flatMap(({ directory, manifest }) =>
    Object.values(manifest.exports).flatMap(({ types }) => (types ? [join(directory, types)] : [])),
  );
  const options = [
    '--ignoreConfig',
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    '--types',
    'node',
  ];
  await output([tool('tsc'), ...options, ...entries], { cwd: root });
}

/** The manual has shown these names, so users' programs import them. `gpuir` offers those of three packages again. */
async function checkPromisedNames() {
  const promised = JSON.parse(readFileSync(new URL('promised-names.json', import.meta.url), 'utf8'));
  const entryOf = (name) =>
    join(packages.find(({ manifest }) => manifest.name === name).directory, 'dist/types/index.d.ts');
  const program = ts.createProgram(Object.keys(promised).map(entryOf), { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const offeredAgain = ['@gpuir/ir-core', '@gpuir/pass-registry', '@gpuir/toolkit'].flatMap((name) => promised[name]);
  const lost = Object.entries({ ...promised, gpuir: [...promised.gpuir, ...offeredAgain] }).flatMap(
    ([name, wanted]) => {
      const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entryOf(name))));
      return wanted
        .filter((each) => !exported.some((symbol) => symbol.name === each))
        .map((each) => `${name}: ${each}`);
    },
  );
  assert.deepEqual(lost, []);
}

const cases = packages.flatMap((target) => {
  const { filename, files } = packed.find(({ name }) => name === target.manifest.name);
  const subject = { ...target, tarball: join(tarballFolder, filename), files: files.map(({ path }) => path) };
  return Object.entries(checks).map(([claim, check]) => ({
    name: `${target.manifest.name} ${claim}`,
    body: () => check(subject),
  }));
});
await runCases(
  [
    ...cases,
    { name: 'the declarations compile', body: checkDeclarations },
    { name: 'every promised name is exported', body: checkPromisedNames },
  ],
  { concurrency: jobs },
);
