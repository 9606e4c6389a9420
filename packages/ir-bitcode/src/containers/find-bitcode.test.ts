import { disassemble } from '../../test/records.js';
import { sample } from '../../test/samples.js';
import { readBitcode } from '../index.js';

const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

function container(...parts: [code: string, content: Uint8Array][]): Buffer {
  const bodies = parts.map(([code, content]) => Buffer.concat([Buffer.from(code), words(content.length), content]));
  let size = 32 + 4 * parts.length;
  const offsets = bodies.map((body) => (size += body.length) - body.length);
  return Buffer.concat([Buffer.from('DXBC'), words(0, 0, 0, 0, 1, size, parts.length, ...offsets), ...bodies]);
}

function program(bitcode: Uint8Array): Buffer {
  return Buffer.concat([words(0x60, 0), Buffer.from('DXIL'), words(0x100, 16, bitcode.length), bitcode]);
}

const first = sample('module.llvm22.bc');
const second = sample('instructions.llvm22.bc');

test('reads bitcode behind a wrapper header', () => {
  const wrapped = Buffer.concat([words(0x0b17c0de, 0, 24, first.length, 7, 0), first, Buffer.from('trailer')]);
  expect(disassemble(wrapped)).toEqual(disassemble(first));
});

test.each([1, 4, 16, 101])('ignores %i bytes of padding after the last block', (length) => {
  for (const fill of [0, 10]) {
    expect(disassemble(Buffer.concat([first, Buffer.alloc(length, fill)]))).toEqual(disassemble(first));
  }
});

test('reads bytes that are not aligned', () => {
  expect(disassemble(Buffer.concat([Buffer.alloc(1), container(['DXIL', program(first)])]).subarray(1))).toEqual(
    disassemble(first),
  );
});

test('prefers the ILDB part to the DXIL part', () => {
  expect(disassemble(container(['DXIL', program(first)], ['ILDB', program(second)]))).toEqual(disassemble(second));
  expect(disassemble(container(['STAT', program(second)], ['DXIL', program(first)]))).toEqual(disassemble(first));
});

test('says that a Shader Model 5 container holds no IR', () => {
  expect(() => readBitcode(container(['RDEF', words(0)], ['SHEX', words(0x50, 2)]), { name: 'old.cso' })).toThrow(
    'old.cso: error: at byte 0: this container has no DXIL or ILDB part: it holds Shader Model 5 or older bytecode',
  );
});

test('counts offsets from the start of the container', () => {
  const truncated = first.subarray(0, 200);
  const offsetIn = (bytes: Uint8Array) => {
    try {
      readBitcode(bytes);
    } catch (error) {
      return Number(/at byte (\d+): a block .* truncated/.exec(String(error))![1]);
    }
  };
  expect(offsetIn(truncated)).toBe(32);
  expect(offsetIn(container(['DXIL', program(truncated)]))).toBe(32 + 36 + 8 + 24);
});

test.each([
  ['a header runs past the end of the file', new Uint8Array(0)],
  ['this is not LLVM bitcode', Buffer.from('define void @f()')],
  ['the wrapped bitcode runs past the end of the file', words(0x0b17c0de, 0, 20, 2 ** 32 - 1, 0)],
  ['the container runs past the end of the file', sample('early-return.dxil').subarray(0, 500)],
  ['the list of parts runs past the end', Buffer.concat([Buffer.from('DXBC'), words(0, 0, 0, 0, 1, 32, 2 ** 32 - 1)])],
  ["lacks the code 'DXIL'", container(['DXIL', words(0, 0, 0, 0, 0, 0)])],
])('refuses with "%s"', (message, bytes) => {
  expect(() => readBitcode(bytes)).toThrow(message);
});
