/**
 * `npm run test:llvm -- [SUITE...] [--only REGEX] [--every N] [--whole] [--verbose]`: the tests that real LLVM tools judge.
 *
 * A suite is a file `NAME.suite.mjs` in this folder. Its default export is given `test(name, body)`, to declare its
 * cases with, and may return a function whose text is printed after them all, for totals.
 */
import { existsSync, readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { runCases } from '../cases.mjs';
import { jobs } from '../process.mjs';
import { gpuirBin } from '../workspace.mjs';

const suffix = '.suite.mjs';

function refuse(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

const { values: options, positionals: named } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    every: { type: 'string', default: '1' },
    whole: { type: 'boolean', default: false },
    verbose: { type: 'boolean', default: false },
  },
});
const available = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(suffix))
  .map((file) => file.slice(0, -suffix.length));
const unknown = named.find((name) => !available.includes(name));
if (unknown !== undefined) refuse(`no suite '${unknown}'; there are: ${available.join(', ')}`);
if (!existsSync(gpuirBin)) refuse(`${gpuirBin} is missing; run 'npm run build'`);

const cases = [];
const summaries = [];
for (const suite of named.length > 0 ? named : available) {
  const { default: declare } = await import(`./${suite}${suffix}`);
  const summarize = await declare((name, body) => cases.push({ name: `${suite}: ${name}`, body }));
  if (typeof summarize === 'function') summaries.push(() => `${suite}: ${summarize()}`);
}

const only = new RegExp(options.only);
const chosen = cases.filter(({ name }) => only.test(name)).filter((_, index) => index % Number(options.every) === 0);
await runCases(chosen, {
  concurrency: jobs,
  verbose: options.verbose,
  summarize: () => summaries.map((summary) => summary()),
});
