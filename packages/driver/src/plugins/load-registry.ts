/** Loads the distribution's plugins and the user's. One that fails stops the run, with its path and the cause. */
import { analysisPlugin } from '@gpuir/ir-analysis';
import { type Plugin, Registry, UsageError } from '@gpuir/pass-registry';
import { messageOf } from '../terminal/messages.js';
import type { Distribution } from './distribution.js';

/** A plugin that the user asked for, and the folder that its name is resolved from. */
interface Request {
  readonly plugin: string | Plugin;
  readonly folder: string;
}

export async function loadRegistry(distribution: Distribution, requests: readonly Request[]): Promise<Registry> {
  const registry = new Registry([analysisPlugin]);
  const bundled = await Promise.all(
    Object.entries(distribution.plugins).map(([name, load]) => blaming(name, async () => (await load()).default)),
  );
  for (const plugin of bundled) registry.add(plugin as Plugin);
  for (const { plugin, folder } of requests) {
    await blaming(typeof plugin === 'string' ? plugin : plugin?.name, async () => {
      if (typeof plugin !== 'string') return registry.add(plugin);
      const { importDefault } = await import('./user-modules.js');
      registry.add((await importDefault(plugin, folder, distribution)) as Plugin);
    });
  }
  return registry;
}

async function blaming<T>(name: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (cause) {
    // Node lists the files that led to a missing one, which here are ours.
    const reason = messageOf(cause).split('\nRequire stack:')[0];
    const error = new UsageError(`cannot load the plugin '${name}': ${reason}`);
    throw process.env.GPUIR_DEBUG ? Object.assign(error, { cause }) : error;
  }
}
