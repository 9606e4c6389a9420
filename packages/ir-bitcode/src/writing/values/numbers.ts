/** Adds integers, floating-point numbers and ranges to a record's fields. */
import type { ConstantFloat, ConstantInt, Interval } from '@gpuir/ir-core';
import { type Fields, wordsOf } from '../../bitstream/fields.js';
import { ConstantCode } from '../../records/record-codes.js';

/** Returns the code of the record. */
export function addNumber(fields: Fields, number: ConstantInt | ConstantFloat): number {
  if (number.kind === 'float') {
    const { bits, type } = number;
    // Of x87's 80 bits the top 64 come first; of 128 bits, the bottom 64.
    if (type.bits === 80) fields.addBig(bits >> 16n).addBig(bits & 0xffffn);
    else fields.addBig(bits);
    if (type.bits === 128) fields.addBig(bits >> 64n);
    return ConstantCode.Float;
  }
  if (number.type.bits <= 64) {
    fields.addSigned(number.signed);
    return ConstantCode.Integer;
  }
  for (const word of wordsOf(number.unsigned, number.type.bits)) fields.addSigned(word);
  return ConstantCode.WideInteger;
}

export function addRange(fields: Fields, { start, end }: Interval, bits: number): void {
  if (bits <= 64) return void fields.addSigned(BigInt.asIntN(bits, start)).addSigned(BigInt.asIntN(bits, end));
  const [startWords, endWords] = [wordsOf(start, bits), wordsOf(end, bits)];
  fields.add(startWords.length, endWords.length);
  for (const word of [...startWords, ...endWords]) fields.addSigned(word);
}
