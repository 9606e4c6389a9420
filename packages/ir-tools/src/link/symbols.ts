/** What the linker knows of one global of its result, and LLVM's rules for choosing between two of one name. */
import {
  type Constant,
  type GlobalValue,
  IrError,
  type Linkage,
  printName,
  type GlobalProperties,
} from '@gpuir/ir-core';

export interface LinkedSymbol {
  /** The global of an input that the result gets. A later input may put its own here. */
  global: GlobalValue;
  /** False if only its declaration is taken. */
  isDefined: boolean;
  /** What the result has in place of the global's own properties. */
  changes: Partial<GlobalProperties & { isConstant: boolean }>;
  /** For an appending array: the elements that all inputs gave. */
  elements?: Constant[];
}

const LINK_ONCE: readonly Linkage[] = ['linkonce', 'linkonce_odr'];
const WEAK: readonly Linkage[] = ['weak', 'weak_odr'];

export function isLinkOnce({ linkage }: GlobalValue): boolean {
  return LINK_ONCE.includes(linkage);
}

/** Whether it is left out unless something names it. */
export function isLazy(global: GlobalValue): boolean {
  return global.hasLocalLinkage || isLinkOnce(global) || global.linkage === 'available_externally';
}

/** Whether it holds a definition that counts as the real one. */
export function isSettled({ global, isDefined }: LinkedSymbol): boolean {
  return isDefined && global.linkage !== 'available_externally';
}

export function propertyOf<K extends 'linkage' | 'visibility' | 'unnamedAddress' | 'alignment' | 'comdat'>(
  { global, changes }: LinkedSymbol,
  key: K,
): GlobalValue[K] {
  return (key in changes ? changes[key] : global[key]) as GlobalValue[K];
}

/** Whether the definition `next` takes the symbol's place. Throws if neither may give way. */
export function prevails(next: GlobalValue, symbol: LinkedSymbol): boolean {
  const held = symbol.global;
  if (next.linkage === 'available_externally') return !symbol.isDefined;
  if (!isSettled(symbol)) return true;
  const givesWay = isLinkOnce(held) || WEAK.includes(held.linkage);
  if (next.linkage === 'common') return givesWay || (held.linkage === 'common' && sizeOf(next) > sizeOf(held));
  if (WEAK.includes(next.linkage)) return isLinkOnce(held);
  if (isLinkOnce(next)) return false;
  if (givesWay || held.linkage === 'common') return true;
  throw clash(next, held, `${printName(next)} is defined twice`);
}

/** What a symbol becomes once another global of its name is seen, whichever of them is kept. */
export function mergedProperties(symbol: LinkedSymbol, next: GlobalValue): LinkedSymbol['changes'] {
  const visibilities = [propertyOf(symbol, 'visibility'), next.visibility];
  const addresses = [propertyOf(symbol, 'unnamedAddress'), next.unnamedAddress];
  const held = symbol.global;
  const areVariables = held.kind === 'variable' && next.kind === 'variable';
  const areDeclared = !symbol.isDefined && next.isDeclaration;
  return {
    visibility: (['hidden', 'protected'] as const).find((each) => visibilities.includes(each)),
    unnamedAddress: ([undefined, 'local_unnamed_addr', 'unnamed_addr'] as const).find((each) =>
      addresses.includes(each),
    ),
    ...(areVariables &&
      areDeclared && { isConstant: (symbol.changes.isConstant ?? held.isConstant) && next.isConstant }),
    ...(areDeclared && held.linkage === 'extern_weak' && next.linkage === 'external' && { linkage: 'external' }),
    ...(held.linkage === 'common' &&
      next.linkage === 'common' && {
        alignment: Math.max(propertyOf(symbol, 'alignment') ?? 0, next.alignment ?? 0) || undefined,
      }),
  };
}

export function sizeOf({ module, valueType }: GlobalValue): number {
  return module.dataLayout.allocSizeOf(valueType);
}

/** An error that names the files of both. */
export function clash(next: Pick<GlobalValue, 'module'>, held: Pick<GlobalValue, 'module'>, what: string): IrError {
  const message = `${what}: in ${held.module.name || 'an earlier module'} and in ${next.module.name || 'a later one'}`;
  return new IrError([{ severity: 'error', file: next.module.name || undefined, message }]);
}
