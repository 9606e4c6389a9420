import { IrError, printModule } from '@gpuir/ir-core';
import { readModule } from './read-module.js';

const TEXT = '@"größe" = global i32 1\n\ndefine i32 @f() {\n  ret i32 7\n}\n';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with its mark', Buffer.from(`\ufeff${TEXT}`)],
  ['a string with the mark', `\ufeff${TEXT}`],
  ['UTF-16 LE with CRLF', utf16(TEXT.replaceAll('\n', '\r\n'))],
  ['UTF-16 BE', utf16(TEXT).swap16()],
  ['a trailing NUL', Buffer.from(`${TEXT}\0`)],
])('%s reads as the plain text does', (_, input) => {
  const printed = printModule(readModule(input));
  expect(printed).toBe(printModule(readModule(TEXT)));
  expect(printed).toContain('@"gr\\C3\\B6\\C3\\9Fe"');
});

test.each([
  ['SPIR-V', Buffer.from('0302230700000100', 'hex')],
  ['ELF', Buffer.from('\x7fELF\x02\x01')],
  ['gzip', Buffer.from('1f8b0800', 'hex')],
  ['zip', Buffer.from('PK\x03\x04')],
  ['UTF-32', Buffer.from('fffe000040000000', 'hex')],
  ['UTF-16', utf16(TEXT).subarray(0, 11)],
  ['colour codes', Buffer.from('\x1b[32m; a comment')],
  ['Git LFS', Buffer.from('version https://git-lfs.github.com/spec/v1\n')],
  ['limit of 1 GiB', new Uint8Array(2 ** 30 + 1)],
])('the refusal names %s', (cause, bytes) => {
  const read = () => readModule(bytes, { name: 'input' });
  expect(read).toThrow(IrError);
  expect(read).toThrow(new RegExp(`^input: error: .*${cause}`));
});

test.each(['4243c0de', 'dec0170b', '44584243'])('%s goes to the bitcode reader', (magic) => {
  expect(() => readModule(Buffer.from(magic, 'hex'), { name: 'input' })).toThrow(/^input: error: (at byte|.*bitcode)/);
});
