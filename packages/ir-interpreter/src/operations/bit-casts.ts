/** `bitcast` between types of different shapes. */
import { memberCountOf, scalarTypeOf, type Type } from '@gpuir/ir-core';
import { allOnes, type Bits, bitsOf, type Datum, lanesOf, maskOf, undecided } from '../values/datum.js';

/** The same bits as another type. A lane is poison if any of its bits came from a lane that was. */
export function reinterpret(datum: Datum, from: Type, to: Type): Datum {
  const layout = from.types.module.dataLayout;
  const [fromWidth, toWidth] = [from, to].map((type) => layout.bitSizeOf(scalarTypeOf(type)));
  const lanes = lanesOf(datum) as Bits[];
  if (fromWidth === toWidth) return to.kind === 'vector' ? lanes : lanes[0];
  let [bits, mask, poison] = [0n, 0n, 0n];
  for (const lane of layout.bigEndian ? lanes : [...lanes].reverse()) {
    bits = (bits << BigInt(fromWidth)) | (lane === 'poison' ? 0n : bitsOf(lane));
    mask = (mask << BigInt(fromWidth)) | (lane === 'poison' ? 0n : maskOf(lane));
    poison = (poison << BigInt(fromWidth)) | (lane === 'poison' ? allOnes(fromWidth) : 0n);
  }
  const pieces = Array.from({ length: memberCountOf(to) || 1 }, (_, index): Bits => {
    const part = (whole: bigint): bigint => BigInt.asUintN(toWidth, whole >> BigInt(index * toWidth));
    return part(poison) === 0n ? undecided(part(bits), part(mask)) : 'poison';
  });
  return to.kind !== 'vector' ? pieces[0] : layout.bigEndian ? pieces.reverse() : pieces;
}
