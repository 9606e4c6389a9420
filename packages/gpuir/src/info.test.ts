import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BROKEN, root, scratch } from '../test/scratch.js';
import { createRegistry, describeModule, infoToText, plugins, readModule } from './index.js';

const shader = (name) => readFileSync(join(root, 'packages/dxil-target/test/shaders', `${name}.dxil`));
const described = (source) => describeModule(readModule(source), createRegistry(plugins));

const CUDA = `target triple = "nvptx64-nvidia-cuda"
@flags = internal addrspace(3) global [3 x i8] undef
@tile = internal addrspace(3) global [64 x float] undef, align 16
@rest = external addrspace(3) global [0 x i8]
define ptx_kernel void @_Z4blurPf5Shape(ptr addrspace(1) %out, ptr byval({ i32, float }) %shape) "nvvm.reqntid"="8,4" {
  store i8 0, ptr addrspace(3) @flags
  call void @fill()
  ret void
}
define ptx_kernel void @other(i32 %0) {
  store i8 0, ptr addrspace(3) @rest
  ret void
}
define void @fill() {
  store float 0.0, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  ret void
}`;

test('a kernel has its arguments, its stated size, and the shared memory that it and its callees use', () => {
  expect(described(CUDA).kernels).toMatchObject([
    {
      sourceName: 'blur',
      arguments: [
        { name: 'out', memory: 'global' },
        { name: 'shape', type: '{ i32, float }', memory: null },
      ],
      sharedMemory: 272,
      hasDynamicSharedMemory: false,
      groupSize: [8, 4, 1],
    },
    {
      name: 'other',
      sourceName: null,
      arguments: [{ name: null }],
      sharedMemory: 0,
      hasDynamicSharedMemory: true,
      groupSize: null,
    },
  ]);
});

test('the example in the manual is what it prints', () => {
  const [, command, wanted] = /^\$ gpuir (.*)\n([^]*?)^```/m.exec(
    readFileSync(join(root, 'docs/commands/info.md'), 'utf8'),
  )!;
  expect(scratch().gpuir(command, { cwd: root }).stdout).toBe(wanted);
});

test("a shader's text has its signatures, resources, layouts, root signature and subobjects", () => {
  const text = ['material', 'layouts', 'stages', 'geometry', 'graph']
    .map((name) => infoToText(described(shader(name))))
    .join('');
  const lines = text.split('\n').map((line) => line.trim().replace(/ +/g, ' '));
  expect(lines).toEqual(
    expect.arrayContaining([
      'Parts SFI0 ISG1 OSG1 PSV0 RTS0 STAT HASH DXIL',
      'TEXCOORD 0 float2 0 xy xy linear',
      'particles SRV t4 0 unbounded StructuredBuffer, stride 20',
      '32 28 row_major float2x3 lights[2].frame',
      '0 table all t0-t7',
      'binding SubobjectToExportsAssociation everything for hit, paint',
      'Exports fetch',
      'Input primitive triangle',
      'Output leaf, records of 12 bytes, at most 4',
    ]),
  );
});

test('a name cannot start a line or steer the terminal', () => {
  expect(infoToText(described('define spir_kernel void @"a\\0A\\1B[2J"() {\nret void\n}'))).toContain(
    'Kernel a\\0A\\1B[2J\n',
  );
});

test('one file is an object in JSON', () => {
  const { stdout, status } = scratch({ 'a.cso': shader('material') }).gpuir('info --format json a.cso');
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    format: 'container',
    dialect: 'dxil',
    shaderModel: '6.0',
    parts: expect.arrayContaining(['SFI0', 'RTS0']),
    entryPoints: [{ name: 'main', stage: 'pixel' }],
    resources: [
      { name: 'Material', class: 'CBV', register: 0, space: 0, count: 1, fields: [{ name: 'tint', offset: 0 }] },
      {},
      {},
    ],
  });
});

test('a folder is a list, in which a bad file does not stop the others', () => {
  const { gpuir } = scratch({ 'all/a.ll': BROKEN, 'all/b.ll': '', 'all/c.ll': CUDA });
  const { stdout, stderr, status } = gpuir('info --format json all');
  expect(status).toBe(1);
  expect(stderr).toMatch(/a\.ll:2:.*error[^]*b\.ll: error: the input is empty/);
  expect(JSON.parse(stdout)).toMatchObject([
    { error: expect.stringContaining('%missing') },
    { file: 'all/b.ll' },
    { format: 'text' },
  ]);
});
