/** Words the system's errors as errors in the input are worded. */
import { IrError } from '@gpuir/ir-core';

/** `k.ll: error: cannot read it: no such file or directory`. An error that is not the system's is returned as it is. */
export function fileError(error: unknown, action: 'read' | 'write', file: string): unknown {
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno;
  if (errno === undefined) return error;
  const [code, reason] = process.getBuiltinModule('node:util').getSystemErrorMap().get(errno) ?? ['', `error ${errno}`];
  const message = `cannot ${action} this file: ${code === 'EISDIR' ? 'it is a folder' : reason}`;
  return new IrError([{ severity: 'error', file, message }]);
}
