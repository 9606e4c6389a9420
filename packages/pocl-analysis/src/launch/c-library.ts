/** The functions of C that device code may call by their plain names. */
import type { HostMemory, HostPointer } from '@gpuir/ir-analysis';
import { type BuiltIn, lookUp, nothing } from './built-in.js';
import { callFloatFunction, isFloatFunction } from './maths/float-functions.js';
import { printArguments, printFromMemory } from './printf.js';

const printf: BuiltIn = ({ operands, type }, emit) =>
  emit.perform(printArguments, type, operands.flat(), { signed: true });

const FUNCTIONS: Readonly<Record<string, BuiltIn>> = {
  printf,
  _Z6printfPU3AS2Kcz: printf,
  vprintf: ({ operands, type }, emit) => emit.perform(printFromMemory, type, operands.flat()),
  puts: ({ operands, type }, emit) =>
    emit.perform(
      (memory: HostMemory, text: HostPointer) => (memory.print(`${memory.readText(text)}\n`), 0),
      type,
      operands[0],
    ),
  memcpy: ({ operands: [[to], [from], [bytes]] }, emit) => (emit.copy(to, from, bytes), [to]),
  free: nothing,
  __ockl_dm_dealloc: nothing,
  _ZdlPv: nothing,
  _ZdlPvm: nothing,
  _ZdaPv: nothing,
  __cxa_pure_virtual: (_, emit) => (emit.stop('calls a pure virtual function'), []),
};

/** The function that C names with or without an `f` at the end. */
export const mathsByCName: (name: string) => BuiltIn | undefined = (name) => {
  const base = [name, name.replace(/[fd]$/, ''), name.replace(/f_r$/, '_r')].find(isFloatFunction);
  return base === undefined ? undefined : (call, emit) => callFloatFunction(base, call, emit);
};

export const cLibrary: BuiltIn = (call, emit) => {
  const takesFloats = call.operands[0]?.[0]?.type.kind === 'float';
  return (lookUp(FUNCTIONS, call.name) ?? (takesFloats ? mathsByCName(call.name) : undefined))?.(call, emit);
};
