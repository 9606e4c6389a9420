/** A plugin is a named list of definitions. Importing one registers nothing: hand it to a `Registry`. */
import type { Analysis } from './analysis.js';
import type { Extension } from './extension-point.js';
import type { LintRule } from './lint-rule.js';
import type { Pass } from './pass.js';

/** The version of the interface between plugins and their host. It changes only when old plugins cannot work. */
export const API_VERSION = 1;

/** What a package or a file contributes. Make it the default export. */
export interface Plugin {
  readonly name: string;
  /** The `API_VERSION` that it was built for. */
  readonly apiVersion: number;
  readonly passes: readonly Pass[];
  readonly analyses: readonly Analysis[];
  readonly rules: readonly LintRule[];
  readonly extensions: readonly Extension[];
}

/** Declares a plugin. Any list may be left out. */
export function definePlugin(plugin: Pick<Plugin, 'name'> & Partial<Plugin>): Plugin {
  return { apiVersion: API_VERSION, passes: [], analyses: [], rules: [], extensions: [], ...plugin };
}
