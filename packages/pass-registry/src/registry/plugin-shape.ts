/** Plugins come from other people's files, which nothing may have type-checked, so their shape is not trusted. */
import type { Analysis } from '../definitions/analysis.js';
import type { LintRule } from '../definitions/lint-rule.js';
import { type OptionDeclaration, resolveOptions } from '../definitions/options.js';
import type { Pass } from '../definitions/pass.js';
import { API_VERSION, FIRST_API_VERSION, type Plugin } from '../definitions/plugin.js';
import { UsageError } from './usage-error.js';

export type Definition = Pass | Analysis | LintRule;

/** The words that pipeline syntax keeps for itself. */
const RESERVED = ['module', 'function', 'verify', 'print', 'require'];
const VALID_NAME = /^[A-Za-z0-9_][\w.-]*$/;
const LISTS = { pass: 'passes', analysis: 'analyses', rule: 'rules', extension: 'extensions' } as const;
const OPTION_TYPES: readonly OptionDeclaration['type'][] = ['boolean', 'integer', 'string', 'choice'];

export function requirePlugin(plugin: Partial<Plugin> | undefined): void {
  if (plugin?.apiVersion === undefined) {
    throw new UsageError('this is not a plugin: export the result of definePlugin({ name, passes }) as the default');
  }
  if (typeof plugin.name !== 'string') throw new UsageError("this plugin has no 'name'");
  if (!Number.isInteger(plugin.apiVersion) || plugin.apiVersion < FIRST_API_VERSION) {
    refuse(plugin, `must give 'apiVersion' as a whole number from ${FIRST_API_VERSION}`);
  }
  if (plugin.apiVersion > API_VERSION) {
    refuse(plugin, `needs API version ${plugin.apiVersion}, but this gpuir has version ${API_VERSION}: upgrade gpuir`);
  }
  for (const [singular, list] of Object.entries(LISTS)) {
    // Other unknown keys are let through: a later gpuir may give them a meaning.
    if (singular in plugin) refuse(plugin, `has the key '${singular}': write '${list}'`);
    if (!Array.isArray(plugin[list])) refuse(plugin, `must give '${list}' as an array`);
  }
}

/** Each name and alias that the plugin declares. */
export function* declaredNames(
  plugin: Plugin,
): Generator<{ kind: 'pass' | 'analysis' | 'rule'; name: string; definition: Definition }> {
  for (const kind of ['pass', 'analysis', 'rule'] as const) {
    for (const definition of plugin[LISTS[kind]]) {
      const aliases = (definition as Partial<Pass> | undefined)?.aliases ?? [];
      for (const name of [definition?.name, ...aliases]) yield { kind, name, definition };
    }
  }
}

/** The plugin's definitions, checked, under keys such as `pass 'dce'`. */
export function namedDefinitions(plugin: Plugin): Map<string, Definition> {
  const named = new Map<string, Definition>();
  for (const { kind, name, definition } of declaredNames(plugin)) {
    requireDefinition(plugin, kind, definition);
    const key = `${kind} '${name}'`;
    if (typeof name !== 'string' || !VALID_NAME.test(name) || RESERVED.includes(name)) {
      refuse(plugin, `cannot name a ${key}`);
    }
    if (named.has(key)) refuse(plugin, `declares the ${key} twice`);
    named.set(key, definition);
  }
  return named;
}

function requireDefinition(plugin: Plugin, kind: keyof typeof LISTS, definition: Definition): void {
  if (typeof definition !== 'object' || definition === null) {
    refuse(plugin, `has something in '${LISTS[kind]}' that no define function made`);
  }
  const subject = `the ${kind} '${definition.name}'`;
  if (kind === 'pass' && !('kind' in definition)) {
    refuse(plugin, `must make ${subject} with defineFunctionPass or defineModulePass`);
  }
  if (typeof definition.run !== 'function') refuse(plugin, `gives ${subject} no 'run' function`);
  if (!('options' in definition)) return;
  for (const [name, option] of Object.entries(definition.options)) {
    if (OPTION_TYPES.includes(option?.type)) continue;
    refuse(plugin, `must give option '${name}' of ${subject} a 'type' out of ${OPTION_TYPES.join(', ')}`);
  }
  resolveOptions(definition);
}

function refuse(plugin: Partial<Plugin>, problem: string): never {
  throw new UsageError(`plugin '${plugin.name}' ${problem}`);
}
