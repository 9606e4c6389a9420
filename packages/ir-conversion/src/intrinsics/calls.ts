/** Declares, calls, renames and reshapes intrinsics, for the steps. */
import {
  AttributeList,
  AttributeSet,
  type Builder,
  cloneInstruction,
  copyInputLocation,
  type Flag,
  type InstructionOf,
  type IrFunction,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { replaceGlobal } from '@gpuir/ir-editing';
import type { Conversion } from '../conversion.js';
import { intrinsicName } from './names.js';

/** A call, which is all that an intrinsic's user can be here. */
export type Call = InstructionOf<'call'>;

/** The intrinsic of this full name, declared first if need be. */
export function declareIntrinsic(
  conversion: Conversion,
  name: string,
  returnType: Type,
  parameters: readonly Type[],
  attributes = AttributeList.empty,
): IrFunction {
  const { module } = conversion;
  const type = module.types.function(returnType, parameters);
  const known = module.getGlobal(name);
  if (known !== undefined && known.valueType !== type) {
    conversion.stop(`@${name} must be declared as ${type} in this release, not as ${known.valueType}`, known);
  }
  const fn = module.declareFunction(name, type, { attributes });
  conversion.noteIntrinsic(fn);
  return fn;
}

/** Calls the intrinsic of this full name. */
export function callNamed(
  conversion: Conversion,
  builder: Builder,
  name: string,
  returnType: Type,
  args: readonly Value[],
  flags?: readonly Flag[],
): Call {
  const fn = declareIntrinsic(
    conversion,
    name,
    returnType,
    args.map((argument) => argument.type),
  );
  return builder.call(fn, args, { flags });
}

/** Calls an intrinsic such as `fabs`, which is overloaded on the one type of its first argument and its result. */
export function callOverloaded(
  conversion: Conversion,
  builder: Builder,
  base: string,
  args: readonly Value[],
  flags?: readonly Flag[],
): Call {
  const { type } = args[0];
  return callNamed(conversion, builder, intrinsicName(base, [type]), type, args, flags);
}

/** Gives an intrinsic another name. It gives way to a declaration that has that name already. */
export function renameIntrinsic(fn: IrFunction, name: string): void {
  if (fn.name === name) return;
  const known = fn.module.getFunction(name);
  if (known === undefined) fn.setName(name);
  else replaceGlobal(fn, known, false);
}

/** Renames every overload of an intrinsic, keeping the suffixes that spell its types. */
export function renameOverloads(conversion: Conversion, from: string, to: string): void {
  for (const fn of conversion.intrinsics(from))
    renameIntrinsic(fn, `llvm.${to}${fn.name.slice(`llvm.${from}`.length)}`);
}

/** What a call of an intrinsic becomes. */
export interface NewCall {
  readonly name: string;
  /** A number stands for the old argument at that index, with its attributes. */
  readonly arguments: readonly (number | Value)[];
  /** Changes the attributes of the new call. */
  readonly attributes?: (kept: AttributeList) => AttributeList;
}

/** Makes every call of `fn` call another intrinsic, or the same one with other parameters. Null erases a call. */
export function changeCalls(
  conversion: Conversion,
  fn: IrFunction,
  plan: (call: Call, builder: Builder, name: string) => NewCall | null,
): void {
  const { name } = fn;
  fn.setName(`${name}.replaced`);
  conversion.replaceCalls(fn, (call, builder) => {
    const wanted = plan(call, builder, name);
    if (wanted === null) return null;
    const args = wanted.arguments.map((each) => (typeof each === 'number' ? call.operand(each) : each));
    const keep = (list: AttributeList): AttributeList => {
      const sets = wanted.arguments.map((each) =>
        typeof each === 'number' ? list.parameter(each) : AttributeSet.empty,
      );
      return new AttributeList(list.fn, list.result, sets);
    };
    const types = args.map((argument) => argument.type);
    const callee = declareIntrinsic(conversion, wanted.name, call.type, types, keep(fn.attributes));
    const copy = cloneInstruction(call, {
      operands: [...args, ...call.operands(call.argumentCount, call.operandCount - 1), callee],
      secondType: callee.functionType,
      attributes: wanted.attributes?.(keep(call.attributes)) ?? keep(call.attributes),
    });
    copyInputLocation(call, copy);
    return builder.insert(copy);
  });
  if (!fn.isErased) conversion.stop(`@${name} has another signature in this release, and is not simply called`, fn);
}

/** The indices of all the arguments of a call, for `NewCall`. */
export function argumentIndices(call: Call): number[] {
  return Array.from({ length: call.argumentCount }, (_, index) => index);
}
