import transforms from '@gpuir/ir-transforms';
import { fileTests } from '@gpuir/pass-testing';
import genx from './index.js';

const folder = new URL('../test/aggregate-lowering', import.meta.url);
for (const { name, run } of fileTests(folder, { plugins: [genx, transforms] })) test(name, run);
