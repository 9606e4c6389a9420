/** A plugin is a named list of definitions. Importing one registers nothing: hand it to a `Registry`. */
import type { Analysis } from './analysis.js';
import type { Extension } from './extension-point.js';
import type { LintRule } from './lint-rule.js';
import type { Pass } from './pass.js';

/** The version of the interface between plugins and their host. It rises when plugins gain something to rely on. */
export const API_VERSION = 2;

/** What a plugin needs if it does not say. Its host runs `definePlugin`, so the default must not be the host's version. */
export const FIRST_API_VERSION = 1;

/** What a package or a file contributes. Make it the default export. */
export interface Plugin {
  readonly name: string;
  /** The oldest `API_VERSION` that it works with, written as a number. An older gpuir refuses it by name. */
  readonly apiVersion: number;
  readonly passes: readonly Pass[];
  readonly analyses: readonly Analysis[];
  readonly rules: readonly LintRule[];
  readonly extensions: readonly Extension[];
}

/** Declares a plugin. Any list may be left out. */
export function definePlugin(plugin: Pick<Plugin, 'name'> & Partial<Plugin>): Plugin {
  return { apiVersion: FIRST_API_VERSION, passes: [], analyses: [], rules: [], extensions: [], ...plugin };
}
