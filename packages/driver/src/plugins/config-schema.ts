/** What a `gpuir.config` file may hold. A misspelt key is an error, not a setting that silently does nothing. */
import type { Plugin } from '@gpuir/pass-registry';
import * as z from 'zod/mini';

/** The content of `gpuir.config.json`, or the default export of `gpuir.config.js`, `.mjs` or `.ts`. */
export interface Config {
  /** The version of this format. There is only one so far, which is also meant when it is left out. */
  readonly version?: 1;
  /** Package names, paths relative to the configuration file, or plugins themselves. */
  readonly plugins?: readonly (string | Plugin)[];
  /** Names for use in `-passes`, each with the pipeline that it stands for. */
  readonly pipelines?: Readonly<Record<string, string>>;
  readonly lint?: LintConfig;
}

/** The settings of `gpuir lint`. Paths are relative to the configuration file. */
export interface LintConfig {
  /** Findings, and calls that cannot be checked, that someone has reviewed. */
  readonly ignore?: readonly {
    readonly rule: string;
    readonly kernel?: string;
    readonly input?: string;
    readonly callee?: string;
    readonly reason?: string;
  }[];
  /** Rules to run that are off unless asked for. */
  readonly rules?: readonly string[];
  /** A file of known findings, so that only new ones fail. */
  readonly baseline?: string;
  /** The size of a group in up to three dimensions: for all kernels, or for some. */
  readonly groupSize?:
    | readonly number[]
    | readonly { readonly size: readonly number[]; readonly kernel?: string; readonly input?: string }[];
}

const text = z.optional(z.string());
const size = z.array(z.int().check(z.positive())).check(z.minLength(1), z.maxLength(3));

const suppression = z.strictObject({
  rule: z.string(),
  kernel: text,
  input: text,
  callee: text,
  // It is only for people, so anything has always been accepted.
  reason: z.optional(z.custom<string>()),
});

export const configSchema: z.ZodMiniType<Config> = z.strictObject({
  version: z.optional(z.literal(1)),
  // The registry checks a plugin's shape, and says what is wrong with it.
  plugins: z.optional(z.array(z.custom<string | Plugin>())),
  pipelines: z.optional(z.record(z.string(), z.string())),
  lint: z.optional(
    z.strictObject({
      ignore: z.optional(z.array(suppression)),
      rules: z.optional(z.array(z.string())),
      baseline: text,
      groupSize: z.optional(
        z.union(
          [size, z.array(z.strictObject({ size, kernel: text, input: text }))],
          'write one to three whole numbers from 1, as in [8, 8], or a list of { size, kernel, input }',
        ),
      ),
    }),
  ),
});
