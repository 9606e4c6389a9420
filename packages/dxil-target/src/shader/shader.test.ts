import { Builder, constantFloat, printGlobal, printInstruction, verifyModule } from '@gpuir/ir-core';
import { readModule } from '@gpuir/toolkit';
import { names, open, write } from '../../test/shaders.js';
import { dxilOperandOf, dxilOperationOf, dxilOperations, shaderOf } from '../index.js';
import { operationDetails } from '../operations/operations.js';

const callsIn = (shader) =>
  shader.module
    .definitions()
    .flatMap((fn) => fn.instructions())
    .filter((each) => dxilOperationOf(each));
const builderIn = (shader) => Builder.atStart(shader.entryPoints[0].fn.entry);

test('a module that is no shader has no view', () => {
  expect(shaderOf(readModule('declare void @f()'))).toBeUndefined();
});

test('entry points have the attributes of their stages', () => {
  expect(open('tessellate').entryPoints).toMatchObject([
    {
      stage: 'hull',
      patchConstantFunction: { kind: 'function' },
      tessellation: { domain: 'tri', partitioning: 'fractional_odd', outputControlPoints: 3 },
      patchConstants: [{ semantic: 'SV_TessFactor', indices: [0, 1, 2], firstColumn: 3 }, { register: 3 }],
    },
  ]);
  const [{ geometry, outputs }] = open('geometry').entryPoints;
  expect(geometry).toMatchObject({ maxVertices: 4, streamMask: 3 });
  expect(outputs[1]).toMatchObject({ semantic: 'TEXCOORD', indices: [3, 4], type: 'half', columns: 2, stream: 0 });
  expect(outputs[2]).toMatchObject({ systemValue: 'RenderTargetArrayIndex', stream: 1 });
  expect(open('amplify').entryPoints).toMatchObject([{ groupSize: [8, 1, 1], payloadSize: 32 }]);
  expect(open('graph').entryPoints.find(({ name }) => name === 'split')).toMatchObject({
    waveSize: { minimum: 16, maximum: 32 },
    node: {
      launch: 'broadcasting',
      maxDispatchGrid: [8, 8, 1],
      outputs: [{ target: { name: 'leaf' }, maxRecords: 4 }, { arraySize: 3 }],
    },
  });
});

test('resources have their names and layouts from the reflection', () => {
  const shader = open('layouts');
  const [scene, particles] = shader.resources;
  expect(shader.resources).toMatchObject([
    { name: 'Scene', class: 'CBV', register: 2, space: 1, count: 1 },
    { name: 'particles', kind: 'StructuredBuffer', stride: 20, count: Infinity },
    { name: 'images', class: 'UAV', componentType: 'float', componentCount: 4, count: 3 },
  ]);
  const flat = (fields) =>
    fields.flatMap((each) => [`${each.offset} ${each.size} ${each.type} ${each.name}`, ...flat(each.fields ?? [])]);
  expect(flat(shader.fieldsOf(scene))).toEqual([
    '0 4 float exposure',
    '16 92 Light lights',
    '16 12 float3 direction',
    '28 2 half power',
    '32 28 float2x3 frame',
    '112 48 float4x3 view',
    '160 4 uint16_t2 tile',
    '176 40 double bias',
  ]);
  expect(flat(shader.fieldsOf(particles))).toEqual(['0 12 float3 position', '12 4 uint age', '16 4 half2 size']);
});

test.each([
  ['layouts', 'RawBufferLoad', 'srv', 'particles', true],
  ['handles', 'RawBufferStore', 'uav', 'counts', false],
  ['stages', 'Sample', 'srv', 'maps', true],
  ['subobjects', 'TextureStore', 'srv', 'image', false],
])('in %s, the handle of %s leads to its resource', (name, operation, operand, resource, isNonUniform) => {
  const shader = open(name);
  const handle = dxilOperandOf(
    callsIn(shader).find((call) => dxilOperationOf(call)!.name === operation),
    operand,
  )!;
  expect(shader.sourcesOf(handle)).toMatchObject([{ resource: { name: resource }, isNonUniform }]);
  expect(shader.resourceOf(handle)).toBe(shader.resources.find((each) => each.name === resource));
});

test('a choice between handles has both sources, and no one resource', () => {
  const shader = open('histogram');
  const builder = builderIn(shader);
  const bound = shader.createHandle(builder, shader.resources[1]);
  const heap = shader.call(builder, 'CreateHandleFromHeap', { index: 3, samplerHeap: false, nonUniformIndex: true });
  const choice = builder.select(shader.call(builder, 'WaveIsFirstLane'), bound, heap);
  expect(shader.sourcesOf(choice)).toMatchObject([
    { heap: 'resource', isNonUniform: true },
    { resource: { name: 'bins' } },
  ]);
  expect(shader.resourceOf(choice)).toBeUndefined();
});

describe.each(names)('in %s', (name) => {
  test('each operation is declared as DXC declared it', () => {
    const shader = open(name);
    const { module } = shader;
    for (const call of new Map(callsIn(shader).map((each) => [each.calledFunction, each])).values()) {
      const { calledFunction: theirs } = call;
      const operation = dxilOperationOf(call)!;
      const { result, operandTypes, overloads } = operationDetails(operation.name)!;
      const overload = operandTypes.includes('T')
        ? undefined
        : overloads && (result === 'T' ? call.type : call.type.fields[0]);
      const wanted = [theirs.name, theirs.functionType, theirs.attributes.fn.all()];
      theirs.setName(`${operation.functionName}.old`);
      const operands = Object.fromEntries(operation.operands.map((key, index) => [key, call.operand(index + 1)]));
      const ours = shader.call(Builder.before(call), operation.name, operands, overload).calledFunction!;
      expect([ours.name, ours.functionType, ours.attributes.fn.all()]).toEqual(wanted);
    }
    expect(verifyModule(module)).toEqual([]);
  });

  test('a resource that is added can be used, and is there when the container is read', () => {
    const shader = open(name);
    shader.setRootSignature(undefined);
    const wanted = {
      name: 'extra',
      class: 'UAV',
      kind: 'StructuredBuffer',
      stride: 12,
      register: 2,
      space: 9,
      count: 4,
    } as const;
    const builder = builderIn(shader);
    const handle = shader.createHandle(builder, shader.addResource(wanted), { index: 3 });
    shader.call(
      builder,
      'AtomicBinOp',
      { handle, atomicOp: 0, offset0: 0, offset1: 0, newValue: 1 },
      shader.module.types.i32,
    );
    const [source] = shader.sourcesOf(handle)!;
    expect(source).toMatchObject({ resource: wanted, properties: { class: 'UAV', stride: 12 } });
    expect(Number(source.index.unsigned) - source.firstIndex).toBe(3);
    const written = open(write(shader.module));
    expect(written.resources.at(-1)).toMatchObject(wanted);
    expect(written.flags).toContain('RawAndStructuredBuffers');
  });
});

test('every operation can be called', () => {
  const shader = open('stages');
  const { types } = shader.module;
  const special = { struct: types.addStruct('struct.Any', [types.i32]), vector: types.vector(types.float, 2) };
  for (const { name } of dxilOperations().values()) {
    const { overloads = [], overloadCount = 0 } = operationDetails(name)!;
    const chosen =
      overloadCount > 0
        ? new Array(overloadCount).fill(special.struct)
        : overloads.slice(0, 1).map((each) => special[each] ?? types[each]);
    expect(dxilOperationOf(shader.call(builderIn(shader), name, {}, chosen))?.name).toBe(name);
  }
});

test('a call takes its overload from an operand, and turns numbers into constants', () => {
  const shader = open('handles');
  const call = shader.call(builderIn(shader), 'FMax', { a: constantFloat(shader.module.types.double, 1), b: 2 });
  expect(printInstruction(call)).toContain(
    'call double @dx.op.binary.f64(i32 35, double 1.000000e+00, double 2.000000e+00)',
  );
  expect(printGlobal(call.calledFunction!)).toContain('declare double @dx.op.binary.f64(i32, double, double)');
});

test.each([
  ['Max', {}, undefined, "'Max' is not a DXIL operation"],
  ['FMax', { x: 1 }, 'float', "FMax has no operand 'x': it takes a, b"],
  [
    'FMax',
    { a: 1, b: 2 },
    undefined,
    'FMax takes one of the overloads half, float, double, vector, and was given none',
  ],
  ['Sin', { value: 1 }, 'double', 'and was given double'],
  [
    'GetDimensions',
    { handle: 1 },
    undefined,
    "operand 'handle' of GetDimensions must be %dx.types.Handle, not a number",
  ],
  ['QuadVote', {}, undefined, 'QuadVote needs shader model 6.7, and this shader has 6.6'],
])('a wrong call of %s is refused', (name, operands, overload, message) => {
  const shader = open('handles');
  expect(() => shader.call(builderIn(shader), name, operands, overload && shader.module.types[overload])).toThrow(
    message,
  );
});

test('a resource cannot take a register that is taken', () => {
  const resource = { name: 'late', class: 'SRV', kind: 'Texture2D', register: 900 } as const;
  expect(() => open('layouts').addResource(resource)).toThrow("it would clash with 'particles' (t4-)");
});
