/** Holds compiled arithmetic to the exact meanings that the interpreter and the folder use. */
import { computeBinary, computeCast, computeComparison, computeIntrinsic } from '@gpuir/ir-analysis';
import { floatToNumber, Module } from '@gpuir/ir-core';
import fc from 'fast-check';
import { launch, openCl } from '../../test/launch.js';

const { types } = new Module();
const FLOATS = { half: types.half, bfloat: types.bfloat, float: types.float, double: types.double };
const typeNamed = (name) => FLOATS[name] ?? types.integer(Number(name.slice(1)));
const suffixOf = (name) => ({ half: 'f16', bfloat: 'bf16', float: 'f32', double: 'f64' })[name] ?? name;
const COUNT = 60;

function bitsFor(name) {
  const { bits } = typeNamed(name);
  const near = fc
    .tuple(fc.nat(bits), fc.integer({ min: -3, max: 3 }))
    .map(([power, step]) => (1n << BigInt(power)) + BigInt(step));
  const any = fc
    .array(fc.nat(255), { minLength: 16, maxLength: 16 })
    .map((bytes) => bytes.reduce((all, byte) => (all << 8n) + BigInt(byte), 0n));
  const small = fc.bigInt(-70n, 70n);
  const moderate = fc
    .tuple(any, fc.integer({ min: -5, max: 66 }))
    .map(([n, power]) =>
      computeIntrinsic(
        'ldexp',
        typeNamed(name),
        [
          computeCast(
            'sitofp',
            types.i64,
            typeNamed(name),
            BigInt.asUintN(64, BigInt.asIntN(name === 'double' ? 54 : 14, n)),
          ),
          BigInt.asUintN(32, BigInt(power - 30)),
        ],
        types.i32,
      ),
    );
  return fc.oneof(near, any, FLOATS[name] ? moderate : small).map((n) => BigInt.asUintN(bits, n));
}

/** Each case is an instruction on `%a`, `%b` and `%c`, the type of its result, and its meaning. */
function compare(from, cases) {
  const inputs = fc.sample(fc.tuple(bitsFor(from), bitsFor(from), bitsFor(from)), { seed: 18, numRuns: COUNT });
  const loads = ['a', 'b', 'c'].map(
    (name, i) =>
      `%p${name} = getelementptr [3 x i128], ptr %in, i32 %id, i32 ${i}\n%${name} = load ${from}, ptr %p${name}, align 1`,
  );
  const steps = cases.map(
    ([text, to], i) =>
      `%r${i} = ${text}\n%q${i} = getelementptr [${cases.length} x i128], ptr %out, i32 %id, i32 ${i}\nstore ${to} %r${i}, ptr %q${i}`,
  );
  const text = `target triple = "nvptx64"\ndefine ptx_kernel void @k(ptr %in, ptr %out) {\n%id = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()\n${[...loads, ...steps].join('\n')}\nret void\n}`;
  const buffers = {
    in: BigUint64Array.from(inputs.flat().flatMap((n) => [n, n >> 64n])),
    out: new BigUint64Array(2 * COUNT * cases.length),
  };
  const { out } = launch(text, { groups: [COUNT], groupSize: [1], buffers, arguments: ['in', 'out'] }).buffers;
  const wrong = [];
  let compared = 0;
  inputs.forEach((operands, row) => {
    const wanted = cases.map(([, , meaning]) => meaning(...operands));
    cases.forEach(([instruction, to], i) => {
      if (typeof wanted[i] !== 'bigint' || wanted.slice(0, i).includes('undefined-behavior')) return;
      const at = 2 * (row * cases.length + i);
      const got = BigInt(out[at]) + (BigInt(out[at + 1]) << 64n);
      const areNaN = FLOATS[to] && [got, wanted[i]].every((bits) => Number.isNaN(floatToNumber(to, bits)));
      if (got !== wanted[i] && !areNaN) wrong.push(`${instruction} of ${operands}: ${got}, not ${wanted[i]}`);
      compared++;
    });
  });
  expect(wrong.slice(0, 5)).toEqual([]);
  expect(compared).toBeGreaterThan((COUNT * cases.length) / 3);
}

const INTEGERS = ['i1', 'i8', 'i17', 'i32', 'i40', 'i64', 'i128'];
const binary = (t) => (opcode) => [`${opcode} ${t} %a, %b`, t, (a, b) => computeBinary(opcode, typeNamed(t), a, b)];
const comparison = (t, opcode) => (predicate) => [
  `${opcode} ${predicate} ${t} %a, %b`,
  'i1',
  (a, b) => computeComparison(predicate, typeNamed(t), a, b),
];
const cast = (t, opcode, to) => [
  `${opcode} ${t} %a to ${to}`,
  to,
  (a) => computeCast(opcode, typeNamed(t), typeNamed(to), a),
];
const intrinsic =
  (t, arity, flag = '') =>
  (name) => [
    `call ${t} @llvm.${name}.${suffixOf(t)}(${['a', 'b', 'c']
      .slice(0, arity)
      .map((each) => `${t} %${each}`)
      .join(', ')}${flag})`,
    t,
    (...all) => computeIntrinsic(name, typeNamed(t), [...all.slice(0, arity), ...(flag ? [0n] : [])]),
  ];

test.each(INTEGERS)('%s', (t) => {
  const { bits } = typeNamed(t);
  const shifts = ['shl', 'lshr', 'ashr'];
  compare(t, [
    ...['add', 'sub', 'mul', 'and', 'or', 'xor', ...shifts].map(binary(t)),
    ...shifts.flatMap((opcode) =>
      [0, 5, 32, 37]
        .filter((n) => n < bits)
        .map((n) => [`${opcode} ${t} %a, ${n}`, t, (a) => computeBinary(opcode, typeNamed(t), a, BigInt(n))]),
    ),
    ...['eq', 'ne', 'ult', 'uge', 'sle', 'sgt'].map(comparison(t, 'icmp')),
    ...INTEGERS.flatMap((to) =>
      (typeNamed(to).bits > bits ? ['zext', 'sext'] : to === t ? [] : ['trunc']).map((opcode) => cast(t, opcode, to)),
    ),
    ...Object.keys(FLOATS).flatMap((to) => [cast(t, 'sitofp', to), cast(t, 'uitofp', to)]),
    ...['smax', 'umin', 'uadd.sat', 'usub.sat', 'sadd.sat'].map(intrinsic(t, 2)),
    ...['ctpop', 'bitreverse', ...(bits % 16 ? [] : ['bswap'])].map(intrinsic(t, 1)),
    ...['abs', 'ctlz', 'cttz'].map(intrinsic(t, 1, ', i1 false')),
    ...['fshl', 'fshr'].map(intrinsic(t, 3)),
    ...['udiv', 'urem', 'sdiv', 'srem'].map(binary(t)),
  ]);
});

test.each(Object.keys(FLOATS))('%s', (t) => {
  const { bits } = typeNamed(t);
  compare(t, [
    ...['fadd', 'fsub', 'fmul', 'fdiv', 'frem'].map(binary(t)),
    ...['oeq', 'one', 'olt', 'oge', 'ord', 'uno', 'ueq', 'une', 'ult', 'ugt', 'ule', 'uge'].map(comparison(t, 'fcmp')),
    ...Object.keys(FLOATS)
      .filter((to) => typeNamed(to).bits !== bits)
      .map((to) => cast(t, typeNamed(to).bits > bits ? 'fpext' : 'fptrunc', to)),
    ...['i8', 'i32', 'i40', 'i64'].flatMap((to) => [cast(t, 'fptosi', to), cast(t, 'fptoui', to)]),
    ...['fabs', 'sqrt', 'floor', 'ceil', 'trunc', 'round', 'rint'].map(intrinsic(t, 1)),
    ...['minimum', 'maximumnum'].map(intrinsic(t, 2)),
    intrinsic(t, 3)('fma'),
  ]);
});

test('bits that pass through a float, a barrier and a phi are kept, even those of a signalling NaN', () => {
  const body = `%v = load float, ptr addrspace(1) %own; call void @_Z7barrierj(i32 2); br label %next
    next: %w = phi float [%v, %entry]; %bits = bitcast float %w to i32; %more = add i32 %bits, 1
    %halves = bitcast i32 %more to <2 x half>; %back = bitcast <2 x half> %halves to float; store float %back, ptr addrspace(1) %own`;
  const out = Uint32Array.from(
    { length: 64 * 2000 },
    (_, i) => [0x7f800001, 0xffa07c01, 0x7fc00005, 0x7c01fd00][i % 4],
  );
  const { buffers } = launch(openCl(body), { groups: [2000], groupSize: [64], buffers: { out }, arguments: ['out'] });
  expect(out.findIndex((bits, i) => buffers.out[i] !== bits + 1)).toBe(-1);
});

test('fma of floats rounds once where a double would land between two floats', () => {
  const body = `%x = load float, ptr addrspace(1) %own
    %y = call float @llvm.fma.f32(float %x, float %x, float 0x3AF0000000000000); store float %y, ptr addrspace(1) %own`;
  const buffers = { out: Float32Array.of(1 + 2 ** -12) };
  const { out } = launch(openCl(body), { groupSize: [1], buffers, arguments: ['out'] }).buffers;
  expect(out[0]).toBe(1 + 2 ** -11 + 2 ** -23);
});

test.each([
  ['float', Float32Array, 2 ** -20],
  ['double', Float64Array, 2 ** -40],
])('fmuladd of %s does not round its product', (t, Values, small) => {
  const body = `%at = getelementptr ${t}, ptr addrspace(1) %out, i32 %id; %x = load ${t}, ptr addrspace(1) %at
    %y = call ${t} @llvm.fmuladd.${suffixOf(t)}(${t} %x, ${t} %x, ${t} -1.0); store ${t} %y, ptr addrspace(1) %at`;
  const buffers = { out: Values.of(1 + small, Infinity) };
  const { out } = launch(openCl(body), { groupSize: [2], buffers, arguments: ['out'] }).buffers;
  expect([...out]).toEqual([2 * small + small * small, Infinity]);
});
