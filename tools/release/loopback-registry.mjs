/** An empty npm registry that listens on loopback only and has no uplinks. */
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runServer } from 'verdaccio';
import { scratchFolder } from '../scratch.mjs';
import { outsideEnvironment } from './scratch-clone.mjs';

const noProxy = { NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1', npm_config_noproxy: '127.0.0.1' };

/** An environment in which npm knows this registry and no other, and has none of the user's tokens. */
function publisherEnvironment(url, folder) {
  const userConfig = join(folder, 'user.npmrc');
  const globalConfig = join(folder, 'global.npmrc');
  // The registry takes anonymous publishers, but npm will not try without a token.
  writeFileSync(userConfig, `registry=${url}\n${url.replace('http:', '')}:_authToken=rehearsal\n`);
  writeFileSync(globalConfig, '');
  const configuresNpm = /^(npm_config_|npm_token$|node_auth_token$|npm_id_token$|actions_id_token_)/i;
  return {
    ...Object.fromEntries(Object.entries(outsideEnvironment).filter(([name]) => !configuresNpm.test(name))),
    ...noProxy,
    npm_config_userconfig: userConfig,
    npm_config_globalconfig: globalConfig,
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
}

/** Starts the registry. It ends with the process. */
export async function startRegistry() {
  const folder = scratchFolder('registry');
  const server = await runServer({
    self_path: folder,
    storage: join(folder, 'storage'),
    uplinks: {},
    packages: { '**': { access: '$all', publish: '$all' } },
    web: { enable: false },
    max_body_size: '100mb',
    log: { type: 'stdout', format: 'pretty', level: 'fatal' },
  });
  // Node closes a connection that has been idle for five seconds, and a busy publisher may be just about to reuse it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  const url = `http://127.0.0.1:${server.address().port}/`;
  return {
    url,
    publisherEnvironment: publisherEnvironment(url, folder),
    /** Here `@gpuir/*` comes from this registry, and everything else from the user's usual one. */
    consumerEnvironment: { ...outsideEnvironment, ...noProxy, 'npm_config_@gpuir:registry': url },
    /** The published manifests of a package, by version. */
    async versionsOf(name) {
      const response = await fetch(new URL(name, url));
      return response.status === 404 ? {} : (await response.json()).versions;
    },
  };
}
