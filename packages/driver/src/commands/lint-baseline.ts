/** The baseline of `gpuir lint`: a file of the findings that a project has for now, so that only new ones fail. */
import { UsageError } from '@gpuir/pass-registry';
import type { Finding } from '@gpuir/toolkit';
import * as z from 'zod/mini';
import { checkSchema } from '../files/check-schema.js';
import { writeSingleOutput } from '../files/write-output.js';
import { fs, path } from '../node-modules.js';
import { messageOf } from '../terminal/messages.js';

const schema = z.object({
  version: z.literal(1),
  findings: z.array(
    // Only `input` and `fingerprint` are compared. The rest is for whoever reviews a change to the file.
    z.looseObject({ input: z.string(), fingerprint: z.string() }),
  ),
});

type Entry = z.infer<typeof schema>['findings'][number];

export class Baseline {
  /** By input, as a path from the baseline's folder with forward slashes. */
  private readonly entries = new Map<string, Entry[]>();

  /** With `mayBeNew`, a file that does not exist is an empty baseline. */
  constructor(
    readonly file: string,
    mayBeNew: boolean,
  ) {
    if (!fs.existsSync(file)) {
      if (mayBeNew) return;
      throw new UsageError(`there is no baseline ${file}: write it with --update-baseline`);
    }
    try {
      const { findings } = checkSchema(schema, JSON.parse(new TextDecoder().decode(fs.readFileSync(file))));
      for (const entry of findings) this.entries.set(entry.input, [...(this.entries.get(entry.input) ?? []), entry]);
    } catch (error) {
      throw new UsageError(`cannot use the baseline ${file}: ${messageOf(error)}`);
    }
  }

  fingerprintsOf(input: string): string[] {
    return (this.entries.get(this.keyOf(input)) ?? []).map((entry) => entry.fingerprint);
  }

  /** Replaces what is listed for one input. The others keep their entries. */
  update(input: string, findings: readonly Finding[]): void {
    const key = this.keyOf(input);
    const entries = findings.map(({ rule, demangled, message, fingerprint }) => {
      return { input: key, rule, kernel: demangled?.kernel, message, fingerprint: fingerprint! };
    });
    this.entries.set(key, entries);
  }

  async write(): Promise<void> {
    const findings = [...this.entries.keys()].sort().flatMap((input) => this.entries.get(input)!);
    await writeSingleOutput(this.file, [
      new TextEncoder().encode(`${JSON.stringify({ version: 1, findings }, null, 2)}\n`),
    ]);
  }

  private keyOf(input: string): string {
    return path.relative(path.dirname(this.file), input).replaceAll(path.sep, '/');
  }
}
