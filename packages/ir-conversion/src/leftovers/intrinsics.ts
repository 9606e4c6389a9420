/** Refuses the general intrinsics that a release lacks and that no step could expand. */
import type { Release } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';

/** Those that came with each release. A name stands for every intrinsic that starts with it and a dot, too. */
// prettier-ignore
const INTRINSICS: Readonly<Record<Release, readonly string[]>> = {
  3.8: ['bitreverse', 'canonicalize', 'get.dynamic.area.offset', 'instrprof.value.profile'],
  3.9: ['experimental.deoptimize', 'experimental.guard', 'load.relative', 'stackguard', 'thread.pointer', 'type'],
  4: ['addressofreturnaddress', 'coro', 'masked.compressstore', 'masked.expandload'],
  5: ['experimental.constrained', 'memcpy.element', 'memmove.element', 'memset.element', 'ssa.copy', 'xray'],
  6: ['codeview.annotation', 'sideeffect'],
  7: ['icall.branch.funnel'],
  8: ['maximum', 'minimum', 'objc', 'smul.fix', 'sponentry', 'experimental.widenable.condition'],
  9: ['preserve', 'umul.fix'],
  10: ['matrix', 'ptrmask', 'sdiv.fix', 'udiv.fix'],
  11: ['call.preallocated', 'get.active.lane.mask', 'vp', 'vscale'],
  12: ['experimental.vector.extract', 'experimental.vector.insert', 'pseudoprobe', 'vector.reduce'],
  13: ['arithmetic.fence', 'experimental.stepvector', 'experimental.vector.reverse', 'experimental.vector.splice', 'seh', 'set.rounding'],
  14: ['ptrauth'],
  15: ['experimental.vp.strided', 'fptrunc.round', 'is.fpclass', 'public.type.test', 'vector.extract', 'vector.insert'],
  17: [
    'experimental.convergence', 'experimental.vector.deinterleave2', 'experimental.vector.interleave2', 'frexp', 'ldexp',
    'get.fpenv', 'set.fpenv', 'reset.fpenv', 'vector.reduce.fmaximum', 'vector.reduce.fminimum',
    'callbr.landingpad', 'experimental.constrained.ldexp', 'experimental.get.vector.length', 'instrprof.timestamp',
    'type.checked.load.relative',
  ],
  18: [
    'exp10', 'experimental.cttz.elts', 'get.fpmode', 'set.fpmode', 'reset.fpmode', 'experimental.vp.reverse',
    'instrprof.mcdc', 'preserve.static.offset',
  ],
  19: [
    'acos', 'asin', 'atan', 'cosh', 'sinh', 'tan', 'tanh', 'readsteadycounter', 'experimental.vector.compress',
    'experimental.vector.histogram', 'coro.await.suspend', 'instrprof.callsite',
    ...['acos', 'asin', 'atan', 'cosh', 'sinh', 'tan', 'tanh'].map((name) => `experimental.constrained.${name}`),
  ],
  20: [
    'atan2', 'maximumnum', 'minimumnum', 'experimental.memset.pattern', 'experimental.vector.extract.last.active',
    'experimental.vector.match', 'experimental.constrained.atan2',
  ],
  21: ['sincospi', ...[3, 4, 5, 6, 7, 8].flatMap((ways) => [`vector.interleave${ways}`, `vector.deinterleave${ways}`])],
  22: [
    'alloc.token.id', 'allow.sanitize', 'clmul', 'loop.dependence', 'protected.field.ptr', 'reloc.none', 'stackaddress',
    'vector.partial.reduce', 'vector.splice.left', 'vector.splice.right',
  ],
};

/** Stops at the first intrinsic of the table that the module still uses. */
export function refuseIntrinsics(conversion: Conversion, table: Readonly<Record<Release, readonly string[]>>): void {
  const rows = Object.entries(table)
    .map(([release, names]) => ({ release: Number(release), names }))
    .filter(({ release }) => release > conversion.release)
    .sort((a, b) => b.release - a.release);
  for (const fn of conversion.intrinsics(/./)) {
    const row = rows.find(({ names }) => names.some((name) => `${fn.name}.`.startsWith(`llvm.${name}.`)));
    if (row === undefined) continue;
    const [user] = fn.users();
    if (user === undefined) fn.erase();
    else conversion.refuse(`intrinsic @${fn.name}`, user.kind === 'instruction' ? user : fn, row.release);
  }
}

export function refuseLackingIntrinsics(conversion: Conversion): void {
  refuseIntrinsics(conversion, INTRINSICS);
}
