/** The files in `samples`: bitcode and containers, each beside the text that its producer disassembles it to. */
import { readdirSync, readFileSync } from 'node:fs';

const folder = new URL('samples/', import.meta.url);

export const sampleNames = readdirSync(folder).filter((name) => !name.endsWith('.ll'));

export function sample(name: string): Uint8Array {
  return new Uint8Array(readFileSync(new URL(name, folder)));
}

export function sampleText(name: string): string {
  return readFileSync(new URL(name.replace(/\w+$/, 'll'), folder), 'latin1');
}
