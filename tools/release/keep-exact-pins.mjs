/**
 * The root's `version` script, which lerna-lite runs after it has raised the versions and before it commits.
 * It writes every range as `^x.y.z`, so this turns those that were exact pins back into pins.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { output } from '../process.mjs';
import { publishedPackages, root } from '../workspace.mjs';

const atRoot = { cwd: root, env: process.env };

for (const { folder, directory, manifest } of publishedPackages()) {
  const committed = JSON.parse(await output(['git', 'show', `HEAD:packages/${folder}/package.json`], atRoot));
  for (const field of ['dependencies', 'peerDependencies']) {
    for (const [name, range] of Object.entries(committed[field] ?? {})) {
      if (semver.valid(range)) manifest[field][name] = manifest[field][name].replace(/^\^/, '');
    }
  }
  writeFileSync(join(directory, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}
await output(['npm', 'install', '--package-lock-only', '--ignore-scripts'], atRoot);
