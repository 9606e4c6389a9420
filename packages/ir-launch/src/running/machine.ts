/**
 * What compiled code calls when its fast path does not apply: it finds addresses, watches accesses, and reports faults.
 * Each thread has one. The methods take a site, which names the instruction to blame.
 */
import { ATOMIC_SITE, FindingLog, type LaunchRule } from '../checks/finding-log.js';
import { GLOBAL_MEMORY, GROUP_MEMORY, type Ordering } from '../checks/ordering.js';
import { type Conflict, READ, Shadow, WRITE } from '../checks/shadow.js';
import { counted, describeBytes, type Wording } from '../checks/wording.js';
import { type Allocation, DROPPED, FIRST_ADDRESS, type Layout, ZEROS } from '../memory/layout.js';
import { cellBytesOf, freshMarksOf, LOCK_COUNT, type Storage, UNWRITTEN } from '../memory/storage.js';
import { Polls } from './polls.js';

/** The words of `Machine.state`, which compiled code reads in line. The group's id takes three. */
export const EPOCH = 0;
export const STEPS_LEFT = 1;
export const GROUP_ID = 2;

/** What an access does, as bits. */
export const WRITES = 1;
export const IS_ROBUST = 2;
export const IS_USED = 4;

/** Thrown to end a group that cannot go on. */
export class GroupStopped extends Error {}

/** Thrown when a group has used all its steps, by the loop whose branch is at `site`. */
export class OutOfSteps extends Error {
  constructor(
    readonly site: number,
    readonly isSpin = false,
  ) {
    super();
  }
}

/** Where a value that was never written was read. `allocation` is absent for a variable that is kept in a register. */
export interface Origin {
  readonly site: number;
  readonly label: string;
  readonly allocation?: number;
}

export interface MachineOptions {
  readonly layout: Layout;
  readonly storage: Storage;
  readonly ordering: Ordering;
  readonly wording: Wording;
  readonly hasChecks: boolean;
  readonly isShared: boolean;
  /** The origins that the compiler numbered, from 1. */
  readonly origins: readonly Origin[];
  /** The sites of the atomics that read as well as write. */
  readonly updates: ReadonlySet<number>;
  /** With made-up inputs, where a pointer that was read from them points. */
  readonly anywhere: Allocation | undefined;
}

export class Machine {
  readonly log = new FindingLog();
  readonly state = new Int32Array(GROUP_ID + 3);
  readonly bytes: Uint8Array;
  readonly marks: Uint16Array;
  /** For each word, the epoch in which one more read of it could tell nothing new. An epoch ends at each barrier. */
  readonly quiet: Int32Array;
  readonly ordering: Ordering;
  readonly polls: Polls;
  readonly allocations: readonly Allocation[];
  /** The records of the accesses to group memory. */
  readonly groupCells: Int32Array[] = [];
  item = 0;
  output = '';
  private readonly shadows: (Shadow | undefined)[];
  private readonly conflicts: Conflict[] = [];
  private readonly origins: Origin[];
  private readonly originCodes = new Map<number, number>();
  private readonly freshMarks: (Uint16Array | undefined)[] = [];
  private readonly locks: Int32Array;
  private heldLock = -1;
  /** A write that met other writes, with the bytes that it replaced. */
  private contested: { site: number; id: number; address: number; old: Uint8Array } | undefined;

  constructor(readonly options: MachineOptions) {
    const { storage, layout, ordering, hasChecks } = options;
    this.ordering = ordering;
    this.polls = new Polls(ordering.size);
    this.allocations = layout.allocations;
    this.origins = [...options.origins];
    this.bytes = new Uint8Array(storage.bytes);
    this.marks = new Uint16Array(storage.marks);
    this.quiet = new Int32Array(hasChecks ? this.bytes.length / 4 : 0);
    this.locks = new Int32Array(storage.locks);
    this.shadows = layout.allocations.map((allocation) => {
      const isGroup = hasChecks && allocation.plan.kind === 'group' && !allocation.plan.isUnbounded;
      const cells = isGroup ? [0, 1].map(() => new ArrayBuffer(cellBytesOf(allocation))) : storage.cells[allocation.id];
      if (cells === undefined) return undefined;
      const [latest, rivals] = cells.map((each) => new Int32Array(each));
      if (isGroup) this.groupCells.push(latest, rivals);
      const memory = isGroup ? GROUP_MEMORY : GLOBAL_MEMORY;
      return new Shadow(ordering, latest, rivals, allocation.base, allocation.granule, memory);
    });
  }

  get groupId(): number[] {
    return [...this.state.subarray(GROUP_ID)];
  }

  /** The address of an access, or of a harmless place if the access is faulty. */
  locate(site: number, id: number, offset: number, bytes: number, alignment: number, mode: number): number {
    const known: Allocation | undefined = this.allocations[id];
    const allocation = id === 0 || known === undefined ? this.options.anywhere : known;
    const verb = mode & WRITES ? 'writes' : 'reads';
    if (allocation === undefined) {
      if (mode & IS_ROBUST) return mode & WRITES ? DROPPED : ZEROS;
      this.stop(site, `${verb} through ${id === 0 ? 'a null pointer' : 'a pointer to nothing'}`);
    }
    const { plan, base, stride } = allocation;
    if (plan.isUnbounded) return base + (offset & (plan.size - 1) & -alignment);
    if (!(offset >= 0 && offset + bytes <= plan.size)) {
      if (!(mode & IS_ROBUST) && this.options.hasChecks) {
        const what = (): string =>
          `${verb} ${describeBytes(allocation, offset, bytes)}, which has ${counted(plan.size, 'byte')}`;
        this.report('out-of-bounds', site, what, id);
      }
      return mode & WRITES ? DROPPED : ZEROS;
    }
    if ((offset & (alignment - 1)) !== 0)
      this.stop(site, `${verb} ${describeBytes(allocation, offset, bytes)}, which are not aligned to ${alignment}`);
    if (mode & WRITES && plan.kind === 'constant') this.stop(site, `writes ${plan.label}, which is constant`);
    return (base + stride * this.item + offset) | 0;
  }

  /** Watches a read. Gives 1 if its marks must be looked at. */
  read(site: number, id: number, address: number, bytes: number): number {
    const shadow = this.shadows[id];
    if (shadow === undefined || address < FIRST_ADDRESS) return 1;
    const { quiet, ordering, marks } = this;
    const epoch = this.state[EPOCH];
    if (bytes === 4 && (address & 3) === 0 && quiet[address >> 2] === epoch) return 0;
    if (shadow.memory === GLOBAL_MEMORY) this.enterGlobal(site, address);
    const nearest = shadow.access(READ, site, address, bytes, this.conflicts);
    if (this.heldLock >= 0) this.unlock();
    if (this.conflicts.length > 0) {
      this.reportRace(site, id, 'reads');
      return 0;
    }
    for (let at = address; at < address + bytes; at++) if (marks[at] !== 0) return 1;
    const isQuiet = nearest > (ordering.hasWaveBarriers ? 1 : 0) && !ordering.hasReleases;
    if (isQuiet && ((address | bytes) & 3) === 0 && (site & ATOMIC_SITE) === 0)
      for (let word = address >> 2; word < (address + bytes) >> 2; word++) quiet[word] = epoch;
    return 0;
  }

  /** Watches a write that is about to be made. If it gives 1, `wrote` must follow the write. */
  write(site: number, id: number, address: number, bytes: number): number {
    const shadow = this.shadows[id];
    if (shadow === undefined || address < FIRST_ADDRESS) return 0;
    if (shadow.memory === GLOBAL_MEMORY) this.enterGlobal(site, address);
    shadow.access(WRITE, site, address, bytes, this.conflicts);
    for (let word = address >> 2; word <= (address + bytes - 1) >> 2; word++) this.quiet[word] = 0;
    if (this.conflicts.length === 0) return this.heldLock >= 0 ? 1 : 0;
    if (this.conflicts.some((each) => !each.isWrite && this.marks[each.address] !== 0))
      this.log.racedBeforeWritten.add(id);
    this.contested = { site, id, address, old: this.bytes.slice(address, address + bytes) };
    return 1;
  }

  wrote(): void {
    if (this.contested !== undefined) {
      const { site, id, address, old } = this.contested;
      this.contested = undefined;
      const isChanged = (conflict: Conflict): boolean => {
        const end = Math.min(conflict.address + conflict.bytes, address + old.length);
        for (let at = Math.max(conflict.address, address); at < end; at++)
          if (this.bytes[at] !== old[at - address]) return true;
        return false;
      };
      // An atomic update that changes nothing has still read.
      const { updates } = this.options;
      const harmful = this.conflicts.find(
        (each) =>
          !each.isWrite ||
          updates.has(site) ||
          updates.has(each.site) ||
          (isChanged(each) && this.shadows[id]!.confirms(site, each)),
      );
      this.conflicts.length = 0;
      if (harmful !== undefined) this.reportRace(site, id, 'writes', harmful);
    }
    if (this.heldLock >= 0) this.unlock();
  }

  /** Begins an atomic access. `wrote` ends it. Gives 1 if its marks must be looked at. */
  atomic(site: number, id: number, address: number, bytes: number, mode: number): number {
    const shadow = this.shadows[id];
    if (mode & WRITES && this.ordering.hasReleases) this.polls.chargeRelease();
    let isSuspect = 1;
    if (mode & WRITES) this.write(site, id, address, bytes);
    else isSuspect = this.read(site, id, address, bytes);
    // What an atomic sees orders what follows it, but not the atomic itself, which could as well have come first.
    if (shadow !== undefined && this.ordering.hasReleases)
      this.ordering.passAtomic(address, shadow.memory, (mode & WRITES) !== 0, (mode & IS_USED) !== 0);
    if (this.options.isShared && this.heldLock < 0) this.lock(address);
    return this.contested === undefined ? isSuspect : 0;
  }

  /** The taint of a value that is read: 0 unless none of its bytes was written, else the number of its origin. */
  taintAt(site: number, id: number, address: number, bytes: number): number {
    const mark = this.marks[address];
    if (mark === 0 || this.marks[address + bytes - 1] === 0) return 0;
    if (mark !== UNWRITTEN) return mark;
    const key = site * 2 ** 24 + id;
    let code = this.originCodes.get(key);
    if (code === undefined) {
      code = Math.min(
        this.origins.push({ site, label: this.allocations[id].plan.label, allocation: id }),
        UNWRITTEN - 1,
      );
      this.originCodes.set(key, code);
    }
    return code;
  }

  /** Notes the taint of a value that is stored. */
  mark(site: number, id: number, address: number, bytes: number, taint: number): void {
    let mark = 0;
    if (taint > 0 && address >= FIRST_ADDRESS) {
      const kind = this.allocations[id]?.plan.kind;
      if (kind === 'private' || kind === 'group') mark = taint;
      else if (kind === 'buffer') this.use(site, taint, `stores to ${this.allocations[id].plan.label}`);
    }
    const { marks } = this;
    for (let at = address; at < address + bytes; at++) marks[at] = mark;
  }

  /** The running work-item's copy of a variable begins its life. */
  renew(id: number): void {
    const allocation = this.allocations[id];
    const marks = (this.freshMarks[id] ??= freshMarksOf(allocation));
    this.marks.set(marks, allocation.base + allocation.stride * this.item);
  }

  branchOn(site: number, taint: number): void {
    this.use(site, taint, 'branches on');
  }

  addressBy(site: number, taint: number): void {
    this.use(site, taint, 'computes an address from');
  }

  /** Reports a finding of the running work-item. `what` follows its name. */
  report(rule: LaunchRule, site: number, what: () => string, allocation?: number): void {
    this.log.add(rule, site, site, () => ({ message: `${this.who()} ${what()}`, allocation }));
  }

  stop(site: number, what: string): never {
    if (this.heldLock >= 0) this.unlock();
    this.report('undefined-behavior', site, () => what);
    throw new GroupStopped();
  }

  runOutOfSteps(site: number): never {
    throw new OutOfSteps(site);
  }

  who(): string {
    return this.options.wording.actor(this.ordering.actor);
  }

  /** A positive taint is an origin, and a negative one is the site that made poison. */
  private use(site: number, taint: number, how: string): void {
    if (taint < 0) {
      this.log.add('undefined-behavior', site, -taint, () => ({
        message: `${this.who()} ${how} poison`,
        notes: [{ site: -taint, message: 'this overflows, or shifts by too much' }],
      }));
      throw new GroupStopped();
    }
    const origin = this.origins[taint - 1];
    this.log.add('uninitialized-value', site, origin.site, () => ({
      message: `${this.who()} ${how} a value that was never written`,
      notes: [{ site: origin.site, message: `it comes from ${origin.label}, which is read here` }],
      allocation: origin.allocation,
    }));
  }

  private reportRace(site: number, id: number, verb: string, other = this.conflicts[0]): void {
    this.conflicts.length = 0;
    this.log.add('data-race', site, other.site, () => {
      const allocation = this.allocations[id];
      const place = describeBytes(allocation, other.address - allocation.base, other.bytes);
      const how = (at: number, does: string): string => (at & ATOMIC_SITE ? `atomically ${does}` : does);
      const rival = this.options.wording.actor(other.actor);
      const rivalDoes = `${rival} ${how(other.site, other.isWrite ? 'writes' : 'reads')}`;
      return {
        message: `${this.who()} ${how(site, verb)} ${place}, which ${rivalDoes}, and nothing orders the two`,
        notes: [{ site: other.site, message: `${rivalDoes} here` }],
        allocation: id,
      };
    });
  }

  private enterGlobal(site: number, address: number): void {
    if ((site & ATOMIC_SITE) === 0) this.ordering.hasTouchedGlobal = true;
    if (this.options.isShared) this.lock(address);
  }

  /** Other threads keep off the bytes and their cells, so a race between threads is seen like any other. */
  private lock(address: number): void {
    const lock = (address >> 8) % LOCK_COUNT;
    while (Atomics.compareExchange(this.locks, lock, 0, 1) !== 0) continue;
    this.heldLock = lock;
  }

  private unlock(): void {
    Atomics.store(this.locks, this.heldLock, 0);
    this.heldLock = -1;
  }
}
