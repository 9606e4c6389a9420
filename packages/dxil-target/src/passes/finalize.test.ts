import { Builder, printModule } from '@gpuir/ir-core';
import { readModule, runPasses } from '@gpuir/toolkit';
import { bytesOf, names, open, partsOf, registry, write } from '../../test/shaders.js';
import { shaderOf } from '../index.js';

function finalized(text, { profile = '!"ps", i32 6, i32 7', validator = 8, resources = 'null', flags = 1n } = {}) {
  const module = readModule(`${text}
    !dx.shaderModel = !{!90}
    !dx.valver = !{!91}
    !dx.entryPoints = !{!92}
    !dx.resources = !{!93}
    !90 = !{${profile}}
    !91 = !{i32 1, i32 ${validator}}
    !92 = !{void ()* @main, !"main", null, !93, !{i32 0, i64 ${flags}}}
    !93 = !{null, ${resources}, null, null}`);
  runPasses(module, 'dxil-finalize', registry);
  return shaderOf(module)!;
}
const main = (body, rest = '') =>
  `%dx.types.Handle = type { i8* }\ndefine void @main() {\n${body}\nret void\n}\n${rest}`;
const flagsOf = (...args: Parameters<typeof finalized>) => [...finalized(...args).flags].slice(1);

test.each(names)('leaves what DXC wrote alone: %s', (name) => {
  const { module } = open(name);
  const before = module.editCount;
  runPasses(module, 'dxil-finalize', registry);
  expect(module.editCount).toBe(before);
});

test('erases what nothing reaches, though it uses itself, and nothing else', () => {
  const { module } = finalized(
    main(
      '%x = load i32, i32* getelementptr ([2 x i32], [2 x i32]* @used, i32 0, i32 1)',
      `@used = internal global [2 x i32] zeroinitializer
       @table = internal constant i32 1
       @shared = external addrspace(3) global i32
       @outside = external global i32
       define internal void @spin() {\n%x = load i32, i32* @table\ncall void @spin()\ncall void @dx.op.barrier(i32 80, i32 2)\nret void\n}
       declare void @dx.op.barrier(i32, i32)`,
    ),
  );
  expect([...module.variables(), ...module.functions()].map(({ name }) => name)).toEqual(['used', 'outside', 'main']);
});

test.each([
  ['%x = fadd double 1.0, 2.0', '', ['Doubles']],
  ['%x = sitofp i32 1 to double', '', ['Doubles', 'DoubleExtensions']],
  ['%x = trunc i64 1 to i16', '', ['LowPrecision', 'Int64']],
  [
    '%x = atomicrmw add i64 addrspace(3)* @g, i64 1 seq_cst',
    '@g = external addrspace(3) global i64',
    ['Int64', 'Atomic64OnGroupShared'],
  ],
  ['%x = call i32 @dx.op.waveGetLaneIndex(i32 111)', 'declare i32 @dx.op.waveGetLaneIndex(i32)', ['WaveOps']],
  ['%x = add i32 1, 2', '', []],
])('%s', (body, rest, flags) => {
  expect(flagsOf(main(body, rest), { flags: 0b1000101n })).toEqual(flags);
});

test("a sample's clamp needs tiled resources only from validator 1.8 on", () => {
  const types = 'i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float';
  const args = types.replace('i32', 'i32 60').replace(/(Handle|float|, i32)(?=,)/g, '$1 undef');
  const text = main(`%x = call float @dx.op.sample.f32(${args} 2.0)`, `declare float @dx.op.sample.f32(${types})`);
  expect([7, 8].map((validator) => flagsOf(text, { validator }))).toEqual([[], ['TiledResources']]);
});

test('the promise that resources do not alias is kept while a UAV is used, and never newly made', () => {
  const resources = '!{!{i32 0, i32* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, null}}';
  const using = main(
    '%h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)',
    'declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)',
  );
  const flags = 1n | (1n << 33n);
  expect(flagsOf(using, { resources, flags })).toEqual(['ResourcesDoNotAlias']);
  expect(flagsOf(main(''), { resources, flags })).toEqual([]);
  expect(flagsOf(using, { resources })).toEqual([]);
});

test('writing a container runs it', () => {
  const shader = open('unoptimized');
  shader.setFlags([...shader.flags, 'Doubles']);
  shader.module.declareFunction('dx.op.unused', shader.entryPoints[0].fn.functionType);
  expect(partsOf(write(shader.module)).DXIL).toEqual(partsOf(bytesOf('unoptimized')).DXIL);
});

test('a column that a pass begins to read is marked as used', () => {
  const shader = open('geometry');
  const { fn, inputs } = shader.entryPoints[0];
  const element = inputs.findIndex(({ semantic }) => semantic === 'SV_PrimitiveID');
  expect(inputs[element].usedMask).toBe(0);
  const operands = { inputSigId: element, rowIndex: 0, colIndex: 0 };
  shader.call(Builder.atStart(fn.entry), 'LoadInput', operands, shader.module.types.i32);
  const masks = open(write(shader.module)).entryPoints[0].inputs.map(({ usedMask }) => usedMask);
  expect(masks).toEqual(inputs.map(({ usedMask }, index) => (index === element ? 1 : usedMask)));
});

test('a library loses the resources, entry points and annotations of what was erased', () => {
  const shader = open('rays.debug');
  shader.entryPoints.find(({ stage }) => stage === 'raygeneration')!.fn.erase();
  runPasses(shader.module, 'dxil-finalize', registry);
  expect(shader.resources).toEqual([]);
  expect(shader.module.getNamedMetadata('dx.entryPoints')).toHaveLength(3);
  expect(printModule(shader.module)).not.toMatch(/^!\d+ = !\{.*void \(\)\* undef/m);
});

test('declines a module that is no shader', () => {
  const module = readModule('declare void @f()');
  runPasses(module, 'dxil-finalize', registry);
  expect(module.functions()).toHaveLength(1);
});
