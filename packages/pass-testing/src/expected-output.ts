/** Compares text, and keeps the `.expected` files. */
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';

/** Throws `problem`, with a diff, if the texts differ. */
export function requireSameText(expected: string, actual: string, problem: string): void {
  if (expected === actual) return;
  const diff = createTwoFilesPatch('expected', 'actual', expected, actual, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  throw new Error(`${problem}\n${diff}`);
}

/** Compares `actual` with the file, or with `update` writes it there. Empty output has no file. */
export function requireExpectedOutput(path: string, actual: string, update: boolean): void {
  if (update) {
    if (actual === '') rmSync(path, { force: true });
    else writeFileSync(path, actual);
    return;
  }
  const exists = existsSync(path);
  const expected = exists ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : '';
  const problem = exists ? `the result differs from ${path}` : `${path} does not exist`;
  requireSameText(expected, actual, `${problem}; if the result is right, run again with GPUIR_UPDATE=1`);
}
