/** Finds what each load of one slot reads. A phi is made only when a load or another phi asks for it. */
import { Builder, type InstructionOf, poison, undef, type Value } from '@gpuir/ir-core';
import { lastAtMost } from '../memory/addresses.js';
import type { Dominance } from './dominance.js';
import type { Access, Slot } from './slots.js';

type Phi = InstructionOf<'phi'>;

/** The accesses of one slot in one block. */
export interface BlockAccesses {
  /** -1 stands for all unreachable blocks together. */
  readonly rank: number;
  /** In the order in which they run. */
  readonly accesses: Access[];
}

/** In order of rank. */
export function accessesByBlock(slot: Slot, dominance: Dominance): BlockAccesses[] {
  const ranked = slot.accesses.map((access) => ({ access, rank: dominance.rankOf(access.parent) }));
  if (ranked.length > 1) {
    ranked.sort((a, b) => a.rank - b.rank || (a.rank < 0 ? 0 : a.access.comesBefore(b.access) ? -1 : 1));
  }
  const groups: BlockAccesses[] = [];
  let group: BlockAccesses | undefined;
  for (const { access, rank } of ranked) {
    if (group?.rank !== rank) groups.push((group = { rank, accesses: [] }));
    group.accesses.push(access);
  }
  return groups;
}

/** Enters in `loaded` the value of each load, which may be another load. Returns the phis that it inserted. */
export function findReachingValues(
  alloca: InstructionOf<'alloca'>,
  groups: readonly BlockAccesses[],
  dominance: Dominance,
  loaded: Map<Value, Value>,
): Phi[] {
  let definitions: Definitions | undefined;
  for (const { rank, accesses } of groups) {
    let current: Value | undefined;
    for (const access of accesses) {
      if (access.opcode === 'store') current = access.value;
      else if (rank < 0) loaded.set(access, poison(access.type));
      else loaded.set(access, (current ??= (definitions ??= new Definitions(alloca, groups, dominance)).atStart(rank)));
    }
  }
  return definitions?.completePhis() ?? [];
}

/** The blocks that give a slot a value, by a store or by a phi that they may need. */
class Definitions {
  private readonly lastStored = new Map<number, Value>();
  private readonly joins: ReadonlySet<number>;
  private readonly phis = new Map<number, Phi>();
  /** From rank `starts[i]` up to the next start, the nearest dominator that defines the slot is `owners[i]`, or -1. */
  private readonly starts = [0];
  private readonly owners = [-1];

  constructor(
    private readonly alloca: InstructionOf<'alloca'>,
    groups: readonly BlockAccesses[],
    private readonly dominance: Dominance,
  ) {
    const reachable = groups[0].rank < 0 ? groups.slice(1) : groups;
    for (const { rank, accesses } of reachable) {
      for (const access of accesses) if (access.opcode === 'store') this.lastStored.set(rank, access.value);
    }
    const stores = [...this.lastStored.keys()];
    const [first, last] = [reachable[0], reachable.at(-1)!];
    const startsWithStore = first.accesses[0].opcode === 'store' && last.rank < dominance.ends[first.rank];
    if (stores.length === (startsWithStore ? 1 : 0)) {
      this.joins = new Set();
    } else {
      // Once control leaves what `scope` dominates, it never comes back, or only through a store: no phi out there is read.
      const scope = startsWithStore ? first.rank : dominance.dominatorOutsideCycles(first.rank, last.rank);
      this.joins = dominance.iteratedFrontier(stores, scope);
    }
    this.partition([...new Set([...stores, ...this.joins])].sort((a, b) => a - b));
  }

  atStart(rank: number): Value {
    return this.joins.has(rank) ? this.phiAt(rank) : this.atEnd(this.dominance.parents[rank]);
  }

  /** Gives every phi its entries, which may take further phis. Returns them all, dominators first. */
  completePhis(): Phi[] {
    for (const [join, phi] of this.phis) {
      for (const block of this.dominance.predecessorsOf(join)) {
        const rank = this.dominance.rankOf(block);
        phi.addIncoming(rank < 0 ? poison(phi.type) : this.atEnd(rank), block);
      }
    }
    const phis = [...this.phis].sort(([a], [b]) => a - b).map(([, phi]) => phi);
    if (this.alloca.name !== '') phis.forEach((phi, version) => phi.setName(`${this.alloca.name}.${version}`));
    return phis;
  }

  private atEnd(rank: number): Value {
    const owner = rank < 0 ? -1 : this.owners[lastAtMost(this.starts, rank)];
    return owner < 0 ? undef(this.alloca.allocatedType) : (this.lastStored.get(owner) ?? this.phiAt(owner));
  }

  private phiAt(rank: number): Phi {
    let phi = this.phis.get(rank);
    if (phi === undefined) {
      phi = Builder.atStart(this.dominance.blocks[rank]).phi(this.alloca.allocatedType);
      this.phis.set(rank, phi);
    }
    return phi;
  }

  /** The runs of ranks that the defining blocks dominate are nested or apart, so a stack flattens them. */
  private partition(defining: readonly number[]): void {
    const { ends } = this.dominance;
    const open: number[] = [];
    for (let i = 0; i <= defining.length; i++) {
      const rank = i < defining.length ? defining[i] : ends[0];
      while (open.length > 0 && ends[open.at(-1)!] <= rank) {
        this.starts.push(ends[open.pop()!]);
        this.owners.push(open.at(-1) ?? -1);
      }
      open.push(rank);
      this.starts.push(rank);
      this.owners.push(rank);
    }
  }
}
