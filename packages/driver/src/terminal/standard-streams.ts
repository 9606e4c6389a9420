/** Results go to standard output and all else to standard error, in colour only on a terminal. */
import { writeAll } from '../files/descriptors.js';
import { fileError } from '../files/file-error.js';
import { fs } from '../node-modules.js';

export const STANDARD_OUTPUT = 1;
export const STANDARD_ERROR = 2;

/** Each pattern with the ANSI style of what it matches. */
const STYLES: readonly (readonly [RegExp, string])[] = [
  [/(?<=^|^\S.*?: )error:/gm, '1;31'],
  [/(?<=^|^\S.*?: )warning:/gm, '1;35'],
  [/(?<=^|^\S.*?: )(note|remark):/gm, '1;36'],
  [/^\*\*\* IR Dump .*/gm, '1'],
  [/^@@ -.*/gm, '36'],
  [/^[ \t]*\^$|^\+(?!\+).*/gm, '32'],
  [/^-(?!-).*/gm, '31'],
];

export function isTerminal(descriptor: number): boolean {
  return fs.fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule('node:tty').isatty(descriptor);
}

/** Writes IR or data to standard output, as it is. */
export function writeResult(result: string | Iterable<Uint8Array>): void {
  try {
    for (const chunk of typeof result === 'string' ? [Buffer.from(result)] : result) writeAll(STANDARD_OUTPUT, chunk);
  } catch (error) {
    throw fileError(error, 'write', '<stdout>');
  }
}

export function writeJson(value: unknown): void {
  writeResult(`${JSON.stringify(value, null, 2)}\n`);
}

/** Writes messages, dumps or findings for a person to read. */
export function writeMessage(text: string, descriptor = STANDARD_ERROR): void {
  if (text === '') return;
  const coloured = !process.env.NO_COLOR && process.env.TERM !== 'dumb' && isTerminal(descriptor);
  const shown = coloured
    ? STYLES.reduce((soFar, [at, style]) => soFar.replace(at, `\x1b[${style}m$&\x1b[0m`), text)
    : text;
  if (descriptor === STANDARD_OUTPUT) writeResult(shown);
  else writeAll(descriptor, Buffer.from(shown));
}
