/** What some opcodes carry besides operands and flags. Details are immutable, so clones share them. */
import type { AttributeList } from '../attributes/attribute-set.js';
import type { AtomicOrdering } from './opcodes.js';

/** What makes a memory access atomic. */
export interface AtomicDetail {
  readonly ordering: AtomicOrdering;
  /** For `cmpxchg`. */
  readonly failureOrdering: AtomicOrdering | undefined;
  /** For `atomicrmw`. */
  readonly operation: string | undefined;
  /** '' for the whole system. */
  readonly syncScope: string;
  /** The scope is written as the bare keyword `singlethread`, as before LLVM 5. */
  readonly scopeIsKeyword: boolean;
}

/** A call's operands are its arguments, its bundles' inputs, its destinations, and last its callee. */
export interface CallDetail {
  /** '' for the C convention; else the keyword, or `cc10` for a numbered one. */
  readonly callingConvention: string;
  readonly attributes: AttributeList;
  readonly argumentCount: number;
  readonly bundles: readonly { readonly tag: string; readonly count: number }[];
}

/** `inrange` on a constant `getelementptr`: a marked index before LLVM 19, a range of bytes since. */
export type InRange = { readonly index: number } | { readonly start: bigint; readonly end: bigint };

/**
 * By opcode: a comparison's predicate, the indices of `extractvalue` and `insertvalue`, an `AtomicDetail`,
 * a `CallDetail`, an `InRange`, or for `catchswitch` whether its last operand is the unwind destination.
 */
export type InstructionDetail = string | readonly number[] | AtomicDetail | CallDetail | InRange | boolean | null;

/** The stored form of an alignment in bytes, which must be a power of two. */
export function encodeAlignment(bytes: number | undefined): number {
  if (bytes === undefined) return 0;
  const exponent = Math.round(Math.log2(bytes));
  if (!(exponent >= 0) || exponent > 32 || 2 ** exponent !== bytes)
    throw new RangeError(`alignment ${bytes} is not a power of two up to 2^32`);
  return exponent + 1;
}

export function decodeAlignment(stored: number): number | undefined {
  // A shift gives a small integer, where a power would be boxed.
  return stored === 0 ? undefined : stored <= 30 ? 1 << (stored - 1) : 2 ** (stored - 1);
}
