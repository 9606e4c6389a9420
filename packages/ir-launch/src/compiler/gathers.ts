/** Calls that only copy lanes of their arguments, such as GenX's region reads and writes. */
import type { LaneGather } from '@gpuir/ir-analysis';
import type { CallSite } from '@gpuir/ir-core';
import type { Code } from './code.js';
import {
  atomsOf,
  bitsOf,
  constantOf,
  formOf,
  numberOf,
  PART_KINDS,
  type Scalar,
  scalarTypesOf,
  zeroOf,
} from './scalars.js';

const OUTSIDE = 'writes outside its vector';

/** With constant controls it costs nothing. Otherwise the lanes are picked as the kernel runs. */
export function gatherLanes(
  code: Code,
  gather: LaneGather,
  site: CallSite,
  operands: readonly (readonly Scalar[])[],
): Scalar[] {
  const types = scalarTypesOf(site.type);
  const controls = gather.controls.map((index) => operands[index]);
  if (controls.flat().every((each) => constantOf(each) !== undefined)) {
    const signed = (each: Scalar): number => Number(BigInt.asIntN(bitsOf(each.type), BigInt(constantOf(each)!)));
    const sources = gather.sourcesOf(
      controls.map((lanes) => lanes.map(signed)),
      site,
    );
    if (sources === undefined) code.stop(OUTSIDE);
    return types.map((type, i) => (sources?.[i] ? operands[sources[i][0]][sources[i][1]] : zeroOf(type)));
  }
  const pick = (given: number[][], lanes: unknown[][][], zero: unknown[]): unknown[][] | undefined =>
    gather.sourcesOf(given, site)?.map((source) => (source ? lanes[source[0]][source[1]] : zero));
  const list = (items: readonly string[]): string => `[${items.join(', ')}]`;
  const given = list(controls.map((lanes) => list(lanes.map((each) => numberOf(each, true)))));
  const lanes = list(operands.map((all) => list(all.map((each) => list(atomsOf(each))))));
  const picked = code.define('o', code.call(pick, given, lanes, list(atomsOf(zeroOf(types[0])))));
  code.stop(OUTSIDE, `${picked} === undefined`);
  return types.map((type, i) => {
    const parts = [...PART_KINDS[formOf(type)], 'i' as const].map((kind, j) =>
      code.define(kind, `${picked}[${i}][${j}]`),
    );
    const taint = parts.pop()!;
    return { type, parts, taint: code.program.hasChecks ? taint : '0' };
  });
}
