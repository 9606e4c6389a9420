/** How the package that starts the driver hands it the plugins that it brings. */
import { fs } from '../node-modules.js';

/** The exports of a module that lists plugin packages. Each worker imports that module again, by its `url`. */
export interface Distribution {
  /** The module's own `import.meta.url`. The manifest in the folder above gives the command its version. */
  readonly url: string;
  /** Packages whose default export is a plugin, by name. Each is imported only by a run that needs plugins. */
  readonly plugins: Readonly<Record<string, () => Promise<{ readonly default: unknown }>>>;
  /** Those of `@gpuir/ir-conversion`, `ir-launch` and `ir-tools` that it brings. Others are looked for when needed. */
  readonly optional?: Readonly<Record<string, () => Promise<unknown>>>;
  /** Further packages that a plugin file may import without installing them. */
  readonly libraries?: Readonly<Record<string, () => Promise<unknown>>>;
}

export function versionOf({ url }: Distribution): string {
  return (JSON.parse(fs.readFileSync(new URL('../package.json', url), 'utf8')) as { version: string }).version;
}
