/** Gathers what a run works with: the configuration, and a registry of the plugins that it needs. */
import { Registry } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';
import { valuesOf } from '../command-line/parse-arguments.js';
import { path } from '../node-modules.js';
import { findConfig } from './find-config.js';
import type { Config } from './read-config.js';

export interface Project {
  readonly config: Config;
  readonly registry: Registry;
  /** Whether the user has brought plugins, whose code may do anything. */
  readonly hasUserPlugins: boolean;
}

/**
 * Loads all plugins or none: one whose passes are not named may still say what its target's calls mean. Those that
 * the user names are loaded even without `needsPlugins`, so that a broken one never goes unnoticed.
 */
export async function loadProject({ args, distribution }: Invocation, needsPlugins = true): Promise<Project> {
  const file = findConfig(args);
  const config = file === undefined ? {} : await (await import('./read-config.js')).readConfig(file, distribution);
  const requests = [
    ...(config.plugins ?? []).map((plugin) => ({ plugin, folder: path.dirname(file!) })),
    ...valuesOf(args, 'load-pass-plugin').map((plugin) => ({ plugin, folder: process.cwd() })),
  ];
  const hasUserPlugins = requests.length > 0;
  if (!needsPlugins && !hasUserPlugins) return { config, registry: new Registry(), hasUserPlugins };
  const { loadRegistry } = await import('./load-registry.js');
  return { config, registry: await loadRegistry(await distribution(), requests), hasUserPlugins };
}
