/**
 * Decides, one input after another, which globals the result has and where each comes from. Nothing is copied or
 * edited here, and only the bodies that are taken are read.
 */
import { type Comdat, type Constant, elementOf, type GlobalValue, type GlobalVariable } from '@gpuir/ir-core';
import { isGlobal, memberCountOf, type Module, printName } from '@gpuir/ir-core';
import { chooseComdat, type HeldComdat } from './comdats.js';
import { ReferenceFinder } from './reference-finder.js';
import { clash, isLazy, isLinkOnce, isSettled, type LinkedSymbol, mergedProperties, prevails } from './symbols.js';

/** An input, with the globals that were taken from it or declared for it, in order. */
export interface ResolvedInput {
  readonly module: Module;
  readonly taken: readonly GlobalValue[];
}

export class Resolution {
  readonly inputs: ResolvedInput[] = [];
  /** The symbols that a later input can name. */
  readonly visible = new Map<string, LinkedSymbol>();
  readonly comdats = new Map<string, HeldComdat & { readonly members: LinkedSymbol[] }>();
  /** What each global of an input stands for, if anything has named it. */
  readonly bound = new Map<GlobalValue, LinkedSymbol>();

  /** With `isWanted`, only those definitions are taken, and what they need. */
  add(module: Module, isWanted?: (global: GlobalValue) => boolean): ResolvedInput {
    const input = { module, taken: new InputResolver(this, module, isWanted).run() };
    this.inputs.push(input);
    return input;
  }

  /** The symbol that the global would be linked to. */
  symbolOf(global: GlobalValue): LinkedSymbol | undefined {
    return this.bound.get(global) ?? (global.hasLocalLinkage ? undefined : this.visible.get(global.name));
  }

  /** Whether an earlier input declares it, and none defines it. */
  lacks(global: GlobalValue): boolean {
    return this.symbolOf(global)?.isDefined === false;
  }
}

class InputResolver {
  private readonly taken: GlobalValue[] = [];
  private readonly pending: GlobalValue[] = [];
  private readonly chosen = new Set<GlobalValue>();
  private readonly lostComdats = new Set<Comdat | undefined>();
  private readonly lazyMembers = new Map<Comdat | undefined, GlobalValue[]>();
  private readonly finder = new ReferenceFinder((global) => this.bind(global));

  constructor(
    private readonly resolution: Resolution,
    private readonly module: Module,
    private readonly isWanted: ((global: GlobalValue) => boolean) | undefined,
  ) {}

  run(): GlobalValue[] {
    const { module, finder } = this;
    this.settleComdats();
    const globals = [...module.variables(), ...module.functions(), ...module.aliases()];
    for (const global of globals) {
      const { comdat } = global;
      if (comdat && isLinkOnce(global))
        (this.lazyMembers.get(comdat) ?? this.lazyMembers.set(comdat, []).get(comdat)!).push(global);
      if (this.isRoot(global)) this.chosen.add(global);
    }
    for (const global of this.chosen) this.chooseMembersOf(global);
    for (const global of this.chosen) this.drain(() => finder.value(global));
    // A shader's metadata is part of its interface, and names resources that no code need use.
    if (module.dialect.family === 'dxil' && this.resolution.inputs.length === 0) {
      for (const name of module.namedMetadataNames())
        for (const node of module.getNamedMetadata(name)) this.drain(() => finder.metadata(node));
    }
    return this.taken;
  }

  private drain(start: () => void): void {
    const { finder, pending } = this;
    start();
    for (let global = pending.pop(); global !== undefined; global = pending.pop()) {
      if (global.isDeclaration) finder.attachments(global);
      else if (global.linkage === 'appending' && global.kind === 'variable') this.append(global);
      else finder.definition(global);
    }
  }

  private settleComdats(): void {
    const { module, resolution } = this;
    for (const comdat of module.comdats()) {
      const held = resolution.comdats.get(comdat.name);
      const choice = held && chooseComdat(held, { comdat, module });
      if (choice === 'held') this.lostComdats.add(comdat);
      if (choice !== 'next') continue;
      for (const member of held!.members) member.isDefined = member.global.hasLocalLinkage;
      resolution.comdats.delete(comdat.name);
    }
  }

  /** Whether it is taken even if nothing of its own module names it. */
  private isRoot(global: GlobalValue): boolean {
    const symbol = this.resolution.symbolOf(global);
    if (global.linkage === 'appending' || symbol?.global.linkage === 'appending') return this.canAppend(global, symbol);
    if (this.isWanted?.(global) === false) return false;
    if (symbol) Object.assign(symbol.changes, mergedProperties(symbol, global));
    else if (isLazy(global) && this.isWanted === undefined) return false;
    if (global.isDeclaration || this.lostComdats.has(global.comdat)) return false;
    return symbol === undefined || prevails(global, symbol);
  }

  private canAppend(global: GlobalValue, symbol: LinkedSymbol | undefined): boolean {
    if (global.isDeclaration || !symbol?.isDefined) return !global.isDeclaration;
    const traitsOf = (each: GlobalValue): string =>
      String([
        each.linkage,
        each.section,
        each.alignment,
        each.addressSpace,
        each.kind === 'variable' && each.isConstant,
      ]);
    if (traitsOf(global) === traitsOf(symbol.global)) return true;
    throw clash(global, symbol.global, `the appending array ${printName(global)} is declared in two ways`);
  }

  private chooseMembersOf({ comdat }: GlobalValue): void {
    const members = this.lazyMembers.get(comdat) ?? [];
    this.lazyMembers.delete(comdat);
    for (const member of members) {
      const symbol = this.resolution.symbolOf(member);
      if (symbol === undefined || prevails(member, symbol)) this.chosen.add(member);
    }
  }

  private isTaken(global: GlobalValue, symbol: LinkedSymbol | undefined): boolean {
    if (this.chosen.has(global) || global.hasLocalLinkage) return true;
    if (global.isDeclaration || (symbol && isSettled(symbol))) return false;
    if (!isLazy(global) && this.isWanted === undefined) return false;
    this.chooseMembersOf(global);
    return true;
  }

  private bind(global: GlobalValue): void {
    const { resolution } = this;
    const known = resolution.symbolOf(global);
    const isDefined = this.isTaken(global, known);
    const symbol = known ?? { global, isDefined, changes: {} };
    resolution.bound.set(global, symbol);
    if (known && !isDefined) return;
    if (known) {
      // What was merged holds for the definition only if that was one of the two.
      const { visibility, unnamedAddress, alignment } = known.changes;
      const isMerged = 'visibility' in known.changes && this.isWanted?.(global) !== false;
      const changes = {
        ...(isMerged && { visibility, unnamedAddress }),
        ...(global.linkage === 'common' && alignment && { alignment }),
      };
      Object.assign(known, { global, isDefined, changes });
    } else if (!global.hasLocalLinkage && global.name !== '') {
      resolution.visible.set(global.name, symbol);
    }
    this.taken.push(global);
    if (isDefined || global.isDeclaration) this.pending.push(global);
    const { comdat, module } = global;
    if (!isDefined || comdat === undefined) return;
    if (!resolution.comdats.has(comdat.name)) resolution.comdats.set(comdat.name, { comdat, module, members: [] });
    resolution.comdats.get(comdat.name)!.members.push(symbol);
  }

  private append(array: GlobalVariable): void {
    const elements = (this.resolution.bound.get(array)!.elements ??= []);
    const isStructors = array.name === 'llvm.global_ctors' || array.name === 'llvm.global_dtors';
    for (let i = 0; i < memberCountOf(array.valueType); i++) {
      const element = elementOf(array.initializer!, i)!;
      // A constructor for a variable runs only along with the copy of the variable that it came with.
      const key = isStructors && memberCountOf(element.type) > 2 ? globalIn(elementOf(element, 2)) : undefined;
      if (key && !this.isTaken(key, this.resolution.symbolOf(key)) && this.resolution.symbolOf(key)?.global !== key)
        continue;
      elements.push(element);
      this.finder.value(element);
    }
  }
}

/** The global that a constant names, through any casts. */
export function globalIn(constant: Constant | undefined): GlobalValue | undefined {
  if (constant?.kind === 'expression') return globalIn(constant.operand(0));
  return constant && isGlobal(constant) ? constant : undefined;
}
