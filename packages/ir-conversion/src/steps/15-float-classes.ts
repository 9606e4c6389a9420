/** `llvm.is.fpclass`, as tests of the bits: a comparison of floats might take a subnormal number for zero. */
import { type Builder, FLOAT_CLASSES, type Value } from '@gpuir/ir-core';
import { bitsOf, type FloatFields, floatFieldsOf, number, signBit } from '../intrinsics/arithmetic.js';
import type { Call } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

type Range = [first: bigint, last: bigint];

/** The patterns of the classes in `mask` that have one sign, without that sign. Neighbours are joined. */
function rangesOf({ fractionBits, infinity }: FloatFields, sign: bigint, mask: number, isNegative: boolean): Range[] {
  const normal = 1n << BigInt(fractionBits);
  const quiet = infinity + normal / 2n;
  const classes = FLOAT_CLASSES;
  const rows: [number, ...Range][] = [
    [isNegative ? classes.nzero : classes.pzero, 0n, 0n],
    [isNegative ? classes.nsub : classes.psub, 1n, normal - 1n],
    [isNegative ? classes.nnorm : classes.pnorm, normal, infinity - 1n],
    [isNegative ? classes.ninf : classes.pinf, infinity, infinity],
    [classes.snan, infinity + 1n, quiet - 1n],
    [classes.qnan, quiet, sign - 1n],
  ];
  const ranges: Range[] = [];
  for (const [bit, first, last] of rows) {
    if ((mask & bit) === 0) continue;
    if (ranges.at(-1)?.[1] === first - 1n) ranges.at(-1)![1] = last;
    else ranges.push([first, last]);
  }
  return ranges;
}

function expand(call: Call, builder: Builder): Value | undefined {
  const [value, mask] = call.arguments();
  const fields = floatFieldsOf(value.type);
  if (fields === undefined || mask.kind !== 'int') return undefined;
  const sign = signBit(value.type);
  const [positive, negative] = [false, true].map((each) => rangesOf(fields, sign, Number(mask.unsigned), each));
  const isSymmetric = positive.join() === negative.join();
  const signed = bitsOf(builder, value);
  const { type } = signed;
  const bits = isSymmetric ? builder.binary('and', signed, number(type, sign - 1n)) : signed;
  const ranges = isSymmetric
    ? positive
    : [...positive, ...negative.map(([first, last]) => [first + sign, last + sign])];
  const tests = ranges.map(([first, last]): Value => {
    if (first === last) return builder.icmp('eq', bits, number(type, first));
    const distance = first === 0n ? bits : builder.binary('sub', bits, number(type, first));
    return builder.icmp('ule', distance, number(type, last - first));
  });
  return tests.length === 0 ? number(call.type, 0) : tests.reduce((left, right) => builder.binary('or', left, right));
}

export const floatClasses: ConversionStep = {
  release: 15,
  down: (conversion) => conversion.replaceCalls('is.fpclass', expand),
};
