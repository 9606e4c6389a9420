/** The environment of a program that is simply run: a small C library, whose only way out is a callback. */
import type { GlobalVariable } from '@gpuir/ir-core';
import type { OutsideCall } from '../calls/calls.js';
import { ExecutionError, unsupported } from '../machine/execution-error.js';
import type { Environment, Machine } from '../machine/machine.js';
import type { Thread } from '../machine/thread.js';
import type { Allocation, AllocationPlan } from '../memory/allocation.js';
import { uniformBacking } from '../memory/contents.js';
import { type Datum, type Lane, Pointer } from '../values/datum.js';
import { format } from './format.js';
import { LibraryCall, type LibraryFunction } from './library-call.js';
import { mathematicsOf } from './mathematics.js';
import { MEMORY_FUNCTIONS } from './memory-functions.js';

/** Receives what the program prints. */
export type Writer = (bytes: Uint8Array, stream: 'stdout' | 'stderr') => void;

function trap(reason: string): never {
  throw new ExecutionError('trap', reason);
}

export class Process implements Environment {
  /** Set by `exit`. */
  exitCode: bigint | undefined = undefined;
  /** What `atexit` was given, each with its arguments. */
  readonly exitHandlers: { readonly pointer: Lane; readonly args: readonly Datum[] }[] = [];
  private readonly functions: Readonly<Record<string, LibraryFunction>>;

  constructor(private readonly writer: Writer | undefined) {
    const absolute: LibraryFunction = (call) => {
      const value = BigInt.asIntN(call.machine.layout.bitSizeOf(call.typeOf(0)), call.integer(0));
      return value < 0n ? -value : value;
    };
    const putCharacter: LibraryFunction = (call) =>
      this.print(String.fromCharCode(Number(call.integer(0) & 0xffn)), call, 1) && call.integer(0);
    const exit: LibraryFunction = (call) => {
      this.exitCode = call.integer(0);
      call.thread.abandon();
    };
    this.functions = {
      ...MEMORY_FUNCTIONS,
      printf: (call) => this.print(format(call, 0), call),
      fprintf: (call) => this.print(format(call, 1), call, 0),
      puts: (call) => this.print(`${call.string(0)}\n`, call),
      fputs: (call) => this.print(call.string(0), call, 1),
      putchar: putCharacter,
      putc: putCharacter,
      fputc: putCharacter,
      fwrite: (call) => {
        let text = '';
        for (const size = call.integer(1) * call.integer(2); text.length < size;)
          text += String.fromCharCode(call.byte(0, text.length));
        this.print(text, call, 3);
        return call.integer(2);
      },
      fflush: () => 0,
      sprintf: (call) => printInto(call, format(call, 1), Infinity),
      snprintf: (call) => printInto(call, format(call, 2), Number(call.integer(1))),
      atoi: (call) => BigInt(/^\s*([-+]?\d+)/.exec(call.string(0))?.[1] ?? 0),
      abs: absolute,
      labs: absolute,
      llabs: absolute,
      exit,
      atexit: (call) => void this.exitHandlers.push({ pointer: call.argument(0), args: [] }),
      __cxa_atexit: (call) => void this.exitHandlers.push({ pointer: call.argument(0), args: [call.argument(1)] }),
      __cxa_guard_acquire: (call) => Number(call.byte(0, 0) === 0),
      __cxa_guard_release: (call) => call.write(0, '\x01'),
      abort: () => trap('the program called abort'),
      __assert_fail: (call) => trap(`the assertion '${call.string(0)}' failed`),
    };
  }

  call(call: OutsideCall, args: readonly Datum[], thread: Thread): Datum | undefined {
    const { name, label, meaning } = call;
    if (/^llvm\.(debug|ubsan)?trap$/.test(name)) trap(`the program called ${label}`);
    if (meaning?.compute ?? meaning?.reduce) unsupported(`the result of ${label} is not known for these arguments`);
    const implementation = Object.hasOwn(this.functions, name) ? this.functions[name] : mathematicsOf(call);
    if (!implementation) unsupported(`${label} cannot be run: it has no body, and no meaning that gpuir knows`);
    return new LibraryCall(call, args, thread).perform(implementation);
  }

  /** `stdout` and `stderr` hold the numbers of their streams. */
  allocateVariable(variable: GlobalVariable, plan: AllocationPlan, machine: Machine): Allocation | undefined {
    const stream = ['stdout', 'stderr'].indexOf(variable.name) + 1;
    if (!variable.isDeclaration || stream === 0 || variable.valueType.kind !== 'pointer') return undefined;
    const allocation = machine.memory.allocate({ ...plan, isConstant: false, backing: uniformBacking(0) });
    machine.store(new Pointer(allocation, 0n), BigInt(stream), variable.valueType);
    return allocation;
  }

  /** To the stream that is argument `stream`, if the call has one. Returns the number of bytes. */
  private print(text: string, call: LibraryCall, stream = Infinity): number {
    const isError = stream < call.outside.site.argumentCount && call.argument(stream) === 2n;
    this.writer?.(
      Uint8Array.from(text, (character) => character.charCodeAt(0)),
      isError ? 'stderr' : 'stdout',
    );
    return text.length;
  }
}

function printInto(call: LibraryCall, text: string, size: number): number {
  if (size > 0) call.write(0, `${text.slice(0, size - 1)}\0`);
  return text.length;
}
