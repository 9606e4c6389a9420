/** Holds the launch's fast arithmetic to the call model's, wherever that determines a result. */
import { Builder, floatFromNumber, floatToNumber } from '@gpuir/ir-core';
import fc from 'fast-check';
import { compiled, launch } from '../../test/launches.js';
import { dxilCallModel, shaderOf } from '../index.js';
import { operationDetails } from '../operations/operations.js';
import { ARITHMETIC } from './arithmetic.js';

const TRIALS = 48;
const SLOT = 8;
const EDGES = [0n, 1n, -1n, 0x8000n, 0x7fffn, 1n << 31n, (1n << 31n) - 1n, 1n << 63n];

const cases = Object.keys(ARITHMETIC).flatMap((name) =>
  (operationDetails(name)!.overloads ?? [undefined])
    .filter((overload) => overload !== 'vector' && !/ack4x8/.test(name))
    .map((overload) => ({ name, overload })),
);

function bitsOf(type) {
  const any = fc.oneof(fc.constantFrom(...EDGES), fc.bigInt({ min: 0n, max: 2n ** 64n - 1n }));
  const ordinary = fc.integer({ min: -24, max: 24 }).map((eighths) => floatFromNumber(type.format, eighths / 8));
  return (type.kind === 'float' ? fc.oneof(any, ordinary, ordinary) : any).map((bits) =>
    BigInt.asUintN(type.bits, bits),
  );
}

/** A kernel whose threads each load the operands from a buffer, and store the results in their place. */
function kernelFor(name, overload) {
  const module = compiled('empty');
  const shader = shaderOf(module)!;
  shader.setFlags([...shader.flags, 'NativeLowPrecision']);
  const typeNamed = (word) => (word[0] === 'i' ? module.types.integer(Number(word.slice(1))) : module.types[word]);
  const { operation, operandTypes } = operationDetails(name)!;
  const types = operandTypes.map((word) => typeNamed(word === 'T' ? overload : word));
  const { fn } = shader.entryPoints[0];
  const builder = Builder.before(fn.entry.first!);
  const resource = shader.addResource({
    name: 'slots',
    class: 'UAV',
    kind: 'StructuredBuffer',
    register: 0,
    stride: SLOT * SLOT,
  });
  const handle = shader.createHandle(builder, resource);
  const index = shader.call(builder, 'ThreadId', { component: 0 });
  const operands = types.map((type, i) => {
    const loaded = shader.call(
      builder,
      'RawBufferLoad',
      { srv: handle, index, elementOffset: SLOT * i, mask: 1, alignment: 4 },
      type,
    );
    return [operation.operands[i], builder.extractvalue(loaded, [0])];
  });
  const call = shader.call(builder, name, Object.fromEntries(operands), overload && typeNamed(overload));
  const results =
    call.type.kind === 'struct' ? call.type.fields.map((_, i) => builder.extractvalue(call, [i])) : [call];
  results.forEach((result, i) => {
    const value0 = result.type === module.types.i1 ? builder.cast('zext', result, module.types.i32) : result;
    shader.call(
      builder,
      'RawBufferStore',
      { uav: handle, index, elementOffset: SLOT * i, value0, mask: 1, alignment: 4 },
      value0.type,
    );
  });
  return { module, call, types, results };
}

/** A launch may make a signalling NaN quiet. */
const isNaNOf = (type, bits) => type.kind === 'float' && Number.isNaN(floatToNumber(type.format, bits));

function run({ module, results }, rows) {
  const slots = BigUint64Array.from(rows.flatMap((row) => Array.from({ length: SLOT }, (_, i) => row[i] ?? 0n)));
  const groups = [Math.ceil(rows.length / 4)];
  const { slots: after, findings } = launch(module, { groups, buffers: { slots }, bindings: { u0: 'slots' } });
  expect(findings).toEqual([]);
  return rows.map((_, row) => results.map(({ type }, i) => BigInt.asUintN(type.bits, after[row * SLOT + i])));
}

test.each(cases)('$name of $overload', ({ name, overload }) => {
  const kernel = kernelFor(name, overload);
  const { compute } = dxilCallModel.meaningOf(kernel.call)!;
  const known = fc
    .sample(fc.tuple(...kernel.types.map(bitsOf)), { numRuns: TRIALS, seed: 1 })
    .map((row) => [row, compute!([0n, ...row], kernel.call)])
    .filter(([, result]) => result !== undefined && !isNaNOf(kernel.call.type, result));
  expect(known.length).toBeGreaterThan(0);
  expect(
    run(
      kernel,
      known.map(([row]) => row),
    ),
  ).toEqual(known.map(([, result]) => [result].flat()));
});

test.each([
  ['Sqrt', [-1e-40], -0],
  ['Log', [1e-40], -Infinity],
  ['FMad', [1e-20, 1e-20, 0], 0],
  ['Frc', [-1e-20], 1 - 2 ** -24],
])('%s of %p, which the model leaves open, is as on a GPU', (name, operands, expected) => {
  const [[bits]] = run(kernelFor(name, 'float'), [operands.map((each) => floatFromNumber('float', each))]);
  expect(floatToNumber('float', bits)).toBe(expected);
});
