/** Runs named asynchronous test cases, reports each failure as it happens, and closes with `N passed, N failed`. */
import pLimit from 'p-limit';

const indent = (text) => text.trimEnd().replace(/^/gm, '    ');

/**
 * Runs `cases`, a list of `{ name, body }`. A case fails by throwing. The process's exit code becomes 1 when one
 * fails, or when there is none. The lines that `summarize` returns go before the closing one.
 */
export async function runCases(cases, { concurrency = 1, verbose = false, summarize = () => [] } = {}) {
  const limit = pLimit(concurrency);
  let failed = 0;
  async function attempt({ name, body }) {
    const started = Date.now();
    try {
      await body();
      if (verbose) console.log(`ok   ${name} (${Math.round((Date.now() - started) / 1000)} s)`);
    } catch (error) {
      failed++;
      const isOwnBug = error instanceof TypeError || error instanceof ReferenceError;
      console.log(`FAIL ${name}\n${indent(isOwnBug ? error.stack : error.message)}`);
    }
  }
  await Promise.all(cases.map((testCase) => limit(attempt, testCase)));
  for (const line of summarize()) console.log(line);
  console.log(`${cases.length - failed} passed, ${failed} failed`);
  if (failed > 0 || cases.length === 0) process.exitCode = 1;
}
