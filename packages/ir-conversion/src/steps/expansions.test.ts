/** Each expansion gives what its intrinsic is defined to, which is worked out here with JavaScript's own arithmetic. */
import { runFunction } from '@gpuir/ir-interpreter';
import fc from 'fast-check';
import { read } from '../../test/convert.js';
import { convertModule } from '../index.js';

const signed = (value) => (value << 24) >> 24;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const floatOf = (bits) => new Float32Array(Uint32Array.of(bits).buffer)[0];
const bitsOf = (value) => new Uint32Array(Float32Array.of(value).buffer)[0];

/** The function takes integers, and gives one. `body` computes `%r`. */
function converted(parameters, type, body, to = 'llvm3.7') {
  const module = convertModule(read(`define ${type} @f(${parameters}) {\n${body}\nret ${type} %r\n}`, 'llvm22'), to);
  return (...args) => Number(BigInt.asUintN(32, BigInt(runFunction(module, 'f', args.map(String))[0].split(' ')[1])));
}

const check = (inputs, property) => fc.assert(fc.property(...inputs, property), { seed: 1, numRuns: 80 });
const byte = fc.oneof(fc.constantFrom(0, 1, 7, 8, 127, 128, 129, 255), fc.nat(255));

const INTEGERS = {
  smax: (a, b) => Math.max(signed(a), signed(b)),
  smin: (a, b) => Math.min(signed(a), signed(b)),
  umax: Math.max,
  umin: Math.min,
  'sadd.sat': (a, b) => clamp(signed(a) + signed(b), -128, 127),
  'ssub.sat': (a, b) => clamp(signed(a) - signed(b), -128, 127),
  'uadd.sat': (a, b) => Math.min(a + b, 255),
  'usub.sat': (a, b) => Math.max(a - b, 0),
  'sshl.sat': (a, b) => clamp(signed(a) << b, -128, 127),
  'ushl.sat': (a, b) => Math.min(a << b, 255),
  'scmp.i8': (a, b) => Math.sign(signed(a) - signed(b)),
  'ucmp.i8': (a, b) => Math.sign(a - b),
};

test.each(Object.keys(INTEGERS))('llvm.%s', (name) => {
  const run = converted('i8 %a, i8 %b', 'i8', `%r = call i8 @llvm.${name}.i8(i8 %a, i8 %b)`);
  check([byte, name.includes('shl') ? fc.nat(7) : byte], (a, b) =>
    expect(run(a, b) & 255).toBe(INTEGERS[name](a, b) & 255),
  );
});

test.each(['fshl', 'fshr'])('llvm.%s', (name) => {
  const run = converted('i8 %a, i8 %b, i8 %c', 'i8', `%r = call i8 @llvm.${name}.i8(i8 %a, i8 %b, i8 %c)`);
  check([byte, byte, byte], (a, b, c) => {
    const both = (a << 8) | b;
    expect(run(a, b, c) & 255).toBe((name === 'fshl' ? both >> (8 - (c % 8)) : both >> (c % 8)) & 255);
  });
});

const ATOMICS = {
  uinc_wrap: (old, value) => (old >= value ? 0 : old + 1),
  udec_wrap: (old, value) => (old === 0 || old > value ? value : old - 1),
  usub_cond: (old, value) => (old >= value ? old - value : old),
  usub_sat: (old, value) => Math.max(old - value, 0),
};

test.each(Object.keys(ATOMICS))('atomicrmw %s', (name) => {
  const body = `%p = alloca i8\nstore i8 %a, ptr %p\natomicrmw ${name} ptr %p, i8 %b acq_rel\n%r = load i8, ptr %p`;
  const run = converted('i8 %a, i8 %b', 'i8', body);
  check([byte, byte], (a, b) => expect(run(a, b) & 255).toBe(ATOMICS[name](a, b)));
});

const EDGES = [0, 1, 3, 0x7fffff, 0x800000, 0x3f000000, 0x3fc00000, 0x42fe0000, 0x43000000, 0x7f7fffff, 0x7f800000];
const magnitude = fc.oneof(fc.constantFrom(...EDGES, 0x7f800001, 0x7fc00000), fc.noBias(fc.nat(2 ** 31 - 1)));
const float = fc.tuple(magnitude, fc.boolean()).map(([bits, isNegative]) => bits + (isNegative ? 2 ** 31 : 0));
const FLOATS = '%x = bitcast i32 %a to float\n%y = bitcast i32 %b to float\n';
const onFloats = (body, to) => converted('i32 %a, i32 %b', 'i32', FLOATS + body, to);
const givingFloat = (body, to) => onFloats(`${body}\n%r = bitcast float %v to i32`, to);
const expectFloat = (bits, value) => expect(floatOf(bits)).toBe(Math.fround(value));
const orOther = (x, y) => (Number.isNaN(x) ? y : x);

const BINARY = {
  minimum: Math.min,
  maximum: Math.max,
  minimumnum: (x, y) => Math.min(orOther(x, y), orOther(y, x)),
  maximumnum: (x, y) => Math.max(orOther(x, y), orOther(y, x)),
};

test.each(Object.keys(BINARY))('llvm.%s', (name) => {
  const run = givingFloat(`%v = call float @llvm.${name}.f32(float %x, float %y)`);
  check([float, float], (a, b) => expectFloat(run(a, b), BINARY[name](floatOf(a), floatOf(b))));
  expect([run(0, 2 ** 31), run(2 ** 31, 0)]).toEqual(Array(2).fill(bitsOf(BINARY[name](0, -0))));
});

test('llvm.ldexp rounds once', () => {
  const run = givingFloat('%v = call float @llvm.ldexp.f32.i32(float %x, i32 %b)');
  const exponent = fc.oneof(fc.integer({ min: -300, max: 300 }), fc.constantFrom(-(2 ** 31), 2 ** 31 - 1, -149, -150));
  check([float, exponent], (a, n) => expectFloat(run(a, n), floatOf(a) * 2 ** clamp(n, -500, 500)));
});

test('llvm.frexp', () => {
  const call = '%pair = call { float, i32 } @llvm.frexp.f32.i32(float %x)\n';
  const fraction = givingFloat(`${call}%v = extractvalue { float, i32 } %pair, 0`);
  const exponent = onFloats(`${call}%r = extractvalue { float, i32 } %pair, 1`);
  check([float], (a) => {
    const x = floatOf(a);
    const expected = x === 0 || !Number.isFinite(x) ? 0 : Math.floor(Math.log2(Math.abs(x))) + 1;
    expect(exponent(a, 0) | 0).toBe(expected);
    expectFloat(fraction(a, 0), x / 2 ** expected);
  });
});

test('llvm.modf', () => {
  const run = givingFloat(
    '%pair = call { float, float } @llvm.modf.f32(float %x)\n%v = extractvalue { float, float } %pair, 0',
  );
  check([float], (a) =>
    expectFloat(run(a, 0), Math.abs(floatOf(a)) === Infinity ? 0 * Math.sign(floatOf(a)) : floatOf(a) % 1),
  );
});

test.each([
  ['fptosi', -128, 127],
  ['fptoui', 0, 255],
])('llvm.%s.sat', (name, least, most) => {
  const run = onFloats(`%n = call i8 @llvm.${name}.sat.i8.f32(float %x)\n%r = zext i8 %n to i32`);
  check([float], (a) => expect(run(a, 0)).toBe(clamp(Math.trunc(floatOf(a)) || 0, least, most) & 255));
});

test.each([0, 1, 2, 3, 0x60, 0x90, 0x108, 0x1f8, 0x204, 0x207, 0x3c, 0x155, 0x2aa, 0x3ff])(
  'llvm.is.fpclass %i',
  (mask) => {
    const run = onFloats(`%is = call i1 @llvm.is.fpclass.f32(float %x, i32 ${mask})\n%r = zext i1 %is to i32`);
    for (const bits of [...EDGES, 0x7f800001, 0x7fbfffff, 0x7fc00000, 0x7fffffff]) {
      const step = [0, 0x7fffff, 0x7f7fffff, 0x7f800000].findIndex((last) => bits <= last);
      const [positive, negative] = step < 0 ? Array(2).fill(bits < 0x7fc00000 ? 0 : 1) : [6 + step, 5 - step];
      expect([run(bits, 0), run(bits + 2 ** 31, 0)]).toEqual([(mask >> positive) & 1, (mask >> negative) & 1]);
    }
  },
);

test('a reduction takes every lane', () => {
  const run = converted(
    'i32 %a',
    'i8',
    '%v = bitcast i32 %a to <4 x i8>\n%r = call i8 @llvm.vector.reduce.umax.v4i8(<4 x i8> %v)',
  );
  expect([0x09010203, 0x01090203, 0x01020903, 0x01020309].map((lanes) => run(lanes))).toEqual([9, 9, 9, 9]);
});
