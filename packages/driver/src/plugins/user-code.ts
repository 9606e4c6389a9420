/** Tells, before anything is loaded, whether a run will load code of the user's. */
import { everywhere } from '../command-line/command.js';
import { type Arguments, parseArguments, valuesOf } from '../command-line/parse-arguments.js';
import { fs } from '../node-modules.js';
import { findConfig } from './find-config.js';

/** A plugin for LLVM's own `opt`. A lit configuration gives one to every call, and we may have its passes by name. */
const NATIVE_PLUGIN = /\.(so(\.\d+)*|dll|dylib)$/i;

/** The plugins that the flags name. */
export function namedPlugins(args: Arguments): string[] {
  const named = [...valuesOf(args, 'load'), ...valuesOf(args, 'load-pass-plugin')];
  return named.filter((plugin) => !NATIVE_PLUGIN.test(plugin));
}

/**
 * Whether the command with these words may load a plugin or a configuration script. A program that bundles the driver
 * asks, since such code is best given the installed packages.
 */
export function bringsCode(words: readonly string[]): boolean {
  try {
    const args = parseArguments(words, { ...everywhere, load: everywhere['load-pass-plugin'] });
    if (namedPlugins(args).length > 0) return true;
    const file = findConfig(args);
    return file !== undefined && (!file.endsWith('.json') || fs.readFileSync(file).includes('"plugins"'));
  } catch {
    // The command itself reports the fault, before it loads anything.
    return false;
  }
}
