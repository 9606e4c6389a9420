/** Runs a whole program, or one function of it. */
import { type IrFunction, type Module, toByteString, type Type } from '@gpuir/ir-core';
import { type Registry, UsageError } from '@gpuir/pass-registry';
import { Process } from '../c-library/process.js';
import { unsupported } from '../machine/execution-error.js';
import { type Limits, Machine } from '../machine/machine.js';
import { CurrentProgram } from '../machine/program.js';
import { Thread } from '../machine/thread.js';
import { showDatum } from '../values/datum-text.js';
import { type Datum, type Lane, Pointer } from '../values/datum.js';
import { binary, flagsOf } from '../operations/arithmetic.js';
import { allocateArray, readArgument } from './argument-text.js';
import { callThrough, listedFunctions } from './start-up.js';

/** How to run. */
export interface RunOptions extends Limits {
  /** Where the meanings of a target's calls come from. */
  readonly registry?: Registry;
  /** Receives what the program prints. Without it, that is dropped. */
  write?(bytes: Uint8Array, stream: 'stdout' | 'stderr'): void;
}

class Run {
  readonly process: Process;
  readonly machine: Machine;
  readonly thread: Thread;

  constructor(module: Module, options: RunOptions) {
    this.process = new Process(options.write?.bind(options));
    this.machine = new Machine(new CurrentProgram(module, options.registry), this.process, options);
    this.thread = new Thread(this.machine);
  }

  /** Runs the constructors, then the function, unless one of them calls `exit`. */
  start(fn: IrFunction, args: readonly Datum[]): Datum | undefined {
    const { process, thread } = this;
    for (const each of listedFunctions('llvm.global_ctors', thread))
      if (process.exitCode === undefined) callThrough(each, [], thread);
    return process.exitCode === undefined ? thread.call(this.machine.program.codeOf(fn)!, args) : undefined;
  }
}

/**
 * Runs `main` between the module's constructors and destructors, and returns the exit code, from 0 to 255.
 * `argv` is the module's name and then `args`. The module must be valid. Throws an `ExecutionError`.
 */
export function runMain(module: Module, args: readonly string[] = [], options: RunOptions = {}): number {
  const main = module.getFunction('main');
  if (main === undefined || main.isDeclaration) unsupported('the module does not define @main');
  const { parameters, returnType } = main.functionType;
  if (
    !['', 'integer', 'integer,pointer', 'integer,pointer,pointer'].includes(parameters.map(({ kind }) => kind).join())
  ) {
    unsupported(`@main has the type ${main.functionType}, so it must be run as an entry, with arguments`);
  }
  const run = new Run(module, options);
  const { process, machine, thread } = run;
  const { i8 } = module.types;
  const strings = [module.name, ...args].map((text, index) => {
    const bytes = Array.from(`${toByteString(text)}\0`, (character) => BigInt(character.charCodeAt(0)));
    return allocateArray(`argv[${index}]`, bytes, i8, machine);
  });
  const listOf = (label: string, pointers: readonly Lane[]): Pointer =>
    allocateArray(label, [...pointers, 0n], module.types.pointer(i8), machine);
  const result = run.start(main, [BigInt(strings.length), listOf('argv', strings), listOf('envp', [])]);
  for (let handler; (handler = process.exitHandlers.pop());) callThrough(handler.pointer, handler.args, thread);
  for (const each of listedFunctions('llvm.global_dtors', thread).reverse()) callThrough(each, [], thread);
  return Number((process.exitCode ?? exitCodeOf(result, returnType, machine)) & 0xffn);
}

function exitCodeOf(result: Datum | undefined, type: Type, machine: Machine): bigint {
  if (type.kind !== 'integer' || result instanceof Pointer) return 0n;
  const lowByte = binary(
    'and',
    type,
    result as bigint,
    BigInt.asUintN(type.bits, 0xffn),
    flagsOf({ flags: () => [] }),
    machine,
  );
  return typeof lowByte === 'bigint'
    ? lowByte
    : unsupported(`@main returned ${showDatum(result!, type)}, which is no exit code`);
}

/**
 * Runs the module's constructors and then one function. Arguments are text: `5`, `-0x10`, `1.5`, `true`, `null`,
 * `@global`, `<1, 2>`, `{1, 2.5}`, or for a pointer a buffer such as `[i32 1, 2, 3]`. Returns lines of text: the
 * result, as in `i32 42`, and then what each buffer holds. Throws a `UsageError` for a wrong name or argument.
 */
export function runFunction(module: Module, name: string, args: readonly string[], options: RunOptions = {}): string[] {
  const fn = module.getFunction(toByteString(name.replace(/^@/, '')));
  if (fn === undefined || fn.isDeclaration) throw new UsageError(`the module does not define a function '${name}'`);
  const { parameters, returnType } = fn.functionType;
  if (args.length !== parameters.length) {
    throw new UsageError(
      `'${name}' takes ${parameters.length} argument${parameters.length === 1 ? '' : 's'} (${parameters.join(', ')}), not ${args.length}`,
    );
  }
  const run = new Run(module, options);
  const { machine, process } = run;
  const given = machine.program
    .codeOf(fn)!
    .parameters.map(({ label, source }, i) => readArgument(args[i], source.type, label, machine));
  const result = run.start(
    fn,
    given.map(({ value }) => value),
  );
  const lines = result === undefined ? [] : [`${returnType} ${showDatum(result, returnType)}`];
  if (process.exitCode !== undefined) lines.push(`exit ${process.exitCode & 0xffn}`);
  for (const { pointer, type } of given.flatMap(({ buffers }) => buffers)) {
    const { label, state } = pointer.allocation;
    lines.push(`${label} = ${state === 'freed' ? 'freed' : `${type} ${showDatum(machine.load(pointer, type), type)}`}`);
  }
  return lines;
}
