/** Converts text, for the tests. */
import { printModule, verifyModule } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { convertModule } from '../src/index.js';

export function read(text: string, from?: string) {
  const module = parseModule(text, { name: 'in.ll', from });
  expect(verifyModule(module).filter(({ severity }) => severity === 'error')).toEqual([]);
  return module;
}

/** The converted text, which has been read again as the wanted dialect, and the remarks. */
export function convertWithRemarks(text: string, from: string, to: string) {
  const remarks = [];
  const printed = printModule(convertModule(read(text, from), to, { remark: (remark) => remarks.push(remark) }));
  read(printed, to);
  return { printed, remarks };
}

export function convert(text: string, from: string, to: string): string {
  return convertWithRemarks(text, from, to).printed;
}

/** Each of `lines` is in the text, in this order. One that starts with `NOT ` is nowhere in it. */
export function expectLines(text: string, lines: readonly string[]) {
  let rest = text;
  for (const line of lines) {
    if (line.startsWith('NOT ')) {
      expect(text).not.toContain(line.slice('NOT '.length));
    } else {
      expect(rest).toContain(line);
      rest = rest.slice(rest.indexOf(line) + line.length);
    }
  }
}
