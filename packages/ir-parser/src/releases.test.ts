import { dialectName, dialectNamed, printModule, RELEASES, verifyModule } from '@gpuir/ir-core';
import fc from 'fast-check';
import { buildModule, modulePlans } from '../../ir-core/test/generated-module.js';
import { errorIn, reprint } from '../test/text.js';
import { parseModule } from './index.js';

const body = (line) => `define void @f(i32 %i, float %x) {\n  ${line}\n  ret void\n}`;

describe('the dialect of text', () => {
  test.each([
    ['declare void @f()', 'llvm3.7 to llvm23'],
    ['declare void @f(i8*)', 'llvm3.7 to llvm16'],
    ['source_filename = "a" declare void @f(i8*)', 'llvm3.9 to llvm16'],
    ['declare dso_local void @f(i8* noundef) mustprogress', 'llvm12 to llvm16'],
    ['declare void @f(ptr) memory(read)', 'llvm16 to llvm23'],
    ['declare void @f(ptr captures(none)) nocreateundeforpoison', 'llvm22 to llvm23'],
    ['declare void @f() denormal_fpenv(dynamic)', 'llvm23'],
    ['declare void @f(i8* byval)', 'llvm3.7 to llvm11'],
    ['!0 = !DISubprogram(name: "f", variables: !{})', 'llvm3.7 to llvm6'],
    ['target triple = "dxil-ms-dx"', 'dxil'],
    ['!dx.version = !{}', 'dxil'],
    ['target triple = "dxil-ms-dx" declare void @f(ptr)', 'llvm13 to llvm23'],
    ['declare range(i8 0, 2) i8 @f(i8*)', 'llvm16 to llvm19'],
  ])('%s is %s', (text, name) => {
    expect(dialectName(parseModule(text).dialect)).toBe(name);
  });

  test('does not depend on which bodies have been read', () => {
    const module = parseModule(body('%a = or disjoint i32 %i, 1'));
    const before = { ...module.dialect };
    expect(verifyModule(module)).toEqual([]);
    expect(module.dialect).toEqual(before);
  });

  test('is the one stated, whatever else the text shows', () => {
    const dialects = ['', 'source_filename = "a"'].map((text) => parseModule(text, { from: 'LLVM14' }).dialect);
    expect(dialects).toEqual([dialectNamed('llvm14'), dialectNamed('llvm14')]);
  });

  test('cannot be one that does not exist', () => {
    expect(() => parseModule('', { from: 'llvm3' })).toThrow("'llvm3' is not a dialect: write llvm3.7 to llvm23");
  });
});

test.each([
  ['dxil', body('%a = freeze i32 %i'), '2:3: dxil has no freeze: it came with LLVM 10'],
  ['llvm17', body('%a = or disjoint i32 %i, 1'), "2:3: llvm17 has no 'disjoint' on or: it came with LLVM 18"],
  ['llvm22', body('%a = sitofp nsz i32 %i to float'), "2:3: llvm22 has no 'nsz' on sitofp: it came with LLVM 23"],
  ['nvvm', body('%a = add i32 %i, poison'), '2:20: nvvm has no poison: it came with LLVM 12'],
  ['llvm10', 'declare bfloat @f()', '1:16: llvm10 has no type bfloat: it came with LLVM 11'],
  ['llvm14', 'declare void @f() memory(none)', '1:14: llvm14 has no attribute memory(...): it came with LLVM 16'],
  ['llvm14', 'declare void @f(i8* sret)', '1:14: llvm14 has no attribute sret: LLVM 11 was the last to have it'],
  ['llvm8', 'declare void @f(ptr)', "1:17: llvm8 has no opaque pointers, so no 'ptr': it came with LLVM 13"],
  [
    'llvm22',
    '@g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 2)',
    '1:1: llvm22 has no constant expression mul: LLVM 20 was the last to have it',
  ],
  [
    'llvm8',
    '!0 = !DISubprogram(variables: null)',
    "1:20: llvm8 has no field 'variables' of DISubprogram: LLVM 6 was the last to have it",
  ],
])('%s refuses %s', (from, text, error) => {
  expect(errorIn(text, { from })).toBe(error);
});

test('a shader is held to DXIL without being told', () => {
  expect(errorIn(`target triple = "dxil-ms-dx"\n${body('%a = freeze i32 %i')}`)).toContain('dxil has no freeze');
});

test('all that the builder makes for a release is in that release', () => {
  const fits = (plan, release) => {
    const module = buildModule({ ...plan, dialect: dialectNamed(`llvm${release}`) });
    expect(verifyModule(module)).toEqual([]);
    expect(errorIn(printModule(module), { from: `llvm${release}` })).toBe('no error');
  };
  fc.assert(fc.property(modulePlans, fc.constantFrom(...RELEASES), fits), { seed: 1, numRuns: 100 });
});

describe('LLVM 23', () => {
  test.each([
    '@g = global b8 -3',
    '@g = global <2 x b16> <b16 0, b16 7>',
    'declare void @f(ptr dead_on_return(8)) noipa align 16 prefalign(32)',
    'declare void @f() denormal_fpenv(preservesign|ieee, float: dynamic)',
    'declare void @f() denormal_fpenv(float: positivezero)',
    'module asm(target_features: "+a", target_cpu: "b")\n    "one"\n    "two"',
    'define void @f(ptr %p) {\n  %b = load b64, ptr %p, align 8\n  %q = bitcast b64 %b to ptr\n  ret void\n}',
    'define void @f(ptr %p) {\n  %a = atomicrmw volatile elementwise add ptr %p, <2 x i32> zeroinitializer monotonic\n  ret void\n}',
  ])('%s comes back unchanged', (text) => {
    expect(reprint(text).join('\n')).toBe(text);
  });

  test('a byte has no arithmetic', () => {
    expect(errorIn(body('%a = add b8 1, 2'))).toBe('2:3: add needs integer operands, not b8');
  });

  const bitsOf = (text) => parseModule(`@g = global ${text}`).getVariable('g').initializer.bits;

  test.each([
    ['float 1.000000e-01', 0x3dcccccdn],
    ['float f0x40490FDB', 0x40490fdbn],
    ['half +inf', 0x7c00n],
    ['bfloat -qnan', 0xffc0n],
    ['float +snan(0x1)', 0x7f800001n],
    ['fp128 +nan(0xDEADBEEF)', 0x7fff80000000000000000000deadbeefn],
    ['x86_fp80 1.000000e-01', 0x3ffbcccccccccccccccdn],
  ])('%s has its bits, and comes back unchanged', (text, bits) => {
    expect([bitsOf(text), reprint(`@g = global ${text}`)[0]]).toEqual([bits, `@g = global ${text}`]);
  });

  test.each([
    ['double -0x1.8p1', 0xc008000000000000n],
    // Rounding to a double first would give the even neighbour, 1.0.
    ['float 1.00000005960464477539062500001', 0x3f800001n],
  ])('%s is rounded once', (text, bits) => {
    expect(parseModule(`@g = global ${text}`).getVariable('g').initializer.bits).toBe(bits);
  });

  test.each([
    ['half 1.0e9', 'out of the range of half'],
    ['float 1.0e-60', 'out of the range of float'],
    ['float +snan(0x0)', 'out of the range of float'],
    ['float f0x3C00', 'the bits of a float take 8 digits'],
  ])('%s is refused', (text, message) => {
    expect(errorIn(`@g = global ${text}`)).toContain(message);
  });

  test('every number survives its spelling', () => {
    const widths = { half: 16, bfloat: 16, float: 32, double: 64, x86_fp80: 80, fp128: 128, ppc_fp128: 128 };
    const survives = ([format, width], bits) => {
      const text = `@g = global ${format} f0x${BigInt.asUintN(width, bits)
        .toString(16)
        .padStart(width / 4, '0')}`;
      expect(bitsOf(reprint(text)[0].slice('@g = global '.length))).toBe(BigInt.asUintN(width, bits));
    };
    const numbers = fc.bigInt({ min: 0n, max: 2n ** 128n });
    fc.assert(fc.property(fc.constantFrom(...Object.entries(widths)), numbers, survives), { seed: 1, numRuns: 200 });
  });
});
