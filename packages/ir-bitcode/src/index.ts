/** Reads and writes LLVM bitcode, and reads DirectX containers. */
export { containerDigest } from './containers/digest.js';
export { containerParts } from './containers/find-bitcode.js';
export { type BitcodeOptions, readBitcode } from './reading/read-bitcode.js';
export { BitcodeWriter, writeBitcode } from './writing/write-bitcode.js';
