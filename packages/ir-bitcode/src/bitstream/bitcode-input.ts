/** The file being read, as diagnostics name it. */
import { IrError } from '@gpuir/ir-core';

export class BitcodeInput {
  /** Who wrote the file, once that is known. */
  producer = 'an unknown producer';

  constructor(readonly name: string | undefined) {}

  /** `offset` counts bytes from the start of the file, containers included. */
  error(offset: number, message: string): IrError {
    return new IrError([{ file: this.name, severity: 'error', message: `at byte ${offset}: ${message}` }]);
  }
}
