/** What LLVM's intrinsics do. A table is needed because a declaration need not repeat their attributes. */
import type { CallSite, Type } from '@gpuir/ir-core';
import { computeIntrinsic, computeReduction, REDUCTIONS } from '../arithmetic/intrinsics.js';
import { numberTypeOf } from '../arithmetic/scalar.js';
import type { CallMeaning } from './call-model.js';

const PURE: CallMeaning = { memory: 'none', removable: true, speculatable: true };

// prettier-ignore
const ARITHMETIC: readonly string[] = [
  'abs', 'smax', 'smin', 'umax', 'umin', 'scmp', 'ucmp', 'ctpop', 'ctlz', 'cttz', 'bswap', 'bitreverse', 'fshl',
  'fshr', 'expect', 'expect.with.probability', 'sadd.sat', 'uadd.sat', 'ssub.sat', 'usub.sat', 'sshl.sat', 'ushl.sat',
  'sadd.with.overflow', 'uadd.with.overflow', 'ssub.with.overflow', 'usub.with.overflow', 'smul.with.overflow',
  'umul.with.overflow', 'fabs', 'copysign', 'sqrt', 'fma', 'fmuladd', 'floor', 'ceil', 'trunc', 'rint', 'nearbyint',
  'round', 'roundeven', 'lround', 'llround', 'lrint', 'llrint', 'minnum', 'maxnum', 'minimum', 'maximum', 'minimumnum',
  'maximumnum', 'canonicalize', 'is.fpclass', 'ldexp', 'frexp', 'modf', 'fptosi.sat', 'fptoui.sat', 'convert.to.fp16',
  'convert.from.fp16', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'sincos', 'exp',
  'exp2', 'exp10', 'log', 'log2', 'log10', 'pow', 'powi',
];

const OTHERS: readonly [names: readonly string[], meaning: CallMeaning][] = [
  [['ptrmask', 'objectsize', 'vscale', 'threadlocal.address', 'strip.invariant.group'], PURE],
  [['donothing', 'is.constant'], { memory: 'none', removable: true }],
  [['dbg.value', 'dbg.declare', 'dbg.addr', 'dbg.assign', 'dbg.label'], { memory: 'none', removable: false }],
  [['lifetime.start', 'lifetime.end'], { memory: 'operands', removable: false }],
  [['memcpy', 'memcpy.inline', 'memmove', 'memset', 'memset.inline'], { memory: 'operands', removable: false }],
  [['assume', 'sideeffect', 'experimental.noalias.scope.decl'], { memory: 'hidden', removable: false }],
  [['stacksave', 'launder.invariant.group'], { removable: true }],
];

function otherTypeOf(name: string, call: CallSite): Type {
  if (name === 'ldexp' || name === 'powi') return call.operand(call.argumentCount - 1).type;
  return call.type.kind === 'struct' ? (call.type.fields.at(-1) ?? call.type) : call.type;
}

function arithmetic(name: string): CallMeaning {
  return {
    ...PURE,
    compute(operands, call) {
      const type = numberTypeOf(call.operand(0).type);
      return type && computeIntrinsic(name, type, operands, numberTypeOf(otherTypeOf(name, call)));
    },
  };
}

function reduction(name: string): CallMeaning {
  return {
    ...PURE,
    reduce(operands, call) {
      const type = numberTypeOf(call.type);
      return type && computeReduction(name, type, operands.flat());
    },
  };
}

let table: Map<string, CallMeaning> | undefined;

/** The meaning of the intrinsic whose name, without `llvm.` and type suffixes, is `name`. */
export function intrinsicMeaningOf(name: string): CallMeaning | undefined {
  table ??= new Map([
    ...ARITHMETIC.map((each) => [each, arithmetic(each)] as const),
    ...Object.keys(REDUCTIONS).map((each) => [`vector.reduce.${each}`, reduction(each)] as const),
    ...OTHERS.flatMap(([names, meaning]) => names.map((each) => [each, meaning] as const)),
  ]);
  return table.get(name);
}
