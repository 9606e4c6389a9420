/** What a call of `printf` or its kin prints. Compilers turn one of these into another, so only the text is compared. */
import { format } from '../c-library/format.js';
import type { LibraryCall } from '../c-library/library-call.js';
import { ExecutionError } from '../machine/execution-error.js';

/** The text, the index of the argument that is the stream if there is one, and what the call returns. */
export interface Output {
  readonly text: string;
  readonly stream?: number;
  readonly result: bigint | number;
}

function whole(text: string, stream?: number): Output {
  return { text, stream, result: text.length };
}

function character(stream?: number): (call: LibraryCall) => Output {
  return (call) => ({
    text: String.fromCharCode(Number(call.integer(0) & 0xffn)),
    stream,
    result: call.integer(0) & 0xffn,
  });
}

/** A format that is not a constant is made up, and would be nonsense. */
function formatted(index: number, stream?: number): (call: LibraryCall) => Output | undefined {
  return (call) => (call.pointer(index).allocation.isConstant ? whole(format(call, index), stream) : undefined);
}

const PRINTERS: ReadonlyMap<string, (call: LibraryCall) => Output | undefined> = new Map([
  ['printf', formatted(0)],
  ['fprintf', formatted(1, 0)],
  ['puts', (call) => whole(`${call.string(0)}\n`)],
  ['fputs', (call) => whole(call.string(0), 1)],
  ['putchar', character()],
  ['putc', character(1)],
  ['fputc', character(1)],
  [
    'fwrite',
    (call) => {
      let text = '';
      for (const size = call.integer(1) * call.integer(2); text.length < size;)
        text += String.fromCharCode(call.byte(0, text.length));
      return { text, stream: 3, result: call.integer(2) };
    },
  ],
]);

/** Undefined for any other call, and for a format that C does not have, such as OpenCL's `%v4f`. */
export function outputOf(call: LibraryCall): Output | undefined {
  try {
    return PRINTERS.get(call.outside.name)?.(call);
  } catch (error) {
    if (error instanceof ExecutionError && error.kind === 'unsupported') return undefined;
    throw error;
  }
}
