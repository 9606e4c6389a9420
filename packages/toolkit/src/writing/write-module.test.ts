import { containerOf, containerWriters } from '@gpuir/ir-analysis';
import { printModule } from '@gpuir/ir-core';
import { definePlugin } from '@gpuir/pass-registry';
import { sample } from '../../../ir-bitcode/test/samples.js';
import { createRegistry, inputFormatOf, readModule, writeModule } from '../index.js';

const TEXT = 'define i32 @f() {\n  ret i32 7\n}\n';
const registryWith = (write) =>
  createRegistry([definePlugin({ name: 'test', extensions: [containerWriters.entry({ name: 'Test', write })] })]);

test('writes text by default, and bitcode on request', () => {
  const module = readModule(TEXT);
  expect(Buffer.from(writeModule(module)).toString()).toBe(printModule(module));
  const read = readModule(writeModule(module, { format: 'bitcode' }), { name: module.name });
  expect(printModule(read)).toBe(printModule(module));
  expect([inputFormatOf(module), inputFormatOf(read)]).toEqual(['text', 'bitcode']);
  expect(writeModule(read, { format: 'input' })).toEqual(writeModule(read, { format: 'bitcode' }));
});

test("a module keeps its container's parts, whatever becomes of the caller's bytes", () => {
  const bytes = sample('early-return.dxil');
  const module = readModule(bytes);
  bytes.fill(0);
  expect(inputFormatOf(module)).toBe('container');
  expect(containerOf(module).bytes).toEqual(sample('early-return.dxil'));
  expect(containerOf(module).parts.at(-1).name).toBe('DXIL');
});

test('a container is refused for a wrong digest, unless that is to be ignored', () => {
  const bytes = sample('early-return.dxil');
  bytes[5] ^= 1;
  expect(() => readModule(bytes)).toThrow('digest');
  expect(readModule(bytes, { ignoreDigest: true }).definitions()).toHaveLength(1);
});

test('without a plugin for containers, asking for one names the plugin', () => {
  for (const registry of [undefined, createRegistry([])]) {
    expect(() => writeModule(readModule(TEXT), { format: 'container', registry })).toThrow('@gpuir/dxil-target');
  }
});

test('a plugin writes the container with the tools that it is handed, or declines', () => {
  const module = readModule(TEXT, { name: 'a.ll' });
  const registry = registryWith((each, { writeBitcode, warn }) => {
    warn('no parts');
    return writeBitcode(each);
  });
  expect(writeModule(module, { format: 'container', registry })).toEqual(writeModule(module, { format: 'bitcode' }));
  expect(module.warnings).toEqual([{ severity: 'warning', file: 'a.ll', message: 'no parts' }]);
  expect(() => writeModule(module, { format: 'container', registry: registryWith(() => undefined) })).toThrow(
    'not a module of Test',
  );
});
