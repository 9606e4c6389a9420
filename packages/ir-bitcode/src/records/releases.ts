/** Which LLVM release wrote a file, and how that release spells its text. A release is a number: 3.7, 3.9, 4, 22. */
import type { Dialect } from '@gpuir/ir-core';

/** LLVM has named itself in its bitcode since 3.8. DXC, which forked before that, does not. */
export const DXIL_RELEASE = 3.7;

/** Undefined for a producer that has version numbers of its own, as Apple's has. */
export function releaseOf(producer: string | undefined): number | undefined {
  if (producer === undefined) return DXIL_RELEASE;
  const [, major, minor] = /^LLVM ?(\d+)\.(\d)/.exec(producer) ?? [];
  if (major === undefined) return undefined;
  return Number(major === '3' ? `3.${minor}` : major);
}

export function dialectOf(release: number, opaquePointers: boolean): Dialect {
  return {
    opaquePointers,
    numberedLabels: release >= 9,
    numberedArguments: release >= 10,
    debugRecords: release >= 19,
    splatConstants: release >= 20,
    poison: release >= 12,
    aliasValueTypes: release >= 3.8 || opaquePointers,
    sevenDigitFloats: release < 5,
    doubledBackslash: release >= 10,
  };
}
