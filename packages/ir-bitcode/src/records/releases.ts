/** Which LLVM release wrote a file. */

/** LLVM has named itself in its bitcode since 3.8. DXC, which forked before that, does not. */
export const DXIL_RELEASE = 3.7;

/** Undefined for a producer that has version numbers of its own, as Apple's has. */
export function releaseOf(producer: string | undefined): number | undefined {
  if (producer === undefined) return DXIL_RELEASE;
  const [, major, minor] = /^LLVM ?(\d+)\.(\d)/.exec(producer) ?? [];
  if (major === undefined) return undefined;
  return Number(major === '3' ? `3.${minor}` : major);
}
