import { IrError, printModule, verifyModule } from '@gpuir/ir-core';
import { bitcode, block, codeLines, disassemble, type Entry, functionOf, moduleOf } from '../../test/records.js';
import { sample, sampleNames, sampleText } from '../../test/samples.js';
import { readBitcode } from '../index.js';

const RETURN_LAST = [10, 1];

describe.each(sampleNames)('%s', (name) => {
  test('reads as its producer disassembles it', () => {
    expect(disassemble(sample(name))).toEqual(codeLines(sampleText(name)));
  });

  test('is valid', () => {
    expect(verifyModule(readBitcode(sample(name)))).toEqual([]);
  });

  test('gives the same text in whatever order its bodies are read', () => {
    const module = readBitcode(sample(name));
    for (const fn of module.definitions().reverse()) fn.blocks();
    expect(codeLines(printModule(module))).toEqual(codeLines(sampleText(name)));
  });
});

describe('the dialect', () => {
  test.each([
    [undefined, 'define i32 @f(i32) {'],
    ['LLVM9.0.1', 'define i32 @f(i32) {'],
    ['LLVM10.0.0git', 'define i32 @f(i32 %0) {'],
    ['APPLE_1_1300.0.29.30_0', 'define i32 @f(i32 %0) {'],
  ])('follows the producer %s', (producer, header) => {
    expect(disassemble(functionOf(producer, [1, 1], RETURN_LAST))[0]).toBe(header);
  });

  test('has opaque pointers on request', () => {
    const lines = disassemble(sample('typed-pointers.llvm14.bc'), true);
    expect(lines).toContain('%list = type { ptr, i32 }');
    expect(lines).toContain('  %field = getelementptr %list, ptr %list, i64 0, i32 1');
    expect(lines.filter((line) => line.includes('*'))).toEqual([]);
    expect(disassemble(sample('histogram.dxil'), true).join('\n')).toMatch(
      /atomicrmw add ptr addrspace\(3\) %\d+, i32 1/,
    );
  });
});

describe('a body', () => {
  test('is not read until it is used, and then fails each time', () => {
    const module = readBitcode(functionOf('LLVM23.0.0', [1, 1], [99], RETURN_LAST), { name: 'new.bc' });
    const fn = module.getFunction('f')!;
    expect(fn.isDeclaration).toBe(false);
    const message = /^new\.bc: error: at byte \d+: unknown function record 99, in bitcode from LLVM23\.0\.0$/;
    expect(() => fn.blocks()).toThrow(message);
    expect(() => fn.blocks()).toThrow(message);
  });

  test('does not depend on the bytes that were given', () => {
    const bytes = sample('early-return.dxil');
    const module = readBitcode(bytes);
    bytes.fill(0);
    expect(codeLines(printModule(module))).toEqual(codeLines(sampleText('early-return.dxil')));
  });

  test.each([2n ** 32n - 1n, 2n ** 64n - 1n])('takes %s as a forward reference, which has its type', (distance) => {
    const bytes = functionOf('LLVM14.0.0', [1, 1], [2, distance, 0, 1, 0], [2, 2, 2, 2], RETURN_LAST);
    expect(disassemble(bytes).slice(1, 3)).toEqual(['  %2 = add i32 %3, %0', '  %3 = mul i32 %0, %0']);
  });

  test.each<[string, Entry[]]>([
    ['unknown field 4 of add, in bitcode from LLVM23.0.0', [[1, 1], [2, 1, 1, 0, 1, 1], RETURN_LAST]],
    ['unknown flags 4 of add', [[1, 1], [2, 1, 1, 0, 4], RETURN_LAST]],
    ['unknown binary operation 13', [[1, 1], [2, 1, 1, 13], RETURN_LAST]],
    ['this record is too short', [[1, 1], [2, 1, 1], RETURN_LAST]],
    [
      'value 9 is used but never defined',
      [
        [1, 1],
        [10, 2 ** 32 - 7, 0],
      ],
    ],
    [
      'there is no block 1',
      [
        [1, 1],
        [11, 1],
      ],
    ],
    ['ends before its last block does', [[1, 2], RETURN_LAST]],
    ['cannot have 4000000000 blocks', [[1, 4e9], RETURN_LAST]],
    ['two values of @f are named %x', [[1, 1], RETURN_LAST, block(14, [1, 1, 'x'], [2, 0, 'x'])]],
  ])('is refused with "%s"', (message, body) => {
    expect(() => disassemble(functionOf('LLVM23.0.0', ...body))).toThrow(message);
  });
});

describe('a module', () => {
  const chain = (length: number, link: (i: number) => Entry) => Array.from({ length }, (_, i) => link(i));
  const integers = block(17, [7, 32]);

  test.each<[string, Entry[]]>([
    ['unknown module record 77, in bitcode from LLVM23.0.0', [[77]]],
    ['unknown type record 77', [block(17, [77])]],
    ['unknown constant record 77', [block(11, [77])]],
    ['unknown metadata record 77', [block(15, [77, 0])]],
    ['unknown attribute 777', [block(10, [3, 1, 0, 0, 777])]],
    ['unknown field 5 of DILexicalBlock', [block(15, [22, 0, 0, 0, 0, 0, 0])]],
    ['metadata 8 is used but never defined', [block(15, [3, 9])]],
    ["'q' is not a data layout specification", [[3, 'e-q']]],
    ['defines 0 functions but has 1 bodies', [block(12)]],
    ['types nest more than 1000 deep', [block(17, [7, 8], ...chain(1001, (i) => [11, 1, i]))]],
    ['expands to far more', [block(17, [7, 8], ...chain(60, (i) => [18, 0, i, i]))]],
    ['expands to far more', [block(10, [3, 1, 4e9, 0, 9]), block(9, [2, 1])]],
    ['a constant contains itself', [integers, block(11, [10, 0, 0, 0])]],
    ['nests more than 1000 deep', [integers, block(11, [3], ...chain(1001, (i) => [10, 0, i, 0]))]],
    ['a constant has more than', [integers, block(11, [3], ...chain(60, (i) => [10, 0, i, i]))]],
  ])('is refused with "%s"', (message, entries) => {
    const read = () => readBitcode(moduleOf('LLVM23.0.0', ...entries));
    expect(read).toThrow(IrError);
    expect(read).toThrow(message);
  });

  test('needs no memory for the count of types that it claims, and may hold unknown blocks', () => {
    const types = block(17, [1, 4e9], [7, 32]);
    const bytes = moduleOf('LLVM14.0.0', types, block(77, [1, 2]), [7, 0, 2, 0, 0, 0, 0]);
    expect(disassemble(bytes)).toEqual(['@0 = external global i32']);
  });

  test('may have a chain of metadata of any length', () => {
    const nodes = chain(20_000, (i) => [3, i + 2]);
    const lines = disassemble(moduleOf(undefined, block(15, ...nodes, [3], [4, 'chain'], [10, 0])));
    expect(lines.slice(-2)).toEqual(['!19999 = !{!20000}', '!20000 = !{}']);
  });

  test('must be the only one in its file', () => {
    const one = sample('module.llvm22.bc');
    expect(() => readBitcode(Buffer.concat([one, one]))).toThrow(
      `at byte ${one.length}: this file holds more than one`,
    );
    expect(() => readBitcode(bitcode(block(8, [1, 1]), block(8, [1, 1])))).toThrow('more than one module');
  });
});
