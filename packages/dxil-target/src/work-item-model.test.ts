import { fileTests } from '@gpuir/pass-testing';
import pocl from '@gpuir/pocl-analysis';
import plugin from './index.js';

const folder = new URL('../test/work-item-model', import.meta.url);
for (const { name, run } of fileTests(folder, { plugins: [plugin, pocl] })) test(name, run);
