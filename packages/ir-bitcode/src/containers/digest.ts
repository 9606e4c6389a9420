/** The digest that signs a DirectX container: MD5's compression function and starting state, with another ending. */
import { _MD5 } from '@noble/hashes/legacy.js';

/** Where the digest is. It covers all that follows it. */
export const DIGEST_START = 4;
export const DIGEST_END = 20;
const BLOCK = 64;

class UnpaddedMd5 extends _MD5 {
  /** The state after whole blocks, without MD5's own padding. */
  stateBytes(): Uint8Array {
    return new Uint8Array(Int32Array.from(this.get()).buffer);
  }
}

/** The 16 bytes that sign a whole container. They go at its offset 4, and whatever is there is ignored. */
export function containerDigest(container: Uint8Array): Uint8Array {
  const data = container.subarray(DIGEST_END);
  const rest = data.length % BLOCK;
  const isShort = rest < BLOCK - 8;
  const ending = new Uint8Array(isShort ? BLOCK : 2 * BLOCK);
  const restStart = isShort ? 4 : 0;
  ending.set(data.subarray(data.length - rest), restStart);
  ending[restStart + rest] = 0x80;
  const view = new DataView(ending.buffer);
  view.setUint32(ending.length - BLOCK, 8 * data.length, true);
  view.setUint32(ending.length - 4, 2 * data.length + 1, true);
  return new UnpaddedMd5()
    .update(data.subarray(0, data.length - rest))
    .update(ending)
    .stateBytes();
}

/** DXC fills the digest with one of these bytes in place of signing: unsigned, validation bypassed, preview model. */
const PLACEHOLDERS = [0, 1, 2];

/** Whether the container was signed, and has changed since. */
export function hasWrongDigest(container: Uint8Array): boolean {
  const stated = container.subarray(DIGEST_START, DIGEST_END);
  if (PLACEHOLDERS.some((filler) => stated.every((byte) => byte === filler))) return false;
  return containerDigest(container).some((byte, i) => byte !== stated[i]);
}
