import { fileTests } from '@gpuir/pass-testing';
import dxil from '../index.js';

const folder = new URL('../../test/dxil-fix-array-init', import.meta.url);
for (const { name, run } of fileTests(folder, { plugins: [dxil] })) test(name, run);
