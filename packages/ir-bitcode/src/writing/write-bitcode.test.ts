import { readdirSync, readFileSync } from 'node:fs';
import { Builder, constantInt, dialectNamed, IrError, Module, printModule, verifyModule } from '@gpuir/ir-core';
import { canonicalLines } from '../../test/same-module.js';
import { codeLines, disassemble } from '../../test/records.js';
import { sample, sampleNames, sampleText } from '../../test/samples.js';
import { parseModule } from '@gpuir/ir-parser';
import { BitcodeWriter, containerParts, readBitcode, writeBitcode } from '../index.js';

const shaders = new URL('../../test/shaders/', import.meta.url);
const containers = [
  ...sampleNames.filter((name) => name.endsWith('.dxil')).map((name) => [name, sample(name)]),
  ...readdirSync(shaders).map((name) => [name, readFileSync(new URL(name, shaders))]),
];

/** The bitcode of each part that has some, by the part's name. */
function programsOf(container) {
  const programs = containerParts(container).filter(({ name }) => ['DXIL', 'ILDB', 'STAT'].includes(name));
  return new Map(programs.map(({ name, data }) => [name, Buffer.from(data.subarray(24))]));
}

const dialectOf = (name) => /llvm\d+/.exec(name)?.[0] ?? 'dxil';
const producerOf = (bytes) => readBitcode(bytes).dialect.oldest;

describe.each(sampleNames)('%s', (name) => {
  test('reads back as the same text', () => {
    expect(disassemble(writeBitcode(readBitcode(sample(name))))).toEqual(codeLines(sampleText(name)));
  });

  test('reads back the same when written from its text', () => {
    const module = parseModule(sampleText(name), { from: dialectOf(name) });
    expect(disassemble(writeBitcode(module))).toEqual(codeLines(sampleText(name)));
  });

  test('gives the same bytes when each body is let go once it is taken', () => {
    const module = readBitcode(sample(name));
    const writer = new BitcodeWriter(module);
    for (const fn of module.definitions()) {
      writer.addBody(fn);
      if (!module._keepsBodies) fn._release();
    }
    expect(Buffer.from(writer.finish()).equals(writeBitcode(readBitcode(sample(name))))).toBe(true);
  });

  test('prints as before once it is written', () => {
    const module = readBitcode(sample(name));
    printModule(module);
    writeBitcode(module);
    expect(codeLines(printModule(module))).toEqual(codeLines(sampleText(name)));
  });
});

describe.each(containers)("DXC's %s", (_, container) => {
  test('has each of its programs made again, byte for byte', () => {
    const programs = programsOf(container);
    expect(programs.size).toBeGreaterThan(1);
    for (const [part, bitcode] of programs)
      expect([part, bitcode.equals(writeBitcode(readBitcode(bitcode)))]).toEqual([part, true]);
  });

  test('has the same order of constants when that is worked out, and not remembered', () => {
    const bitcode = programsOf(container).get('DXIL');
    const module = readBitcode(bitcode);
    module.setTriple(module.triple);
    expect(bitcode.equals(writeBitcode(module))).toBe(true);
  });
});

test('an edited shader reads back with the edit', () => {
  const bitcode = programsOf(sample('blur.debug.dxil')).get('ILDB');
  const module = readBitcode(bitcode);
  const last = module.definitions()[0].instructions().at(-1);
  const one = constantInt(module.types.i32, 123_456);
  Builder.before(last).binary('add', one, one, { name: 'extra' });
  const written = writeBitcode(module);
  expect(canonicalLines(readBitcode(written))).toEqual(canonicalLines(module));
});

describe('text that leaves its release open', () => {
  test.each([
    [3.7, 'ret i32 %x'],
    [10, '%y = freeze i32 %x\n ret i32 %y'],
    [15, '%y = alloca i32, addrspace(5)\n ret i32 %x'],
  ])('is written for LLVM %s if that is the oldest to have: %s', (release, body) => {
    const written = writeBitcode(parseModule(`define i32 @f(i32 %x) {\n ${body}\n}`));
    expect(producerOf(written)).toBe(release);
    expect(verifyModule(readBitcode(written))).toEqual([]);
  });
});

describe('what a release has no record for', () => {
  test.each([
    ['llvm14', 'define void @f() {\n  %p = alloca i32, addrspace(5)\n  ret void\n}', /^in\.ll:2:3: .*alloca outside/],
    [
      'llvm22',
      'declare void @g()\ndeclare void @f() banana',
      /^in\.ll:2:\d+: .*the attribute banana has no known number/,
    ],
    ['llvm22', '!a = !{!0}\n!0 = !DIBanana(line: 3)', /^in\.ll:2:\d+: .*!DIBanana has no known record/],
    ['llvm22', '!a = !{!0}\n!0 = !DIBasicType(peel: 3)', /^in\.ll:2:\d+: .*field 'peel' of DIBasicType/],
    ['llvm14', '@g = global i32 extractvalue ({ i32 } { i32 1 }, 0)', /the constant expression extractvalue/],
  ])('is refused in %s: %s', (from, text, message) => {
    const write = () => writeBitcode(parseModule(text, { name: 'in.ll', from }));
    expect(write).toThrow(IrError);
    expect(write).toThrow(message);
  });

  test('is named with its function and its line, if a pass made it', () => {
    const module = new Module({ name: 'made', dialect: dialectNamed('llvm22') });
    const { i32 } = module.types;
    const fn = module.addFunction('f', module.types.function(i32, [i32]));
    const builder = Builder.atEnd(fn.addBlock());
    builder.ret(builder.freeze(fn.arguments[0]));
    Object.assign(module.dialect, dialectNamed('dxil'));
    expect(() => writeBitcode(module)).toThrow(
      /^made: error: in @f: cannot write bitcode: dxil has no freeze.*\n.*= freeze i32/,
    );
  });

  test('may be a field of debug info, unless it has its default', () => {
    const module = new Module({ dialect: dialectNamed('llvm8') });
    const parameter = module.debugNode('DITemplateTypeParameter', { type: null, defaulted: false });
    module.setNamedMetadata('a', [parameter]);
    expect(disassemble(writeBitcode(module))[1]).toBe('!0 = !DITemplateTypeParameter(type: null)');
    parameter.set('defaulted', true);
    expect(() => writeBitcode(module)).toThrow("llvm8 has no field 'defaulted' of DITemplateTypeParameter");
  });
});

test.each([
  [
    'llvm14',
    '!DISubprogram(isLocal: true, isDefinition: false, virtuality: DW_VIRTUALITY_virtual)',
    '!DISubprogram(scope: null, virtualIndex: 0, spFlags: DISPFlagVirtual | DISPFlagLocalToUnit)',
  ],
  [
    'llvm14',
    'distinct !DIGlobalVariable(name: "g")',
    'distinct !DIGlobalVariable(name: "g", scope: null, isLocal: false, isDefinition: true)',
  ],
  ['llvm22', '!DIFile(filename: "a", directory: "", source: "")'],
  ['llvm22', '!DIEnumerator(name: "n", value: -340282366920938463463374607431768211456)'],
  ['llvm22', '!DIGenericSubrange(count: 4, stride: -8)'],
  ['llvm23', '!DIBasicType(name: "n", line: 3, size: 8)'],
  ['llvm8', '!DISubrange(count: -1, lowerBound: -5)'],
  ['dxil', '!DISubrange(count: -1, lowerBound: -5)'],
  ['llvm7', '!DIEnumerator(name: "n", value: 18446744073709551615, isUnsigned: true)'],
  ['llvm4', '!DINamespace(name: "n", scope: null, line: 7, exportSymbols: true)'],
])('in %s, %s keeps its meaning', (from, node, expected = node) => {
  expect(disassemble(writeBitcode(parseModule(`!a = !{!0}\n!0 = ${node}`, { from })))[1]).toBe(`!0 = ${expected}`);
});

test("LLVM 23's bytes and preferred alignments read back, and `elementwise` is refused", () => {
  const text = '@b = global b8 7\ndefine void @f() prefalign(64) {\n  ret void\n}';
  expect(disassemble(writeBitcode(parseModule(text, { from: 'llvm23' })))).toEqual(codeLines(text));
  const atomic =
    'define void @f(ptr %p) {\n  %v = atomicrmw elementwise add ptr %p, <2 x i32> zeroinitializer monotonic\n  ret void\n}';
  expect(() => writeBitcode(parseModule(atomic, { from: 'llvm23' }))).toThrow("'elementwise' has no known number");
});

test('chains of metadata and of struct types may have any length', () => {
  const module = new Module({ dialect: dialectNamed('dxil') });
  const { types } = module;
  let node = module.metadataTuple([]);
  let struct = types.addStruct('s', [types.i8]);
  for (let i = 0; i < 12_000; i++)
    [node, struct] = [module.metadataTuple([node]), types.addStruct(`s${i}`, [types.pointer(struct)])];
  module.setNamedMetadata('chain', [node]);
  module.addVariable('g', struct);
  const read = readBitcode(writeBitcode(module));
  expect(read.types.structs()).toHaveLength(12_001);
  expect(codeLines(printModule(read)).at(-1)).toBe('!12000 = !{}');
});
