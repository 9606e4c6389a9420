/** Reads LLVM bitcode and DXIL containers. */
export { type BitcodeOptions, readBitcode } from './read-bitcode.js';
