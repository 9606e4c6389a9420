/** Reads LLVM's text, in any dialect from 3.7 to 22. */
export { parseModule, type ParseOptions } from './parse-module.js';
