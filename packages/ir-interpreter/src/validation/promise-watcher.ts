/**
 * Checks the promises that span several instructions: `noalias`, `!tbaa`, scopes, `!invariant.load`, `tail`, what a
 * function or a parameter may read and write, and that memory is accessed in its own address space.
 *
 * A broken promise is undefined behavior. So it excuses whatever follows in the old function, and in the new one it
 * is a fault if the old one kept all of its own.
 */
import { type MetadataNode, type Module, printInstruction } from '@gpuir/ir-core';
import type { Parameter } from '../machine/code.js';
import type { Frame } from '../machine/thread.js';
import type { AccessClaims, Watcher } from '../machine/watcher.js';
import type { Allocation } from '../memory/allocation.js';
import { showPlace } from '../values/datum-text.js';
import { type Basis, type Datum, Pointer } from '../values/datum.js';
import { areDisjointTypes } from './type-based-aliasing.js';
import { constantSpacesOf } from './visible-memory.js';

/** Every access is checked against each watched call in progress, so only the outermost few are. */
const MOST_CALLS = 16;

/** The bytes that accesses of one kind have read and written. */
class Footprint {
  private readonly read = new Set<number>();
  private readonly written = new Set<number>();

  add(start: number, size: number, isWrite: boolean): void {
    for (let at = start; at < start + size; at++) (isWrite ? this.written : this.read).add(at);
  }

  conflictsWith(start: number, size: number, isWrite: boolean): boolean {
    for (let at = start; at < start + size; at++)
      if (this.written.has(at) || (isWrite && this.read.has(at))) return true;
    return false;
  }
}

/** A pointer parameter during one call. */
interface WatchedParameter extends Basis {
  readonly parameter: Parameter;
  readonly allocation: Allocation;
  readonly through: Footprint;
  readonly otherwise: Footprint;
}

interface WatchedCall {
  readonly frame: Frame;
  /** Allocations with this serial number or a later one are the call's own. */
  readonly firstOwn: number;
  readonly parameters: readonly WatchedParameter[];
  /** The caller's stack slots, if the call is marked `tail`. */
  readonly forbidden: readonly Allocation[];
}

/** Accesses that make the same claims about aliasing. */
type Kind = Pick<AccessClaims, 'typeTag' | 'scopes' | 'excludedScopes' | 'isInvariant'> & {
  readonly footprint: Footprint;
};

const NO_CLAIMS = { typeTag: undefined, scopes: undefined, excludedScopes: undefined, isInvariant: false };

export class PromiseWatcher implements Watcher {
  /** The first promise that was broken. */
  broken: string | undefined = undefined;
  private readonly calls: WatchedCall[] = [];
  private readonly kinds = new Map<Allocation, Kind[]>();
  private readonly disjointTypes = new Map<MetadataNode, Map<MetadataNode, boolean>>();
  private hasScopes = false;
  /** The frame whose call, marked `tail`, is about to start. */
  private tailCaller: Frame | undefined = undefined;
  private readonly distinctSpaces: readonly number[];
  private readonly genericSpace: number;
  private readonly constantSpaces: readonly number[];

  constructor(
    module: Module,
    private readonly allocationCount: () => number,
    /** Where it is unclear how long a scope lasts, the old function gets the longer reading and the new the shorter. */
    private readonly endsScopesEarly: boolean,
  ) {
    const isSpir = module.triple.startsWith('spir');
    // The rest are generic on some target, or other views of global memory.
    this.distinctSpaces = isSpir ? [0, 1, 2, 3] : [1, 2, 3, 5];
    this.genericSpace = isSpir ? 4 : 0;
    this.constantSpaces = constantSpacesOf(module);
  }

  breach(reason: string): void {
    this.broken ??= reason;
  }

  call(caller: Frame, isTail: boolean, touched: readonly Datum[]): void {
    this.tailCaller = isTail ? caller : undefined;
    const slot = touched.find((each) => each instanceof Pointer && caller.slots.includes(each.allocation));
    if (slot instanceof Pointer) this.breach(`a call marked tail is given the stack slot ${slot.allocation.label}`);
  }

  enter(frame: Frame): void {
    const { code, registers } = frame;
    const forbidden = this.tailCaller?.slots ?? [];
    this.tailCaller = undefined;
    if (this.endsScopesEarly) this.forgetScopes();
    if (this.calls.length >= MOST_CALLS) return;
    const { reads, writes, onlyThroughOperands } = code.effects;
    const parameters = code.parameters.flatMap((parameter, index): WatchedParameter[] => {
      const pointer = registers[index];
      const isWatched = parameter.isUnaliased || !parameter.mayRead || !parameter.mayWrite || onlyThroughOperands;
      if (!(pointer instanceof Pointer) || !isWatched) return [];
      const { allocation, offset, basis: outer } = pointer;
      const watched = { outer, parameter, allocation, through: new Footprint(), otherwise: new Footprint() };
      registers[index] = new Pointer(allocation, offset, watched);
      return [watched];
    });
    if (parameters.length === 0 && forbidden.length === 0 && reads && writes && !onlyThroughOperands) return;
    const firstOwn = frame.slots[0]?.serial ?? this.allocationCount();
    this.calls.push({ frame, firstOwn, parameters, forbidden });
  }

  leave(frame: Frame): void {
    if (!frame.code.mayReturn) this.breach(`${frame.code.name} is marked noreturn, and returns`);
    if (this.calls.at(-1)?.frame === frame) this.calls.pop();
    if (this.endsScopesEarly) this.forgetScopes();
    for (const slot of frame.slots) this.kinds.delete(slot);
  }

  forget(allocation: Allocation): void {
    this.kinds.delete(allocation);
  }

  declareScopes(): void {
    if (this.endsScopesEarly) this.forgetScopes();
  }

  private forgetScopes(): void {
    if (!this.hasScopes) return;
    this.hasScopes = false;
    for (const [allocation, kinds] of this.kinds) {
      this.kinds.set(
        allocation,
        kinds.filter((kind) => !kind.scopes && !kind.excludedScopes),
      );
    }
  }

  access(pointer: Pointer, size: number, isWrite: boolean, claims?: AccessClaims): void {
    if (this.broken !== undefined || size === 0) return;
    let problem = claims && this.checkSpace(pointer.allocation, claims.addressSpace);
    // Reading what can never change is no effect.
    const isUnchanging = claims?.isInvariant || this.constantSpaces.includes(pointer.allocation.addressSpace ?? 0);
    for (const call of !isWrite && isUnchanging ? [] : this.calls) problem ??= checkCall(call, pointer, size, isWrite);
    problem ??= this.checkMetadata(pointer, size, isWrite, claims ?? NO_CLAIMS);
    if (problem === undefined) return;
    const place = showPlace(pointer.allocation.label, pointer.offset);
    const culprit = claims && !claims.instruction.isErased ? `\n    ${printInstruction(claims.instruction)}` : '';
    this.breach(`a ${isWrite ? 'store' : 'load'} at ${place} ${problem}${culprit}`);
  }

  private checkSpace({ kind, addressSpace: own }: Allocation, used: number): string | undefined {
    const { distinctSpaces } = this;
    if (own === undefined || own === used || !distinctSpaces.includes(used)) return undefined;
    if (distinctSpaces.includes(own)) return `is in address space ${used}, but that memory is in ${own}`;
    // A generic pointer from outside may well lead to global memory, and a kernel's argument always does.
    const isFromOutside = kind === 'buffer' && own === this.genericSpace && used !== 1;
    return isFromOutside ? `is in address space ${used}, but that memory may be global` : undefined;
  }

  private checkMetadata(
    { allocation, offset }: Pointer,
    size: number,
    isWrite: boolean,
    { typeTag, scopes, excludedScopes, isInvariant }: Omit<Kind, 'footprint'>,
  ): string | undefined {
    const isPlain = !typeTag && !scopes && !excludedScopes && !isInvariant;
    let kinds = this.kinds.get(allocation);
    // A plain access matters only to `!invariant.load`, which is found in constant memory and in arguments.
    if (isPlain && (!isWrite || (kinds === undefined && allocation.kind === 'stack'))) return undefined;
    if (kinds === undefined) this.kinds.set(allocation, (kinds = []));
    const start = Number(offset);
    let own: Kind | undefined;
    for (const kind of kinds) {
      const isSameScope = kind.scopes === scopes && kind.excludedScopes === excludedScopes;
      if (kind.typeTag === typeTag && isSameScope && kind.isInvariant === isInvariant) own = kind;
      const promise =
        isInvariant || kind.isInvariant
          ? '!invariant.load'
          : excludes(excludedScopes, kind.scopes) || excludes(kind.excludedScopes, scopes)
            ? '!noalias'
            : typeTag && kind.typeTag && this.areDisjoint(typeTag, kind.typeTag) && '!tbaa';
      if (promise && kind.footprint.conflictsWith(start, size, isWrite))
        return `meets another access, which ${promise} rules out`;
    }
    if (own === undefined)
      kinds.push((own = { typeTag, scopes, excludedScopes, isInvariant, footprint: new Footprint() }));
    own.footprint.add(start, size, isWrite);
    this.hasScopes ||= scopes !== undefined || excludedScopes !== undefined;
    return undefined;
  }

  private areDisjoint(a: MetadataNode, b: MetadataNode): boolean {
    let known = this.disjointTypes.get(a);
    if (known === undefined) this.disjointTypes.set(a, (known = new Map()));
    if (!known.has(b)) known.set(b, areDisjointTypes(a, b));
    return known.get(b)!;
  }
}

function checkCall(call: WatchedCall, pointer: Pointer, size: number, isWrite: boolean): string | undefined {
  const { allocation } = pointer;
  const { name, effects } = call.frame.code;
  if (call.forbidden.includes(allocation)) return `is made by ${name}, although the call of that is marked tail`;
  let isThroughParameter = false;
  for (const watched of call.parameters) {
    if (watched.allocation !== allocation) continue;
    const { label, isUnaliased, mayRead, mayWrite } = watched.parameter;
    const isThrough = isBasedOn(pointer, watched);
    isThroughParameter ||= isThrough;
    if (isThrough && !(isWrite ? mayWrite : mayRead))
      return `goes through ${label} of ${name}, whose attributes forbid that`;
    if (!isUnaliased) continue;
    const [own, other] = isThrough ? [watched.through, watched.otherwise] : [watched.otherwise, watched.through];
    if (other.conflictsWith(Number(pointer.offset), size, isWrite))
      return `meets another access, although ${label} of ${name} is noalias`;
    own.add(Number(pointer.offset), size, isWrite);
  }
  const isOwn = (allocation.kind === 'stack' || allocation.kind === 'heap') && allocation.serial >= call.firstOwn;
  const isAllowed = (isWrite ? effects.writes : effects.reads) && (isThroughParameter || !effects.onlyThroughOperands);
  return isOwn || isAllowed || allocation.isConstant
    ? undefined
    : `is made within ${name}, whose attributes forbid that`;
}

function isBasedOn({ basis }: Pointer, parameter: Basis): boolean {
  while (basis !== undefined && basis !== parameter) basis = basis.outer;
  return basis !== undefined;
}

/** Whether, in some domain, every one of `scopes` is among `excluded`. */
function excludes(excluded: MetadataNode | undefined, scopes: MetadataNode | undefined): boolean {
  if (excluded === undefined || scopes === undefined) return false;
  const own = scopes.operands.filter((scope) => scope?.kind === 'node');
  const isCovered = (domain: MetadataNode | undefined): boolean =>
    own.every((scope) => scope.getNode(1) !== domain || excluded.operands.includes(scope));
  return own.some((scope) => isCovered(scope.getNode(1)));
}
