/** Gathers what a run works with: the configuration, and a registry of the plugins that it needs. */
import { Registry } from '@gpuir/pass-registry';
import type { Invocation } from '../command-line/command.js';
import { path } from '../node-modules.js';
import { describeDiagnostics } from '../terminal/messages.js';
import { writeMessage } from '../terminal/standard-streams.js';
import type { Config } from './config-schema.js';
import { findConfig } from './find-config.js';
import { namedPlugins } from './user-code.js';

export interface Project {
  readonly config: Config;
  /** What the configuration's paths are relative to. */
  readonly folder: string;
  readonly registry: Registry;
  /** Whether the user has brought plugins, whose code may do anything. */
  readonly hasUserPlugins: boolean;
}

/**
 * Loads all plugins or none: one whose passes are not named may still say what its target's calls mean. Those that
 * the user names are loaded even without `needsPlugins`, so that a broken one never goes unnoticed.
 */
export async function loadProject({ args, distribution, inWorker }: Invocation, needsPlugins = true): Promise<Project> {
  const file = findConfig(args);
  const config = file === undefined ? {} : await (await import('./read-config.js')).readConfig(file, distribution);
  const folder = file === undefined ? process.cwd() : path.dirname(file);
  const requests = [
    ...(config.plugins ?? []).map((plugin) => ({ plugin, folder })),
    ...namedPlugins(args).map((plugin) => ({ plugin, folder: process.cwd() })),
  ];
  const hasUserPlugins = requests.length > 0;
  if (!needsPlugins && !hasUserPlugins) return { config, folder, registry: new Registry(), hasUserPlugins };
  const { loadRegistry } = await import('./load-registry.js');
  const registry = await loadRegistry(await distribution(), requests);
  if (!inWorker) writeMessage(describeOverrides(registry, config));
  return { config, folder, registry, hasUserPlugins };
}

/** A note for each name of ours that the user has taken. */
function describeOverrides(registry: Registry, { pipelines = {} }: Config): string {
  const byPlugins = registry
    .overrides()
    .map(
      ({ kind, name, by, of }) =>
        `the ${kind} '${name}' of plugin '${by.name}' takes the place of that of '${of.name}'`,
    );
  const byPipelines = Object.keys(pipelines).flatMap((name) => {
    const pass = registry.findPass(name);
    if (pass === undefined) return [];
    return `the configured pipeline '${name}' takes the place of the pass of '${registry.pluginOf(pass)!.name}'`;
  });
  return describeDiagnostics(
    [...byPlugins, ...byPipelines].map((message) => ({ severity: 'note', file: 'gpuir', message })),
  );
}
