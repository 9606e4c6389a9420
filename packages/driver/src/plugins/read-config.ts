/** Reads and checks a `gpuir.config` file. A misspelt key is an error, not a setting that silently does nothing. */
import { type Plugin, UsageError } from '@gpuir/pass-registry';
import type { Suppression } from '@gpuir/toolkit';
import { fs, path } from '../node-modules.js';
import { messageOf } from '../terminal/messages.js';
import type { Distribution } from './distribution.js';

/** The content of `gpuir.config.json`, or the default export of `gpuir.config.js`, `.mjs` or `.ts`. */
export interface Config {
  /** Package names, paths relative to the configuration file, or plugins themselves. */
  readonly plugins?: readonly (string | Plugin)[];
  /** Names for use in `-passes`, each with the pipeline that it stands for. */
  readonly pipelines?: Readonly<Record<string, string>>;
  readonly lint?: { readonly ignore?: readonly Suppression[] };
}

export async function readConfig(file: string, distribution: () => Promise<Distribution>): Promise<Config> {
  try {
    if (file.endsWith('.json')) return checkConfig(JSON.parse(new TextDecoder().decode(fs.readFileSync(file))));
    const { importDefault } = await import('./user-modules.js');
    return checkConfig(await importDefault(file, path.dirname(file), await distribution()));
  } catch (error) {
    throw new UsageError(`cannot use the configuration ${file}: ${messageOf(error)}`);
  }
}

function checkConfig(config: unknown): Config {
  const { plugins = [], pipelines = {}, lint = {} } = record(config, 'it', ['plugins', 'pipelines', 'lint']);
  list(plugins, "'plugins'");
  for (const [name, pipeline] of Object.entries(record(pipelines, "'pipelines'"))) text(pipeline, `pipeline '${name}'`);
  const { ignore = [] } = record(lint, "'lint'", ['ignore']);
  for (const entry of list(ignore, "'lint.ignore'")) {
    const { rule, kernel = '' } = record(entry, "an entry of 'lint.ignore'", ['rule', 'kernel', 'reason']);
    text(rule, "'rule' in 'lint.ignore'");
    text(kernel, "'kernel' in 'lint.ignore'");
  }
  return config as Config;
}

function record(value: unknown, what: string, keys?: readonly string[]): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw new Error(`${what} must be an object`);
  const stray = Object.keys(value).find((key) => keys !== undefined && !keys.includes(key));
  if (stray !== undefined) throw new Error(`${what} has the unknown key '${stray}'; the keys are ${keys!.join(', ')}`);
  return value as Record<string, unknown>;
}

function list(value: unknown, what: string): unknown[] {
  if (!Array.isArray(value)) throw new Error(`${what} must be a list`);
  return value;
}

function text(value: unknown, what: string): void {
  if (typeof value !== 'string') throw new Error(`${what} must be a string`);
}
