import { effectsOf, foldInstruction, isConvergent, isRemovable } from '@gpuir/ir-analysis';
import { printName } from '@gpuir/ir-core';
import { parseModule } from '@gpuir/ir-parser';
import { dxilCallModel, dxilOperationOf, dxilOperations } from '../index.js';

const models = [dxilCallModel];

/** `operands` are separated by `;`, and one without a type has that of the one before. */
function callOf(name: string, result: string, operands: string, attributes = '') {
  const { opcode, functionName } = [...dxilOperations().values()].find((operation) => operation.name === name)!;
  let type = 'i32';
  const typed = [`${opcode}`, ...operands.split('; ').filter(Boolean)].map((operand) => {
    const [, written, value] = /^(<.*?> |\w+ )?(.*)$/.exec(operand)!;
    return [(type = written ?? type), value];
  });
  const text = `declare ${result} @${functionName}.x(${typed.map(([each]) => each)})
    define void @f() ${attributes} {
      call ${result} @${functionName}.x(${typed.map((pair) => pair.join(' '))})
      ret void
    }`;
  return parseModule(text).getFunction('f')!.entry.first!;
}

function fold(...call: Parameters<typeof callOf>) {
  const constant = foldInstruction(callOf(...call), { models });
  if (constant?.kind === 'float') return constant.value;
  return constant?.kind === 'int' && constant.type.bits > 1 ? Number(constant.signed) : constant && printName(constant);
}

const NAN = '0x7FF8000000000000';
const INFINITY = '0x7FF0000000000000';
const SUBNORMAL = '0x36A0000000000000';
const LEAST_NORMAL = '0x3810000000000000';
/** 1 + 2^-12, whose square needs 25 bits, and -(1 + 2^-11). */
const CANCELLING = 'float 0x3FF0010000000000; 0x3FF0010000000000; 0xBFF0020000000000';

test.each([
  ['FAbs', 'float', 'float -2.5', 2.5],
  ['IMul', '{ i32, i32 }', 'i32 -2; 3', '{ i32 -1, i32 -6 }'],
  ['UMul', '{ i32, i32 }', 'i32 -2; 3', '{ i32 2, i32 -6 }'],
  ['Dot2AddHalf', 'float', 'float 0.5; half 1.0; 2.0; 3.0; 4.0', 11.5],
  ['Dot2AddHalf', 'float', 'float 0.5; half 300.0; 0.0; 300.0; 0.0', undefined],
  ['FMax', 'half', 'half 0xH7C01; 1.0', undefined],
  ['Saturate', 'float', 'float 1.5', 1],
  ['Saturate', 'float', 'float -1.5', 0],
  ['Saturate', 'float', `float ${NAN}`, 0],
  ['Saturate', 'half', 'half 0xH0001', 2 ** -24],
  ['IsNaN', 'i1', `float ${NAN}`, 'true'],
  ['IsInf', 'i1', `float ${INFINITY}`, 'true'],
  ['IsFinite', 'i1', `float ${INFINITY}`, 'false'],
  ['IsNormal', 'i1', `float ${SUBNORMAL}`, 'false'],
  ['IsNormal', 'i1', `float ${LEAST_NORMAL}`, 'true'],
  ['Cos', 'float', 'float 0.0', 1],
  ['Sin', 'float', 'float 1.0', Math.fround(0.8414709848)],
  ['Tan', 'float', 'float 1.0', Math.fround(1.5574077247)],
  ['Acos', 'float', 'float -1.0', Math.fround(Math.PI)],
  ['Asin', 'float', 'float 1.0', Math.fround(Math.PI / 2)],
  ['Atan', 'float', 'float 1.0', Math.fround(Math.PI / 4)],
  ['Hcos', 'float', 'float 1.0', Math.fround(1.5430806348)],
  ['Hsin', 'float', 'float 1.0', Math.fround(1.1752011936)],
  ['Htan', 'float', 'float 1.0', Math.fround(0.761594156)],
  ['Exp', 'float', 'float 3.0', 8],
  ['Log', 'float', 'float 8.0', 3],
  ['Sqrt', 'float', 'float 6.25', 2.5],
  ['Rsqrt', 'float', 'float 16.0', 0.25],
  ['Frc', 'float', 'float -1.25', 0.75],
  ['Round_ne', 'float', 'float 2.5', 2],
  ['Round_ne', 'float', 'float -0.5', -0],
  ['Round_ni', 'float', 'float -1.25', -2],
  ['Round_pi', 'float', 'float 1.25', 2],
  ['Round_z', 'float', 'float -1.75', -1],
  ['FMax', 'float', `float ${NAN}; -1.0`, -1],
  ['FMax', 'double', 'double 1.0; 2.0', 2],
  ['FMin', 'float', `float 1.0; ${NAN}`, 1],
  ['FMin', 'float', 'float 1.0; 2.0', 1],
  ['FMad', 'float', CANCELLING, 0],
  ['Fma', 'float', CANCELLING, 2 ** -24],
  ['Dot2', 'float', 'float 1.0; 2.0; 3.0; 4.0', 11],
  ['Dot3', 'float', 'float 1.0; 2.0; 3.0; 4.0; 5.0; 6.0', 32],
  ['Dot4', 'half', 'half 1.0; 2.0; 3.0; 4.0; 5.0; 6.0; 7.0; 8.0', 70],
  ['FDot', 'float', '<2 x float> <float 1.0, float 2.0>; <float 3.0, float 4.0>', 11],
  ['Bfrev', 'i16', 'i16 6', 0x6000],
  ['Countbits', 'i32', 'i64 -1', 64],
  ['FirstbitLo', 'i32', '24', 3],
  ['FirstbitLo', 'i32', '0', -1],
  ['FirstbitHi', 'i32', '1', 31],
  ['FirstbitHi', 'i32', 'i64 1', 63],
  ['FirstbitHi', 'i32', 'i16 0', -1],
  ['FirstbitSHi', 'i32', '-2', 31],
  ['FirstbitSHi', 'i32', '-1', -1],
  ['FirstbitSHi', 'i32', '1073741824', 1],
  ['IMax', 'i32', '-1; 1', 1],
  ['IMin', 'i32', '-1; 1', -1],
  ['UMax', 'i32', '-1; 1', -1],
  ['UMin', '<2 x i32>', '<2 x i32> <i32 -1, i32 2>; <i32 1, i32 3>', '<i32 1, i32 2>'],
  ['UDiv', '{ i32, i32 }', '7; 2', '{ i32 3, i32 1 }'],
  ['UDiv', '{ i32, i32 }', '7; 0', '{ i32 -1, i32 -1 }'],
  ['UAddc', '{ i32, i1 }', '-1; 3', '{ i32 2, i1 true }'],
  ['USubb', '{ i32, i1 }', '1; 3', '{ i32 -2, i1 true }'],
  ['IMad', 'i32', '-3; 4; 5', -7],
  ['UMad', 'i32', '65536; 65536; 5', 5],
  ['Msad', 'i32', `${0x05000a}; ${0x09ff03}; 100`, 111],
  ['Ubfe', 'i32', `4; 8; ${0xabcd}`, 0xb],
  ['Ibfe', 'i32', `4; 8; ${0xabcd}`, -5],
  ['Ubfe', 'i32', '32; 0; -1', 0],
  ['Ubfe', 'i32', `36; 40; ${0xabcd}`, 0xb],
  ['Ubfe', 'i32', '8; 28; -1', 15],
  ['Ibfe', 'i32', '8; 28; -2147483648', -8],
  ['Bfi', 'i32', `4; 36; 255; ${0x1001}`, 0x10f1],
  ['Dot4AddI8Packed', 'i32', `10; ${0x02ff}; ${0x0304}`, 12],
  ['Dot4AddU8Packed', 'i32', `10; ${0x02ff}; ${0x0304}`, 1036],
  ['VectorReduceAnd', 'i32', '<2 x i32> <i32 6, i32 3>', 2],
  ['VectorReduceOr', 'i32', '<2 x i32> <i32 6, i32 3>', 7],
  ['MakeDouble', 'double', `0; ${0x3ff80000}`, 1.5],
  ['SplitDouble', '{ i32, i32 }', 'double 1.5', `{ i32 0, i32 ${0x3ff80000} }`],
  ['BitcastF32toI32', 'i32', 'float 1.0', 0x3f800000],
  ['LegacyF32ToF16', 'i32', 'float -2.0', 0xc000],
  ['LegacyF16ToF32', 'float', `${0x1234c000}`, -2],
  ['LegacyDoubleToFloat', 'float', 'double 0.1', Math.fround(0.1)],
  ['LegacyDoubleToSInt32', 'i32', 'double -2.75', -2],
])('%s to %s of %s is %s', (name, result, operands, expected) => {
  expect(fold(name, result, operands)).toBe(expected);
});

test.each([
  ['a NaN result', 'Sqrt', 'float', 'float -1.0'],
  ['two NaNs', 'FMin', 'float', `float ${NAN}; ${NAN}`],
  ['two zeros', 'FMax', 'float', 'float 0.0; -0.0'],
  ['a subnormal operand', 'Round_pi', 'float', `float ${SUBNORMAL}`],
  ['a subnormal result', 'Exp', 'float', 'float -140.0'],
  ['a subnormal on the way', 'FMad', 'float', `float ${LEAST_NORMAL}; 0.5; ${LEAST_NORMAL}`],
  ['a fraction that rounds to 1', 'Frc', 'float', 'float 0xBC00000000000000'],
  ['a sum that may saturate', 'Msad', 'i32', '1; 9; -1'],
  ['an inexact narrowing', 'LegacyF32ToF16', 'i32', 'float 0x3FB99999A0000000'],
  ['a number out of range', 'LegacyDoubleToUInt32', 'i32', 'double -1.0'],
  ['a derivative', 'DerivFineX', 'float', 'float 1.0'],
  ['an undefined operand', 'IMax', 'i32', 'undef; 1'],
  ['too few operands', 'IMax', 'i32', '1'],
  ['operands of the wrong kind', 'FAbs', 'i32', '1'],
  ['a result of the wrong shape', 'UDiv', 'i32', '1; 1'],
  ['a conversion of the wrong types', 'MakeDouble', 'double', 'i64 1; 1'],
])('declines %s', (_, name, result, operands) => {
  expect(fold(name, result, operands)).toBeUndefined();
});

test('a function that preserves subnormals gets them folded', () => {
  expect(fold('Round_pi', 'float', `float ${SUBNORMAL}`, '"fp32-denorm-mode"="preserve"')).toBe(1);
});

test.each([
  ['LoadInput', { writes: false, removable: true, convergent: false }],
  ['SampleLevel', { writes: false, removable: true, convergent: false }],
  ['Sample', { writes: false, removable: true, convergent: true }],
  ['DerivCoarseY', { writes: false, removable: true, convergent: true }],
  ['StoreOutput', { writes: true, removable: false, convergent: false }],
  ['WaveActiveOp', { writes: true, removable: false, convergent: true }],
  ['BarrierByMemoryType', { writes: true, removable: false, convergent: true }],
])('%s has its effects without any attribute', (name, expected) => {
  const call = callOf(name, 'void', '');
  const { writes } = effectsOf(call, models);
  expect({ writes, removable: isRemovable(call, models), convergent: isConvergent(call, models) }).toEqual(expected);
});

test('a call is an operation only if its opcode is a known constant and its callee is of that family', () => {
  const module = parseModule(`declare i32 @dx.op.unary.i32(i32, i32)
    declare i32 @dx.op.unaryBits.i32(i32, i32)
    define void @f(i32 %opcode) {
      call i32 @dx.op.unary.i32(i32 30, i32 1)
      call i32 @dx.op.unaryBits.i32(i32 30, i32 1)
      call i32 @dx.op.unary.i32(i32 9999, i32 1)
      call i32 @dx.op.unary.i32(i32 %opcode, i32 1)
      ret void
    }`);
  const [known, ...others] = module.getFunction('f')!.instructions().map(dxilOperationOf);
  expect(known).toEqual({
    opcode: 30,
    name: 'Bfrev',
    functionName: 'dx.op.unary',
    memory: 'none',
    isWave: false,
    operands: ['value'],
  });
  expect(others.filter(Boolean)).toEqual([]);
});
