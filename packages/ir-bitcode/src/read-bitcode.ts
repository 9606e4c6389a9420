import { IrError, type Module } from '@gpuir/ir-core';

export interface BitcodeOptions {
  readonly name?: string;
  readonly opaquePointers?: boolean;
}

export function readBitcode(bytes: Uint8Array, options: BitcodeOptions = {}): Module {
  throw new IrError([{ file: options.name, severity: 'error', message: `cannot read ${bytes.length} bytes of bitcode yet` }]);
}
