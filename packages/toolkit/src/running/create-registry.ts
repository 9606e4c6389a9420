/** The registry that everything else in the toolkit takes. */
import { analysisPlugin } from '@gpuir/ir-analysis';
import { type Plugin, Registry } from '@gpuir/pass-registry';

/** A registry of the built-in analyses (`domtree`, `loops` and the like) and of these plugins. */
export function createRegistry(plugins: Iterable<Plugin> = []): Registry {
  return new Registry([analysisPlugin, ...plugins]);
}
