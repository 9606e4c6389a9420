/** What LLVM's intrinsics do. A table is needed because a declaration need not repeat their attributes. */
import type { CallMeaning } from './call-model.js';

const PURE: CallMeaning = { memory: 'none', removable: true, speculatable: true };

const ROWS: readonly [names: string, meaning: CallMeaning][] = [
  [
    `abs smax smin umax umin scmp ucmp ctpop ctlz cttz bswap bitreverse fshl fshr expect expect.with.probability
     sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat sadd.with.overflow uadd.with.overflow ssub.with.overflow
     usub.with.overflow smul.with.overflow umul.with.overflow fabs copysign sqrt fma fmuladd floor ceil trunc rint
     nearbyint round roundeven lround llround lrint llrint minnum maxnum minimum maximum minimumnum maximumnum
     canonicalize is.fpclass ldexp frexp modf fptosi.sat fptoui.sat convert.to.fp16 convert.from.fp16 sin cos tan asin
     acos atan atan2 sinh cosh tanh sincos exp exp2 exp10 log log2 log10 pow powi ptrmask objectsize vscale
     threadlocal.address strip.invariant.group`,
    PURE,
  ],
  ['donothing is.constant', { memory: 'none', removable: true }],
  ['dbg.value dbg.declare dbg.addr dbg.assign dbg.label', { memory: 'none', removable: false }],
  ['lifetime.start lifetime.end', { memory: 'operands', removable: false }],
  ['memcpy memcpy.inline memmove memset memset.inline', { memory: 'operands', removable: false }],
  ['assume sideeffect experimental.noalias.scope.decl', { memory: 'hidden', removable: false }],
  ['stacksave launder.invariant.group', { removable: true }],
];

let table: Map<string, CallMeaning> | undefined;

/** The meaning of the intrinsic whose name, without `llvm.` and type suffixes, is `name`. */
export function intrinsicMeaningOf(name: string): CallMeaning | undefined {
  table ??= new Map(ROWS.flatMap(([names, meaning]) => names.split(/\s+/).map((each) => [each, meaning])));
  return table.get(name);
}
