/** Finds the calls that could hide a barrier: clean has to mean that every barrier was seen. */
import { sourceNameOf, underlyingObjectOf } from '@gpuir/ir-analysis';
import { type CallSite, type IrFunction, memoryEffectsOf } from '@gpuir/ir-core';
import type { UniformityInfo } from '@gpuir/ir-uniformity';
import type { UncheckedCode } from '@gpuir/pass-registry';

/** The first call of each such callee, and each piece of such assembly. */
export function uncheckedCodeOf(info: UniformityInfo): UncheckedCode[] {
  const found = new Map<unknown, UncheckedCode>();
  for (const call of info.opaqueCalls()) {
    for (const [callee, what] of blindSpotsOf(call, info)) {
      const key = call.callee.kind === 'asm' ? call.callee.assembly : callee;
      if (!found.has(key))
        found.set(key, { at: call, kernel: info.kernel, callee, message: `${what}, so it could hide a barrier` });
    }
  }
  return [...found.values()];
}

type BlindSpot = readonly [callee: UncheckedCode['callee'], what: string];

function blindSpotsOf(call: CallSite, info: UniformityInfo): BlindSpot[] {
  const callee = underlyingObjectOf(call.callee);
  if (callee.kind === 'asm') return [['asm', `the inline assembly "${excerptOf(callee.assembly)}" cannot be read`]];
  if (callee.kind === 'function') return callee.isDeclaration && mayWait(call, callee) ? [missing(callee)] : [];
  const candidates = info.candidatesFor(call);
  if (candidates.length === 0) return [['indirect', 'the target of this indirect call is not in the module']];
  return candidates.filter((fn) => fn.isDeclaration).map(missing);
}

/** LLVM marks every intrinsic that waits as convergent, but a declaration need not spell that out. */
function mayWait(call: CallSite, callee: IrFunction): boolean {
  if (call.hasAttribute('convergent')) return true;
  return callee.isIntrinsic ? /bar(rier)?\b|sync/.test(callee.name) : memoryEffectsOf(call).writes;
}

function missing(callee: IrFunction): BlindSpot {
  const name = sourceNameOf(callee);
  return [callee, callee.isIntrinsic ? `no target knows '${name}'` : `the body of '${name}' is not in the module`];
}

function excerptOf(assembly: string): string {
  const line = assembly.replace(/\s+/g, ' ').trim();
  return line.length > 60 ? `${line.slice(0, 57)}...` : line;
}
