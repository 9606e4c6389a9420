/** The keyword flags of instructions and constant expressions, as bits. They print in this order. */
export const FLAG_BITS = {
  reassoc: 1 << 0,
  nnan: 1 << 1,
  ninf: 1 << 2,
  nsz: 1 << 3,
  arcp: 1 << 4,
  contract: 1 << 5,
  afn: 1 << 6,
  inbounds: 1 << 7,
  nusw: 1 << 8,
  nuw: 1 << 9,
  nsw: 1 << 10,
  exact: 1 << 11,
  disjoint: 1 << 12,
  nneg: 1 << 13,
  samesign: 1 << 14,
  weak: 1 << 15,
  volatile: 1 << 16,
  elementwise: 1 << 23,
  inalloca: 1 << 17,
  swifterror: 1 << 18,
  cleanup: 1 << 19,
  tail: 1 << 20,
  musttail: 1 << 21,
  notail: 1 << 22,
  /** Stands for all seven fast-math flags. */
  fast: (1 << 7) - 1,
} as const;

/** A keyword flag of an instruction. `fast` stands for all the fast-math flags together. */
export type Flag = keyof typeof FLAG_BITS;

/** The bits of these flags together. */
export function flagBits(flags: readonly Flag[]): number {
  let bits = 0;
  for (const flag of flags) bits |= FLAG_BITS[flag];
  return bits;
}

/** The flags in `bits` as LLVM writes them: `fast` for all its parts, and no `nusw` beside `inbounds`. */
export function flagNames(bits: number): Flag[] {
  const { fast, inbounds, nusw } = FLAG_BITS;
  const isFast = (bits & fast) === fast;
  const rest = bits & ~(isFast ? fast : 0) & ~(bits & inbounds ? nusw : 0);
  const names = (Object.keys(FLAG_BITS) as Flag[]).filter((flag) => flag !== 'fast' && rest & FLAG_BITS[flag]);
  return isFast ? ['fast', ...names] : names;
}

export function hasFlagBits(bits: number, flag: Flag): boolean {
  const implied = bits & FLAG_BITS.inbounds ? bits | FLAG_BITS.nusw : bits;
  return (implied & FLAG_BITS[flag]) === FLAG_BITS[flag];
}
