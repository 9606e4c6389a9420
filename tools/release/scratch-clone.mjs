/** A throw-away repository with this checkout's files, so that versioning, tagging and pushing touch nothing real. */
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { environment, output } from '../process.mjs';
import { scratchFolder } from '../scratch.mjs';
import { root } from '../workspace.mjs';

/** What `npm run` and git hooks export to describe the real checkout. */
const checkoutVariable = /^(npm_(package_|lifecycle_|command$|config_local_prefix$)|GIT_|INIT_CWD$|NX_)/;

/** The environment of a user who stands in another folder, without this checkout's tools on the path. */
export const outsideEnvironment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !checkoutVariable.test(name))),
  PATH: environment.PATH.split(':')
    .filter((folder) => !folder.startsWith(root))
    .join(':'),
  XDG_CACHE_HOME: scratchFolder('cache'),
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

/** Returns a function that runs a command in `folder`, as that user, and resolves to what it prints. */
export function shellIn(folder, env = outsideEnvironment) {
  return (...command) => output(command, { cwd: folder, env });
}

/**
 * Commits the files of the checkout, uncommitted edits included, to a new repository whose `origin` is a bare
 * scratch one. Resolves to `{ directory, origin }`.
 */
export async function scratchClone() {
  const directory = scratchFolder('clone');
  const origin = scratchFolder('origin');
  const listing = await output(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: root });
  for (const file of listing.split('\0')) {
    if (file !== '' && existsSync(join(root, file))) cpSync(join(root, file), join(directory, file));
  }

  const shell = shellIn(directory);
  // The first release builds it.
  await shell('npm', 'install', '--prefer-offline', '--ignore-scripts');
  await shell('git', 'init', '--bare', '--initial-branch=main', origin);
  await shell('git', 'init', '--initial-branch=main');
  await shell('git', 'config', 'user.name', 'Release rehearsal');
  await shell('git', 'config', 'user.email', 'rehearsal@gpuir.invalid');
  await shell('git', 'config', 'commit.gpgSign', 'false');
  await shell('git', 'config', 'tag.gpgSign', 'false');
  await shell('git', 'add', '--all');
  await shell('git', 'commit', '--message', 'chore: copy the checkout');
  await shell('git', 'remote', 'add', 'origin', origin);
  await shell('git', 'push', '--set-upstream', 'origin', 'main');
  return { directory, origin };
}
