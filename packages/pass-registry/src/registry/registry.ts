/** Holds the loaded plugins, and finds their definitions by name. */
import type { Analysis } from '../definitions/analysis.js';
import type { ExtensionPoint } from '../definitions/extension-point.js';
import type { LintRule } from '../definitions/lint-rule.js';
import type { Pass } from '../definitions/pass.js';
import type { Plugin } from '../definitions/plugin.js';
import { declaredNames, type Definition, namedDefinitions, requirePlugin } from './plugin-shape.js';
import { UsageError } from './usage-error.js';

/** A name that one of gpuir's plugins declares, and another plugin has taken. */
export interface Override {
  readonly kind: 'pass' | 'analysis' | 'rule';
  readonly name: string;
  readonly by: Plugin;
  readonly of: Plugin;
}

const isOurs = (plugin: Plugin): boolean => plugin.name.startsWith('@gpuir/');

/**
 * A set of plugins, and their definitions by name. Passes, analyses and rules each have their own names. A name that
 * gpuir declares goes to any other plugin that wants it, so that a new pass of ours never breaks a user's.
 */
export class Registry {
  private readonly loaded = new Map<string, Plugin>();
  private readonly owners = new Map<Definition, Plugin>();
  private readonly byName = new Map<string, Definition>();
  private readonly entries = new Map<string, readonly unknown[]>();

  constructor(plugins: Iterable<Plugin> = []) {
    for (const plugin of plugins) this.add(plugin);
  }

  /** Adds a plugin, unless it is there already. Throws a `UsageError`, adding nothing, if it cannot be used. */
  add(plugin: Plugin): void {
    requirePlugin(plugin);
    const named = namedDefinitions(plugin);
    const twin = this.loaded.get(plugin.name);
    if (twin !== undefined) {
      // The same file may arrive twice as different objects, by its path and by its package's name.
      if ([...namedDefinitions(twin).keys()].join() === [...named.keys()].join()) return;
      throw new UsageError(`two different plugins are both named '${plugin.name}'`);
    }
    const clashes = [...named.keys()].filter((key) => this.byName.has(key));
    const holderOf = (key: string): Plugin => this.pluginOf(this.byName.get(key)!)!;
    const fatal = clashes.find((key) => isOurs(holderOf(key)) === isOurs(plugin));
    if (fatal) throw new UsageError(`plugins '${holderOf(fatal).name}' and '${plugin.name}' both declare the ${fatal}`);
    this.loaded.set(plugin.name, plugin);
    for (const [key, definition] of named) {
      this.owners.set(definition, plugin);
      if (!this.byName.has(key) || !isOurs(plugin)) this.byName.set(key, definition);
    }
    for (const { point, value } of plugin.extensions)
      this.entries.set(point, [...(this.entries.get(point) ?? []), value]);
  }

  /** In the order in which they were added, as are the lists below. */
  plugins(): Plugin[] {
    return [...this.loaded.values()];
  }

  passes(): Pass[] {
    return this.plugins().flatMap((plugin) => plugin.passes.filter((each) => this.findPass(each.name) === each));
  }

  analyses(): Analysis[] {
    return this.plugins().flatMap((plugin) => plugin.analyses.filter((each) => this.findAnalysis(each.name) === each));
  }

  rules(): LintRule[] {
    return this.plugins().flatMap((plugin) => plugin.rules.filter((each) => this.findRule(each.name) === each));
  }

  /** The names of gpuir's own that other plugins have taken. */
  overrides(): Override[] {
    return this.plugins().flatMap((of) =>
      [...declaredNames(of)].flatMap(({ kind, name }) => {
        const by = this.pluginOf(this.byName.get(`${kind} '${name}'`)!)!;
        return by === of ? [] : [{ kind, name, by, of }];
      }),
    );
  }

  /** By its name or an alias. */
  findPass(name: string): Pass | undefined {
    return this.byName.get(`pass '${name}'`) as Pass | undefined;
  }

  findAnalysis(name: string): Analysis | undefined {
    return this.byName.get(`analysis '${name}'`) as Analysis | undefined;
  }

  findRule(name: string): LintRule | undefined {
    return this.byName.get(`rule '${name}'`) as LintRule | undefined;
  }

  /** The plugin that declares it. */
  pluginOf(definition: Pass | Analysis | LintRule): Plugin | undefined {
    return this.owners.get(definition);
  }

  /** Every plugin's entries for the point. The array stays the same object until a plugin adds to it. */
  extensions<T>(point: ExtensionPoint<T>): readonly T[] {
    if (!this.entries.has(point.name)) this.entries.set(point.name, []);
    return this.entries.get(point.name) as readonly T[];
  }
}
