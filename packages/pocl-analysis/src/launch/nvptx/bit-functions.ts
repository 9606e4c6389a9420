/** The operations on bits and bytes that PTX, NVVM's intrinsics and libdevice each have a name for. */

/** `prmt`: each nibble of the selector picks one of eight bytes, or with its top bit that byte's sign. */
export function permuteBytes(low: number, high: number, selector: number): number {
  let result = 0;
  for (let i = 0; i < 4; i++) {
    const pick = (selector >>> (4 * i)) & 15;
    const byte = ((pick & 4 ? high : low) >>> (8 * (pick & 3))) & 0xff;
    result |= (pick & 8 ? (byte >> 7) * 0xff : byte) << (8 * i);
  }
  return result;
}

/** `fns`: the position of the `offset`th bit that is set, counting from `base`, or -1. */
export function findNthSet(mask: number, base: number, offset: number): number {
  if (offset === 0) return (mask >>> base) & 1 ? base : -1;
  let left = Math.abs(offset);
  for (let at = base; at >= 0 && at < 32; at += Math.sign(offset)) if ((mask >>> at) & 1 && --left === 0) return at;
  return -1;
}

/** One of the equal parts of a word. */
export function partOf(word: number, index: number, bits: number, isSigned: boolean): number {
  const top = word << (32 - bits * (index + 1));
  return isSigned ? top >> (32 - bits) : top >>> (32 - bits);
}

/** `dp4a`, or with `half` `dp2a` on the low (0) or high (1) bytes of the second word. */
export function dotProduct(isSigned: readonly boolean[], half?: number): (a: number, b: number, sum: number) => number {
  const count = half === undefined ? 4 : 2;
  return (a, b, sum) => {
    for (let i = 0; i < count; i++)
      sum += partOf(a, i, 32 / count, isSigned[0]) * partOf(b, i + 2 * (half ?? 0), 8, isSigned[1]);
    return sum;
  };
}

/** `lop3`: the table has the result for each of the eight combinations of three bits. */
export function lookUpBits(a: number, b: number, c: number, table: number): number {
  let result = 0;
  for (let row = 0; row < 8; row++)
    if ((table >> row) & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

/** The lanes of a warp in some relation to one's own. */
export const LANE_MASKS: Readonly<Record<string, (lane: number) => number>> = {
  eq: (lane) => 1 << lane,
  lt: (lane) => ~(-1 << lane),
  le: (lane) => ~(-2 << lane),
  gt: (lane) => -2 << lane,
  ge: (lane) => -1 << lane,
};
