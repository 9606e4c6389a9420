/** How Jest runs this repository's TypeScript: as ES modules, straight from the sources, without type checks. */
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('.', import.meta.url));

/** @type {import('jest').Config} */
export default {
  testEnvironment: 'node',
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': ['ts-jest', { useESM: true, tsconfig: `${root}tsconfig.jest.json` }],
  },
  moduleNameMapper: {
    '^@gpuir/([^/]+)/(internal|launch)$': `${root}packages/$1/src/$2.ts`,
    '^@gpuir/([^/]+)$': `${root}packages/$1/src/index.ts`,
    '^gpuir$': `${root}packages/gpuir/src/index.ts`,
    '^(\\.{1,2}/.*)\\.js$': ['$1.ts', '$1.js'],
  },
  // Only a guard against hangs: no test may depend on how fast the machine is.
  testTimeout: 120_000,
};
