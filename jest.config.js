/** One Jest project for the whole repository, which starts faster than one per package. */
import preset from './jest.preset.js';

/** @type {import('jest').Config} */
export default {
  ...preset,
  testMatch: ['<rootDir>/{packages,examples,tools}/**/*.test.{ts,mjs}'],
  modulePathIgnorePatterns: ['<rootDir>/\\.(cache|nx)/'],
  collectCoverageFrom: ['packages/*/src/**/*.ts'],
  coverageProvider: 'v8',
  watchman: false,
};
