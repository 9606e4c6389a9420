/** What happens around a program: its constructors before, and its exit handlers and destructors after. */
import { elementOf, memberCountOf } from '@gpuir/ir-core';
import { undefinedBehavior, unsupported } from '../machine/execution-error.js';
import type { Thread } from '../machine/thread.js';
import { type Datum, Pointer } from '../values/datum.js';

/** Calls the function that a pointer leads to. */
export function callThrough(pointer: Datum, args: readonly Datum[], thread: Thread): void {
  const fn = pointer instanceof Pointer ? pointer.allocation.code : undefined;
  if (fn?.kind !== 'function') undefinedBehavior('a constructor or an exit handler is not a function');
  const code = thread.machine.program.codeOf(fn) ?? unsupported(`@${fn.name} cannot be run: it has no body`);
  if (code.parameters.length > args.length) unsupported(`${code.name} cannot be run without arguments`);
  thread.call(code, args);
}

/** The functions of `llvm.global_ctors` or `llvm.global_dtors`, lowest priority first. */
export function listedFunctions(name: string, { machine }: Thread): Datum[] {
  const variable = machine.program.variableNamed(name);
  const list = variable && machine.program.stateOf(variable).initializer;
  if (list === undefined) return [];
  const entries = Array.from(
    { length: memberCountOf(list.type) },
    (_, i) => machine.valueOf(elementOf(list, i)!) as readonly Datum[],
  );
  return entries
    .sort(([a], [b]) => Number(a) - Number(b))
    .map(([, pointer]) => pointer)
    .filter((pointer) => pointer !== 0n);
}
