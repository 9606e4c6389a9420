/**
 * The features of LLVM's text that a module's input used. The printer follows them, so that output is
 * readable by the compiler that wrote the input. What varies from one place to the next (an `align` left
 * out, the fields of a debug-info node, `byval` with or without a type) is recorded at that place instead.
 */
export interface Dialect {
  /** `ptr`, rather than `i32*`. */
  readonly opaquePointers: boolean;
  /** An unnamed block is written `3:`, rather than left to the comment `; <label>:3`. */
  readonly numberedLabels: boolean;
  /** An unnamed argument is written `i32 %0`, rather than `i32`. */
  readonly numberedArguments: boolean;
  /** Variables are tracked by `#dbg_value` records, rather than by calls of `llvm.dbg.value`. */
  readonly debugRecords: boolean;
  /** A vector of equal numbers is written `splat (i32 1)`. */
  readonly splatConstants: boolean;
  /** `poison` may be written. Where it may not, a pass writes `undef` in its place. */
  readonly poison: boolean;
  /** An alias names its value type: `alias i32, i32* @g`, rather than `alias i32* @g`. */
  readonly aliasValueTypes: boolean;
  /** A decimal float has up to seven significant digits, as in LLVM 3.7, rather than six. */
  readonly sevenDigitFloats: boolean;
  /** A backslash in a string is written twice, rather than as `\5C`. */
  readonly doubledBackslash: boolean;
}

/** The dialects that three well-known releases write, for building a module from nothing. */
export const dialects: Readonly<Record<'dxil' | 'llvm14' | 'llvm22', Dialect>> = {
  dxil: {
    opaquePointers: false,
    numberedLabels: false,
    numberedArguments: false,
    debugRecords: false,
    splatConstants: false,
    poison: false,
    aliasValueTypes: false,
    sevenDigitFloats: true,
    doubledBackslash: false,
  },
  llvm14: {
    opaquePointers: false,
    numberedLabels: true,
    numberedArguments: true,
    debugRecords: false,
    splatConstants: false,
    poison: true,
    aliasValueTypes: true,
    sevenDigitFloats: false,
    doubledBackslash: true,
  },
  llvm22: {
    opaquePointers: true,
    numberedLabels: true,
    numberedArguments: true,
    debugRecords: true,
    splatConstants: true,
    poison: true,
    aliasValueTypes: true,
    sevenDigitFloats: false,
    doubledBackslash: true,
  },
};

/** Whether nothing in the text showed it to be later than LLVM 3.7, which allows some things that later releases do not. */
export function mayBeLlvm37(dialect: Dialect): boolean {
  return dialect.sevenDigitFloats;
}
