import { fileTests } from '@gpuir/pass-testing';
import plugin from '../index.js';

for (const { name, run } of fileTests(new URL('../../test/rules', import.meta.url), { plugins: [plugin] }))
  test(name, run);
