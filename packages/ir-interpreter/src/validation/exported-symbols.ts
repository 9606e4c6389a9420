/** The names that a module offers to other modules, and what each stands for. */
import { baseAndOffsetOf } from '@gpuir/ir-analysis';
import { type Constant, type GlobalValue, isGlobal, type Linkage, type Module } from '@gpuir/ir-core';
import { labelOfGlobal } from '../values/datum-text.js';

/** One global as it was when this was made. */
export interface SymbolState {
  readonly label: string;
  readonly linkage: Linkage;
  readonly isHidden: boolean;
  readonly isDeclaration: boolean;
  /** The function or variable that it is, or that its aliases lead to. Undefined if that cannot be told. */
  readonly target: { readonly base: GlobalValue; readonly label: string; readonly offset: number } | undefined;
  /** Its address is what its target returns. */
  readonly isIndirect: boolean;
}

/** No other module can count on a definition with such a linkage. */
const DISCARDABLE: readonly Linkage[] = ['private', 'internal', 'linkonce', 'linkonce_odr', 'available_externally'];

/** Another module may define such a name too. */
const SHARED: readonly Linkage[] = ['weak', 'weak_odr', 'common'];

export function symbolStateOf(global: GlobalValue): SymbolState {
  const { linkage, isDeclaration } = global;
  const isHidden = global.visibility === 'hidden';
  const [label, target] = [labelOfGlobal(global), targetOf(global)];
  return { label, linkage, isHidden, isDeclaration, target, isIndirect: global.kind === 'ifunc' };
}

/** By name. Without a list of globals, all those of the module. */
export function exportsOf(
  module: Module,
  globals: readonly GlobalValue[] = [...module.variables(), ...module.aliases(), ...module.functions()],
): Map<string, SymbolState> {
  const isExported = ({ name, linkage, isDeclaration }: GlobalValue): boolean =>
    !isDeclaration && !DISCARDABLE.includes(linkage) && name !== '' && !name.startsWith('llvm.');
  return new Map(globals.filter(isExported).map((global) => [global.name, symbolStateOf(global)]));
}

/** How other modules have lost what they could count on, if they have. */
export function lossBetween(old: SymbolState, now: SymbolState | undefined): string | undefined {
  if (now === undefined) return 'it was exported, and is now gone';
  if (now.isDeclaration) return 'it was exported, and is now only declared';
  if (DISCARDABLE.includes(now.linkage)) return `it was exported, and is now ${now.linkage}`;
  if (SHARED.includes(old.linkage) && !SHARED.includes(now.linkage)) {
    return `it was ${old.linkage}, and now clashes with any other definition`;
  }
  return now.isHidden && !old.isHidden ? 'it was exported, and is now hidden' : undefined;
}

function targetOf(global: GlobalValue): SymbolState['target'] {
  let [place, total]: [Constant, number] = [global, 0];
  for (;;) {
    const { base, offset } = baseAndOffsetOf(place);
    total += offset;
    if (base.kind === 'alias' || base.kind === 'ifunc') place = base.target;
    else if (base.kind === 'expression' && base.opcode === 'addrspacecast') place = base.operands()[0];
    else return isGlobal(base) ? { base, label: labelOfGlobal(base), offset: total } : undefined;
  }
}
