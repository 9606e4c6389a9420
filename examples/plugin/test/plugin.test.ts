import { fileTests } from '@gpuir/pass-testing';
import plugin from '../src/index.js';

for (const { name, run } of fileTests(new URL('cases', import.meta.url), { plugins: [plugin] })) test(name, run);
