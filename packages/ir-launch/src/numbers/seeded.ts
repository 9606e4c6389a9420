/** Numbers that look random and repeat exactly. Launch files rely on the sequence, so it must never change. */
import type { ElementType } from '@gpuir/ir-analysis';
import { ELEMENT_TYPES, isFloatElement, viewOf } from './element-types.js';

/** 32 bits for a seed and an index: a counter, put through the finalizer of MurmurHash3. */
function wordAt(seed: number, index: number): number {
  let word = (Math.imul(seed + 1, 0x632be5ab) + Math.imul(index + 1, 0x9e3779b9)) | 0;
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

/** Floats are from 0 up to 1. Integers are from 0 up to `limit` or, without one, any of their type. */
export function fillSeeded(bytes: Uint8Array, type: ElementType, seed: number, limit?: number): void {
  const { bytes: size, write } = ELEMENT_TYPES[type];
  const view = viewOf(bytes);
  const steps = type === 'f16' ? 2 ** 11 : 2 ** 24;
  for (let i = 0; i < bytes.length / size; i++) {
    const word = wordAt(seed, i);
    if (isFloatElement(type)) write(view, i * size, (word % steps) / steps);
    else if (limit !== undefined) write(view, i * size, word % limit);
    else write(view, i * size, size < 8 ? word : (BigInt(wordAt(~seed, i)) << 32n) | BigInt(word));
  }
}
