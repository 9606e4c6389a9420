/** Checks that a name which the old module exported is still there, and stands for the same thing. */
import type { GlobalVariable, IrFunction } from '@gpuir/ir-core';
import { showPlace } from '../values/datum-text.js';
import type { Change } from './change.js';
import { lossBetween, type SymbolState, symbolStateOf } from './exported-symbols.js';
import { differs, unchecked, type Verdict } from './function-check.js';
import { Outliner } from './outline.js';

/** Undefined if all is as it was. What the name stands for has its own verdict, if that was edited. */
export function verdictOnExport(
  name: string,
  old: SymbolState,
  change: Change,
  isWholeProgram: boolean,
  compare: (old: IrFunction, now: IrFunction, move: string) => Verdict,
): Verdict | undefined {
  const global = change.after.module.getGlobal(name);
  const now = global && symbolStateOf(global);
  const loss = isWholeProgram ? undefined : lossBetween(old, now);
  if (loss !== undefined) {
    return change.seesModule === false ? differs(loss) : unchecked(`${loss}, which is right only in a whole program`);
  }
  if (now === undefined || now.isDeclaration || old.target === undefined) return undefined;
  if (now.target === undefined) return unchecked('what it now stands for cannot be told');

  const [was, is] = [old.target, now.target];
  if (was.base.kind !== is.base.kind) return differs(`it was a ${was.base.kind}, and is now a ${is.base.kind}`);
  if (old.isIndirect !== now.isIndirect) return unchecked(`it is ${now.isIndirect ? 'now' : 'no longer'} an ifunc`);
  const [from, to] = [was, is].map(({ label, offset }) => (offset === 0 ? label : showPlace(label, offset)));
  const move = from === to ? 'its definition is another' : `it stood for ${from}, and now for ${to}`;
  const isSameOffset = was.offset === is.offset;
  if (change.before.identityOf(was.base) === change.after.identityOf(is.base)) {
    return isSameOffset ? undefined : differs(move);
  }
  if (was.base.kind === 'function') return compare(was.base, is.base as IrFunction, move);
  const [a, b] = [was.base, is.base] as GlobalVariable[];
  const outliner = new Outliner();
  if (isSameOffset && mayStandFor(a, b, change, outliner)) return undefined;
  // It may have become part of a larger variable.
  const isMerged = !change.isOldVariable(b) && outliner.typeOf(a.valueType) !== outliner.typeOf(b.valueType);
  return isMerged ? unchecked(move) : differs(move);
}

/** Equal constants may be merged, and a variable may be renamed. */
function mayStandFor(old: GlobalVariable, now: GlobalVariable, change: Change, outliner: Outliner): boolean {
  const { before, after } = change;
  const [was, is] = [before.stateOf(old), after.stateOf(now)];
  const [first, second] = [was, is].map(({ initializer }) => initializer && outliner.constantOf(initializer));
  if (first !== second || was.isConstant !== is.isConstant) return false;
  const isGone = after.variableOf(before.identityOf(old))?.isErased !== false;
  return was.isConstant || (isGone && !change.isOldVariable(now));
}
