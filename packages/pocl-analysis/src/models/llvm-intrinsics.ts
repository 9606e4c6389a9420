/** What LLVM's target-independent intrinsics mean to work-items. It is consulted after every registered model. */
import type { WorkItemModel } from '@gpuir/ir-analysis';
import { lookUp, type NameTable, PURE } from './name-tables.js';

/** Without `llvm.`. */
const INTRINSICS: NameTable = [
  [/^(dbg|lifetime|invariant\.(start|end)|assume|donothing|sideeffect|prefetch|fake\.use|var\.annotation)\b/, PURE],
  [/^(experimental\.noalias\.scope\.decl|expect|is\.constant|objectsize|ptrmask|vscale|stepvector)\b/, PURE],
  [/^mem(cpy|move)\b(?!\.element)/, { kind: 'pure', writes: [0], reads: [1] }],
  [/^memset\b(?!\.element)/, { kind: 'pure', writes: [0] }],
  [/^masked\.load\b/, { kind: 'pure', reads: [0] }],
  [/^masked\.store\b/, { kind: 'pure', writes: [1] }],
  [/^(trap|ubsantrap)$/, { kind: 'abort' }],
  [/^(abs|[su](min|max|cmp)|ctpop|ct[lt]z|bswap|bitreverse|fsh[lr]|[su](add|sub|mul|div|shl)|fpto[su]i\.sat)\b/, PURE],
  [/^(sqrt|powi?|a?(sin|cos|tan)h?|atan2|sincos(pi)?|modf|exp(2|10)?|log(2|10)?|ldexp|frexp|fma|fmuladd|fabs)\b/, PURE],
  [/^((min|max)(num|imum|imumnum)|copysign|floor|ceil|trunc|l{0,2}(rint|round)|nearbyint|roundeven)\b/, PURE],
  [/^(canonicalize|is\.fpclass|fptrunc\.round|arithmetic\.fence|convert\.(to|from)\.fp16)\b/, PURE],
  [
    /^((experimental\.)?vector|experimental\.constrained|matrix\.(multiply|transpose)|get\.active\.lane\.mask)\b(?!\.histogram)/,
    PURE,
  ],
];

export const llvmIntrinsicsModel: WorkItemModel = {
  name: 'llvm',
  call: (_, callee) => (callee.isIntrinsic ? lookUp(INTRINSICS, callee.name.slice('llvm.'.length)) : undefined),
};
