/** File-based tests for passes, analyses and lint rules, with any test framework. */
export { type FileTest, fileTests, type FileTestOptions } from './file-tests.js';
