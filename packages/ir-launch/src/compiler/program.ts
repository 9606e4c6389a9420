/** A kernel as JavaScript, made for one launch: its sizes, its arguments and its addresses are constants of the text. */
import type { GroupSize, Meeting } from '@gpuir/ir-analysis';
import type { Instruction, Type } from '@gpuir/ir-core';
import type { Allocation, Layout } from '../memory/layout.js';
import type { CheckedMemory } from '../running/host-memory.js';
import type { Mailbox } from '../running/link.js';
import type { Machine, Origin } from '../running/machine.js';

export interface Shape {
  readonly groups: GroupSize;
  readonly groupSize: GroupSize;
  readonly dimensions: number;
  readonly waveSize: number;
}

/** A point at which work-items wait for each other. A function is compiled anew for each call that leads to one. */
export interface MeetingPlace {
  /** At a pause, a work-item that spins lets others run. */
  readonly scope: Meeting['scope'] | 'grid' | 'pause';
  readonly site: number;
  /** A bit for each memory that it orders. */
  readonly fences: number;
  readonly hasMask: boolean;
  readonly positionLength: number;
  /** Replaces what each work-item brought with what it takes away. */
  readonly exchange?: (items: readonly number[], mailboxes: Mailbox[], host: CheckedMemory, machine: Machine) => void;
}

/** Whether it is for fewer work-items than the whole group, so that they must say where they are. */
export const isForLanes = ({ scope }: Pick<MeetingPlace, 'scope'>): boolean =>
  scope === 'subgroup' || scope === 'converged';

export class Program {
  readonly size: number;
  readonly functions: string[] = [];
  entry = '';
  /** Functions and data that the text names as `h0`, `h1` and so on. Only numbers are ever written into it. */
  readonly bound: unknown[] = [];
  readonly instructions: (Instruction | undefined)[] = [undefined];
  /** Place `n` is at index `n - 1`. */
  readonly places: MeetingPlace[] = [];
  readonly origins: Origin[] = [];
  readonly watchedAllocations = new Set<Allocation>();
  /** The sites of the atomics that read as well as write. */
  readonly updates = new Set<number>();
  /** How many of each kind every work-item needs. */
  readonly counts = { savedWords: 0, savedNumbers: 0, savedObjects: 0, positions: 0, results: 0 };
  hasFences = false;
  hasAtomics = false;
  /** What is done through pointers that may point anywhere. */
  private readonly anywhere = { isWritten: false, granule: 4 };
  private readonly boundNames = new Map<unknown, string>();
  private readonly sites = new Map<Instruction, number>();

  constructor(
    readonly shape: Shape,
    readonly layout: Layout,
    readonly hasChecks: boolean,
    readonly isGroupPointer: (type: Type) => boolean,
  ) {
    this.size = shape.groupSize[0] * shape.groupSize[1] * shape.groupSize[2];
  }

  bind(value: unknown): string {
    let name = this.boundNames.get(value);
    if (name === undefined) this.boundNames.set(value, (name = `h${this.bound.push(value) - 1}`));
    return name;
  }

  siteOf(instruction: Instruction): number {
    let site = this.sites.get(instruction);
    if (site === undefined) this.sites.set(instruction, (site = 2 * (this.instructions.push(instruction) - 1)));
    return site;
  }

  /** Notes an access whose address and size are both multiples of `unit`. */
  noteAccess(allocation: Allocation | undefined, unit: number, writes: boolean): void {
    const target = allocation ?? this.anywhere;
    target.granule = Math.min(target.granule, unit & -unit || 4);
    target.isWritten ||= writes;
  }

  /** Call it when all is compiled. */
  finish(): void {
    for (const allocation of this.layout.allocations)
      this.noteAccess(allocation, this.anywhere.granule, this.anywhere.isWritten);
  }

  get hasGridBarrier(): boolean {
    return this.places.some(({ scope }) => scope === 'grid');
  }

  get hasReleases(): boolean {
    return this.hasChecks && this.hasFences && this.hasAtomics;
  }
}
