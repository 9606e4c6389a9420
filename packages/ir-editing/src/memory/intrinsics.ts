/** LLVM's intrinsics for memory, in the forms that its releases have given them. */
import {
  AttributeList,
  AttributeSet,
  type Builder,
  constantInt,
  type InstructionOf,
  type IntegerType,
  type IrFunction,
  isOpcode,
  type Module,
  type PointerType,
  type Value,
} from '@gpuir/ir-core';
import { castPointer } from './addresses.js';

type Call = InstructionOf<'call'>;

/** A pointer, and the alignment in bytes that it is known to have. */
export interface Address {
  readonly pointer: Value;
  readonly alignment: number;
}

/** The name of the function that a `call` calls directly; else ''. */
export function calleeNameOf(value: Value): string {
  return (isOpcode(value, 'call') && value.calledFunction?.name) || '';
}

export function isLifetimeMarker(value: Value): value is Call {
  return calleeNameOf(value).startsWith('llvm.lifetime.') && (value as Call).bundles().length === 0;
}

/** Which of `memcpy`, `memmove` and `memset` the value calls. Each takes a destination, a source or a byte, and a length. */
export function transferKindOf(value: Value): 'copy' | 'fill' | undefined {
  const name = /^llvm\.mem(cpy|move|set)\.p\d/.exec(calleeNameOf(value))?.[1];
  return name === undefined || (value as Call).bundles().length > 0 ? undefined : name === 'set' ? 'fill' : 'copy';
}

/** The destination (0) or the source (1) of a transfer. Before LLVM 7 one argument gave the alignment of both. */
export function addressOf(transfer: Call, index: number): Address {
  const shared = transfer.argumentCount === 5 ? transfer.operand(3) : undefined;
  const own = transfer.attributes.parameter(index).get('align');
  const bytes = shared?.kind === 'int' ? shared.unsigned : own?.form === 'integer' ? own.value : 1;
  return { pointer: transfer.operand(index), alignment: Math.max(1, Number(bytes)) };
}

/** Calls `callee`, which is one of the three, for `length` bytes. The pointers are cast to the types that it takes. */
export function buildTransfer(
  builder: Builder,
  callee: IrFunction,
  to: Address,
  from: Address | Value,
  length: number,
): Call {
  const { types } = callee.module;
  const { parameters } = callee.functionType;
  const addresses = 'kind' in from ? [to] : [to, from];
  const args = addresses.map(({ pointer }, i) => castPointer(builder, pointer, parameters[i] as PointerType));
  if ('kind' in from) args.push(from);
  args.push(constantInt(parameters[2] as IntegerType, length));
  const alignments = addresses.map(({ alignment }) => alignment);
  const isOld = parameters.length === 5;
  if (isOld) args.push(constantInt(types.i32, Math.min(...alignments)));
  const sets = isOld
    ? []
    : alignments.map((bytes) => AttributeSet.of({ form: 'integer', name: 'align', value: BigInt(bytes) }));
  const attributes = new AttributeList(AttributeSet.empty, AttributeSet.empty, sets);
  return builder.call(callee, [...args, constantInt(types.i1, 0)], { attributes });
}

/** The module's `llvm.memcpy` between these address spaces, declared first if need be. */
export function declareMemcpy(module: Module, toSpace: number, fromSpace: number): IrFunction {
  const { types, dialect } = module;
  const spaces = [toSpace, fromSpace];
  const name = `llvm.memcpy.${spaces.map((space) => `p${space}${dialect.opaquePointers ? '' : 'i8'}`).join('.')}.i64`;
  const pointers = spaces.map((space) => types.pointer(types.i8, space));
  const type = types.function(types.void, [
    ...pointers,
    types.i64,
    ...(dialect.newest < 7 ? [types.i32] : []),
    types.i1,
  ]);
  return module.getFunction(name) ?? module.addFunction(name, type);
}
