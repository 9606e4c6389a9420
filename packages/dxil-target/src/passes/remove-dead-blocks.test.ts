import transforms from '@gpuir/ir-transforms';
import { fileTests } from '@gpuir/pass-testing';
import dxil from '../index.js';

const folder = new URL('../../test/dxil-remove-dead-blocks', import.meta.url);
for (const { name, run } of fileTests(folder, { plugins: [dxil, transforms] })) test(name, run);
