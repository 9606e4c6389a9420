/** The built-in functions of OpenCL C whose result depends only on their arguments and on what those point to. */
import type { WorkItemOperation } from '@gpuir/ir-analysis';
import type { CallSite } from '@gpuir/ir-core';
import { isMangledWithPointer, PURE } from './name-tables.js';

const MATHS = `a?(cos|sin|tan)(h|pi)? atan2(pi)? cbrt ceil copysign erfc? exp(2|10|m1)? fabs fdim floor fma fmax fmin fmod
  hypot ilogb ldexp [lt]gamma log(2|10|1p|b)? mad (max|min)mag nan nextafter pow[nr]? remainder rint rootn round
  r?sqrt trunc (half|native)_(cos|sin|tan|divide|exp(2|10)?|log(2|10)?|powr|recip|r?sqrt)`;
const INTEGER = `abs(_diff)? (add|sub|mad)_sat r?hadd clamp c[lt]z (mad|mul)(_hi|24) max min rotate upsample popcount
  bit_reverse dot_(acc_sat|4x8packed)\\w* bitfield_\\w+`;
const COMMON_AND_GEOMETRIC = 'degrees radians mix (smooth)?step sign cross dot (fast_)?(distance|length|normalize)';
const RELATIONAL = `is((not)?equal|(greater|less)(equal)?|lessgreater|finite|inf|nan|normal|(un)?ordered) signbit any all
  (bit)?select`;
const OTHERS = `convert_\\w+ shuffle2? read_image(f|h|i|ui) get_image_\\w+ write_image(f|h|i|ui) prefetch
  (read_|write_)?mem_fence`;

const anyOf = (...lists: string[]): RegExp => new RegExp(`^(${lists.join(' ').split(/\s+/).join('|')})$`);

const COMPUTES = anyOf(MATHS, INTEGER, COMMON_AND_GEOMETRIC, RELATIONAL, OTHERS);
const READS_LAST_ARGUMENT = anyOf('vloada?(_half)?(n|\\d*)');
const WRITES_LAST_ARGUMENT = anyOf('vstorea?(_half)?(n|\\d*)(_r|_rt[eznp])? fract frexp lgamma_r modf remquo sincos');

/** What a call of the built-in with this unmangled name does, if it is one of those. */
export function libraryOperation(identifier: string, call: CallSite): WorkItemOperation | undefined {
  // A program's own `rotate(int *)` may do anything with its pointer.
  if (COMPUTES.test(identifier))
    return identifier === 'prefetch' || !isMangledWithPointer(call.calledFunction!.name) ? PURE : undefined;
  const last = call.arguments().findLastIndex((argument) => argument.type.kind === 'pointer');
  if (last < 0) return undefined;
  if (READS_LAST_ARGUMENT.test(identifier)) return { kind: 'pure', reads: [last] };
  return WRITES_LAST_ARGUMENT.test(identifier) ? { kind: 'pure', writes: [last] } : undefined;
}
