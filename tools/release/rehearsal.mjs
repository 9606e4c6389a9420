/** Three releases in a row, in a scratch clone, against a registry on loopback. */
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { publishedPackages } from '../workspace.mjs';
import { shellIn } from './scratch-clone.mjs';

/** The first release shows that publishing builds. The others need not pay for it again. */
const NO_BUILD = '--ignore-scripts';

/** The steps by name. The first comes before any other. */
export function rehearsal(clone, registry) {
  const publisher = shellIn(clone.directory, registry.publisherEnvironment);
  const manifests = () => publishedPackages(clone.directory).map(({ manifest }) => manifest);
  const names = manifests().map(({ name }) => name);

  // These are the only two settings that could outrank the environment and send a package elsewhere.
  assert.doesNotMatch(readFileSync(join(clone.directory, '.npmrc'), 'utf8'), /^(@.*:)?registry\s*=/m);
  for (const { name, publishConfig } of manifests()) assert.deepEqual(publishConfig, { access: 'public' }, name);

  async function everythingPublished() {
    const versions = await Promise.all(names.map((name) => registry.versionsOf(name)));
    return versions.flatMap((byVersion) => Object.values(byVersion));
  }

  const idOf = ({ name, version }) => `${name}@${version}`;
  const pushedTags = async () => (await shellIn(clone.origin)('git', 'tag')).split('\n').filter(Boolean);

  /** Releases, checks what must hold after any release, and resolves to the manifests that it published. */
  async function release(...publishFlags) {
    const before = new Set((await everythingPublished()).map(idOf));
    await publisher('npm', 'run', 'release:version', '--', '--yes');
    await publisher('npm', 'run', 'release:publish', '--', '--yes', '--registry', registry.url, ...publishFlags);
    const after = await everythingPublished();

    assert.deepEqual((await pushedTags()).sort(), after.map(idOf).sort(), 'each published version has a tag');
    assert.equal(await publisher('git', 'status', '--porcelain'), '', 'the release leaves no change behind');
    // This fails when the lockfile no longer matches the manifests.
    await publisher('npm', 'ci', '--dry-run', '--ignore-scripts');
    return after.filter((manifest) => !before.has(idOf(manifest)));
  }

  async function commitTo(file, message, body = '') {
    appendFileSync(join(clone.directory, file), `// ${message}\n`);
    await publisher('git', 'add', file);
    await publisher('git', 'commit', '--message', message, '--message', body);
  }

  const namesOf = (released) => released.map(({ name }) => name).sort();
  const versionOf = (name) => manifests().find((manifest) => manifest.name === name).version;

  return {
    async 'the first release publishes every package but the playground, and a feature leaves none of their ranges'() {
      const before = manifests();
      await commitTo('packages/ir-core/src/index.ts', 'feat(ir-core): rehearse a feature');
      await commitTo('packages/pass-registry/src/index.ts', 'feat(pass-registry): rehearse a feature');
      assert.deepEqual(namesOf(await release()), names.toSorted());
      for (const { name, version } of before) assert.ok(semver.satisfies(versionOf(name), `^${version}`), name);
      assert.deepEqual(await registry.versionsOf('@gpuir/playground'), {});
    },

    async 'a fix to one target releases that package and gpuir, and no other'() {
      const patched = semver.inc(versionOf('@gpuir/genx-target'), 'patch');
      await commitTo('packages/genx-target/src/index.ts', 'fix(genx-target): rehearse a fix');
      await commitTo('packages/dxil-target/src/rehearsal.test.ts', 'test(dxil-target): rehearse a new test');
      const released = await release(NO_BUILD);
      assert.deepEqual(namesOf(released), ['@gpuir/genx-target', 'gpuir']);
      assert.equal(versionOf('@gpuir/genx-target'), patched);
      assert.equal(released.find(({ name }) => name === 'gpuir').dependencies['@gpuir/genx-target'], `^${patched}`);
      assert.match(readFileSync(join(clone.directory, 'packages/genx-target/CHANGELOG.md'), 'utf8'), /rehearse a fix/);
    },

    async 'a break in the core leaves its range, and moves the exact pins on it'() {
      const coreRange = (manifest) => ({ ...manifest.dependencies, ...manifest.peerDependencies })['@gpuir/ir-core'];
      const pinning = (list) => namesOf(list.filter((manifest) => coreRange(manifest) === versionOf('@gpuir/ir-core')));
      const pinnedBefore = pinning(manifests());
      assert.ok(pinnedBefore.includes('@gpuir/ir-parser'));
      const range = `^${versionOf('@gpuir/ir-core')}`;
      await commitTo('packages/ir-core/src/index.ts', 'fix(ir-core): rehearse a break', 'BREAKING CHANGE: rehearsed.');
      assert.deepEqual(pinning(await release(NO_BUILD)), pinnedBefore);
      assert.ok(!semver.satisfies(versionOf('@gpuir/ir-core'), range));
    },
  };
}
