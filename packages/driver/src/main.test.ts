import fs from 'node:fs';
import { jest } from '@jest/globals';
import { main } from './main.js';

/** Runs the command with no plugin installed. */
async function alone(words) {
  let written = '';
  const spy = jest.spyOn(fs, 'writeSync').mockImplementation((_, bytes) => ((written += bytes), bytes.length));
  const status = await main([...words.split(' '), '--no-config'], async () => ({ url: import.meta.url, plugins: {} }));
  spy.mockRestore();
  return { status, written };
}

test.each([
  ['opt -passes=hlsl-hca a.ll', '@gpuir/dxil-target'],
  ['opt -genx-aggregate-lowering a.ll', '@gpuir/genx-target'],
  ['analyze pocl-vua a.ll', '@gpuir/pocl-analysis'],
  ['lint a.ll', '@gpuir/pocl-analysis'],
  ['passes mem2reg', '@gpuir/ir-transforms'],
])('%s says to install %s', async (words, name) => {
  expect(await alone(words)).toEqual({ status: 2, written: expect.stringContaining(`npm install ${name}\n`) });
});

test.each(['-O2', '-passes=default<O2>'])('%s is told that there are no levels', async (word) => {
  const written = expect.stringContaining('no optimization levels');
  expect(await alone(`opt ${word} a.ll`)).toEqual({ status: 2, written });
});
