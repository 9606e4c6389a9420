/** The memory that a run shares with the world outside it: who can see it when, and what it held then. */
import type { GlobalVariable, Module } from '@gpuir/ir-core';
import type { Machine } from '../machine/machine.js';
import type { Allocation, AllocationPlan } from '../memory/allocation.js';
import { type Backing, Contents } from '../memory/contents.js';
import { Pointer } from '../values/datum.js';
import type { GlobalPlace, Inputs, Places } from './inputs.js';
import type { Scenario } from './scenario.js';

/** Who looks: any external function, the rest of the group at a barrier, or the caller after the return. */
export type Onlooker = 'call' | 'barrier' | 'caller';

/** For each onlooker, the number of the last event at which it overwrote all that it can reach. */
type Eras = Readonly<Partial<Record<Onlooker, number>>>;

/** Memory at one moment. */
export interface Snapshot {
  /** Null for what has been freed. */
  readonly contents: ReadonlyMap<Allocation, Contents | null>;
  /** The globals and buffers that could be seen without being handed a pointer. */
  readonly roots: readonly Allocation[];
  readonly eras: Eras;
}

/** What the validator has decided about each global variable, which is given by its identity. */
export interface VariableRules {
  /** It starts with its initializer, even where others start with seeded contents. */
  keepsInitializer(variable: unknown): boolean;
  /** For all that the pass knows, code that is not being run may read and write it. */
  isExposed(variable: unknown): boolean;
  /** The new function must leave in it what the old one did. */
  isObserved(variable: unknown): boolean;
}

const BUFFER_BEFORE = 1 << 12;
const BUFFER_AFTER = 1 << 20;

/** The address spaces that nothing writes while a kernel runs. */
export function constantSpacesOf({ triple }: Module): readonly number[] {
  return triple.startsWith('spir') ? [2] : [4, 6];
}

export class VisibleMemory implements Places {
  private readonly shared = new Map<
    Allocation,
    { readonly onlookers: readonly Onlooker[]; readonly initial: Backing }
  >();
  private readonly buffers = new Map<string, Pointer>();
  /** What external functions have been handed, and may have kept. */
  private readonly escaped = new Set<Allocation>();
  private eras: Eras = {};

  constructor(
    private readonly scenario: Scenario,
    private readonly machine: Machine,
    private readonly imageOf: Inputs['image'],
    private readonly rules: VariableRules,
    /** The names of the `noalias` arguments, whose buffers no external function or other thread can reach by itself. */
    private readonly unaliased: ReadonlySet<string>,
  ) {}

  bufferNamed(label: string, addressSpace: number | undefined): Pointer {
    if (!this.buffers.has(label)) {
      const backing = this.imageOf(label, label);
      const plan = { kind: 'buffer', origin: label, label, size: 0, alignment: 1, backing, addressSpace } as const;
      const onlookers: Onlooker[] = this.unaliased.has(label) ? ['caller'] : ['caller', 'call', 'barrier'];
      this.buffers.set(label, new Pointer(this.share(plan, onlookers, true), 0n));
    }
    return this.buffers.get(label)!;
  }

  globalAt({ identity, offset }: GlobalPlace): Pointer {
    return new Pointer(this.machine.allocationOf(this.machine.program.variableOf(identity)!), BigInt(offset));
  }

  allocateVariable(variable: GlobalVariable, plan: AllocationPlan): Allocation {
    const isExposed = this.rules.isExposed(plan.origin);
    const { isOpen, isConstant, initializer } = this.machine.program.stateOf(variable);
    const isSeeded =
      initializer === undefined ||
      (this.scenario.scramblesGlobals &&
        (isOpen || !isConstant) &&
        isExposed &&
        !this.rules.keepsInitializer(plan.origin));
    const onlookers: Onlooker[] = this.rules.isObserved(plan.origin) ? ['caller'] : [];
    if (isExposed && !isConstant) onlookers.push('call');
    if (onlookers.length > 0 && !isConstant && variable.addressSpace !== 0) onlookers.push('barrier');
    const backing = isSeeded ? this.imageOf(plan.label, plan.label) : plan.backing;
    return this.share({ ...plan, backing }, onlookers, initializer === undefined && plan.size === 0);
  }

  /**
   * A buffer of unknown size is ample before the pass. After it, it has just the bytes and the alignment that the
   * old function relied on, as a caller may well give it.
   */
  private share(plan: AllocationPlan, onlookers: readonly Onlooker[], isUnsized: boolean): Allocation {
    const allocation = this.machine.memory.allocate(
      isUnsized ? { ...plan, size: BUFFER_AFTER, alignment: BUFFER_BEFORE } : plan,
    );
    if (isUnsized) {
      const { extents } = this.scenario;
      if (!extents.has(plan.origin))
        extents.set(plan.origin, { start: 0, end: 0, lowest: 0, highest: 0, alignment: plan.alignment });
      allocation.start = -BUFFER_BEFORE;
      allocation.extent = extents.get(plan.origin);
      allocation.isExtentFixed = this.machine.outcomes === 'one';
    }
    const seeing = this.isInConstantSpace(allocation) ? onlookers.filter((each) => each === 'caller') : onlookers;
    this.shared.set(allocation, { onlookers: seeing, initial: plan.backing });
    allocation.contents = this.untouched(allocation, this.eras);
    return allocation;
  }

  private isInConstantSpace({ addressSpace }: Allocation): boolean {
    return constantSpacesOf(this.machine.program.module).includes(addressSpace ?? 0);
  }

  /** What a global or a buffer held at that time, if the run had not yet named it. */
  untouched(allocation: Allocation, eras: Eras): Contents {
    const { onlookers, initial } = this.shared.get(allocation)!;
    const era = Math.max(0, ...onlookers.map((onlooker) => eras[onlooker] ?? 0));
    return new Contents(era === 0 ? initial : this.overwritten(allocation, allocation.label, era), allocation.size);
  }

  private overwritten({ label }: Allocation, key: string, event: number): Backing {
    return this.imageOf(`${key}#${event}`, label, ` after call ${event}`);
  }

  /** This run's version of another run's global or buffer. */
  counterpartOf({ kind, origin, label, addressSpace }: Allocation): Allocation {
    if (kind === 'buffer') return this.bufferNamed(label, addressSpace).allocation;
    return this.machine.allocationOf(this.machine.program.variableOf(origin)!);
  }

  /** Whether it has a name that both runs know. A stack slot does not, nor a constant that only the module sees. */
  isNamed(allocation: Allocation): boolean {
    return allocation.kind === 'code' || (this.shared.get(allocation)?.onlookers.length ?? 0) > 0;
  }

  /** What the onlookers see, with what they were handed and all that pointers in it lead to. */
  snapshot(onlookers: readonly Onlooker[], handed: readonly Allocation[]): Snapshot {
    const roots: Allocation[] = [];
    if (onlookers.length > 0) {
      for (const [allocation, entry] of this.shared)
        if (entry.onlookers.some((each) => onlookers.includes(each))) roots.push(allocation);
    }
    const reached = new Set([...handed, ...roots, ...(onlookers.includes('call') ? this.escaped : [])]);
    const contents = new Map<Allocation, Contents | null>();
    for (const allocation of reached) {
      contents.set(allocation, allocation.state === 'freed' ? null : allocation.contents.copy());
      if (onlookers.length === 0) continue;
      allocation.contents.forEachWritten((cell) => {
        if (typeof cell !== 'number' && cell.kind === 'fragment') reached.add(cell.pointer.allocation);
      });
    }
    return { contents, roots, eras: this.eras };
  }

  escape(allocation: Allocation): void {
    this.escaped.add(allocation);
  }

  /** Lets an external function write. `key` stands for an allocation that has no name. */
  overwrite(allocation: Allocation, key: string, event: number): void {
    if (allocation.isConstant || allocation.state !== 'live' || allocation.kind === 'code') return;
    if (this.isInConstantSpace(allocation)) return;
    this.machine.memory.reset(
      allocation,
      this.overwritten(allocation, this.isNamed(allocation) ? allocation.label : key, event),
    );
  }

  /** The same for all that the onlookers can reach, named by the run yet or not. */
  overwriteAll(onlookers: readonly Onlooker[], roots: readonly Allocation[], event: number): void {
    for (const allocation of [...roots, ...(onlookers.includes('call') ? this.escaped : [])])
      this.overwrite(allocation, 'escaped', event);
    this.eras = { ...this.eras, ...Object.fromEntries(onlookers.map((onlooker) => [onlooker, event])) };
  }
}
