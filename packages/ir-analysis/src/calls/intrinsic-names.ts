/** Recognises calls of LLVM's intrinsics, whatever types their names are suffixed with. */
import { type IrFunction, isCallSite, type Value } from '@gpuir/ir-core';

/** The first suffix that spells a type, and all that follows it. */
const TYPE_SUFFIXES = /\.(?:i\d+|b?f\d+|ppcf128|(?:p|v|nxv|a)\d+\w*|sl?_\w*|\d+)(?:\..*)?$/s;

const baseNames = new WeakMap<IrFunction, { readonly name: string; readonly base: string | undefined }>();

/** For `llvm.smax.i32`, `smax`. Undefined unless the function is an intrinsic. */
export function baseNameOf(fn: IrFunction): string | undefined {
  const name = fn.name;
  // Most callees fail on their first letter, without the cost of the table.
  if (name.charCodeAt(0) !== 0x6c) return undefined;
  let known = baseNames.get(fn);
  if (known?.name !== name) {
    const base = fn.isIntrinsic ? name.slice('llvm.'.length).replace(TYPE_SUFFIXES, '') : undefined;
    baseNames.set(fn, (known = { name, base }));
  }
  return known.base;
}

/** For a call of `llvm.sadd.with.overflow.i32`, `sadd.with.overflow`. Undefined unless it calls an intrinsic. */
export function intrinsicNameOf(value: Value): string | undefined {
  const callee = isCallSite(value) ? value.calledFunction : undefined;
  return callee === undefined ? undefined : baseNameOf(callee);
}

/** Whether the value calls `llvm.lifetime.start` or `llvm.lifetime.end`. The pointer is the last argument. */
export function isLifetimeMarker(value: Value): boolean {
  const name = intrinsicNameOf(value);
  return name === 'lifetime.start' || name === 'lifetime.end';
}
