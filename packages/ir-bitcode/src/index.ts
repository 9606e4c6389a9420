/** Reads LLVM bitcode and DXIL containers. */
export { type BitcodeOptions, readBitcode } from './reading/read-bitcode.js';
