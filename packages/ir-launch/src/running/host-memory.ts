/** Checked accesses for code that is not compiled: a target's host functions, and copies of blocks of bytes. */
import type { ElementType, HostMemory, HostPointer } from '@gpuir/ir-analysis';
import { FIRST_ADDRESS } from '../memory/layout.js';
import { ELEMENT_TYPES } from '../numbers/element-types.js';
import { EPOCH, type Machine, WRITES } from './machine.js';

/** A block is watched in pieces that one lock covers. */
const PIECE = 256;

/** What a group may print. A kernel that prints in an endless loop should meet the limit on steps, not on memory. */
const MOST_OUTPUT = 1 << 26;

export class CheckedMemory implements HostMemory {
  site = 0;
  /** Of the operands of the running host function, and of all that it has read. */
  taint = 0;
  private readonly view: DataView;
  private readonly hasChecks: boolean;

  constructor(private readonly machine: Machine) {
    this.view = new DataView(machine.bytes.buffer);
    this.hasChecks = machine.options.hasChecks;
  }

  /** Call it before each host function. */
  enter(site: number, taint: number): this {
    this.site = site;
    this.taint = taint;
    return this;
  }

  sizeOf(pointer: HostPointer): number {
    return this.machine.allocations[pointer.allocation]?.plan.size ?? 0;
  }

  read(type: ElementType, { allocation, offset }: HostPointer, further = 0): number {
    const { machine, site } = this;
    const { bytes, read } = ELEMENT_TYPES[type];
    const address = machine.locate(site, allocation, offset + further, bytes, 1, 0);
    if (this.hasChecks && machine.read(site, allocation, address, bytes) !== 0)
      this.taint ||= machine.taintAt(site, allocation, address, bytes);
    return Number(read(this.view, address));
  }

  write(type: ElementType, { allocation, offset }: HostPointer, further: number, value: number): void {
    const { machine, site } = this;
    const { bytes, write } = ELEMENT_TYPES[type];
    const address = machine.locate(site, allocation, offset + further, bytes, 1, WRITES);
    const mustFollow = this.hasChecks && machine.write(site, allocation, address, bytes);
    write(this.view, address, value);
    if (mustFollow) machine.wrote();
    if (this.hasChecks) machine.mark(site, allocation, address, bytes, this.taint);
  }

  readPointer(pointer: HostPointer, offset = 0): HostPointer {
    const high = this.read('i32', pointer, offset + 4);
    const allocation = (high + 128) >> 8;
    return { allocation, offset: (high - (allocation << 8)) * 2 ** 32 + this.read('u32', pointer, offset) };
  }

  readText(pointer: HostPointer): string {
    const bytes: number[] = [];
    for (let byte; bytes.length < this.sizeOf(pointer) && (byte = this.read('u8', pointer, bytes.length)) !== 0;)
      bytes.push(byte);
    return new TextDecoder().decode(Uint8Array.from(bytes));
  }

  print(text: string): void {
    if (this.machine.output.length < MOST_OUTPUT) this.machine.output += text;
  }

  report(rule: 'out-of-bounds' | 'undefined-behavior', message: string): void {
    if (rule === 'undefined-behavior') this.machine.stop(this.site, message);
    if (this.hasChecks) this.machine.report(rule, this.site, () => message);
  }

  /** `llvm.memmove`. The marks move with the bytes. */
  copy(site: number, toId: number, toOffset: number, fromId: number, fromOffset: number, bytes: number): void {
    if (bytes === 0) return;
    const { machine } = this;
    const from = this.locateBlock(site, fromId, fromOffset, bytes, 0);
    const to = this.locateBlock(site, toId, toOffset, bytes, WRITES);
    if (from === undefined) return this.fill(site, toId, 0, bytes, to);
    if (to === undefined) return;
    if (!this.hasChecks) return void machine.bytes.copyWithin(to, from, from + bytes);
    let taints: number[] | undefined;
    for (let at = 0; at < bytes; at += PIECE) {
      const length = Math.min(PIECE, bytes - at);
      if (machine.read(site, fromId, from + at, length) === 0) continue;
      for (let i = at; i < at + length; i++)
        if (machine.marks[from + i] !== 0) (taints ??= [])[i] = machine.taintAt(site, fromId, from + i, 1);
    }
    const source = machine.bytes.slice(from, from + bytes);
    this.writeBlock(site, toId, to, bytes, (at, length) =>
      machine.bytes.set(source.subarray(at, at + length), to + at),
    );
    if (taints === undefined) return;
    if (machine.allocations[toId]?.plan.kind !== 'buffer')
      return taints.forEach((taint, i) => machine.mark(site, toId, to + i, 1, taint));
    // Without a type, a gap among written bytes may be padding.
    const present = taints.filter(Boolean);
    if (machine.allocations[fromId].plan.type !== undefined || present.length === bytes)
      machine.mark(site, toId, to, bytes, present[0]);
  }

  /** `llvm.memset`. */
  set(site: number, id: number, offset: number, value: number, bytes: number): void {
    if (bytes > 0) this.fill(site, id, value, bytes, this.locateBlock(site, id, offset, bytes, WRITES));
  }

  /** Copies elements as an actor of its own, which is ordered after nothing but barriers. */
  copyAsynchronously(to: HostPointer, from: HostPointer, count: number, bytes: number, stride: number): void {
    const { ordering, allocations } = this.machine;
    const gathers = allocations[to.allocation]?.plan.kind === 'group';
    const [toStep, fromStep] = gathers ? [bytes, bytes * stride] : [bytes * stride, bytes];
    // Elements beyond the group's side are all out of bounds, so one of them says it.
    const most = Math.ceil(this.sizeOf(gathers ? to : from) / bytes) + 1;
    for (let i = 0; i < Math.min(count, most); i++)
      this.copy(this.site, to.allocation, to.offset + i * toStep, from.allocation, from.offset + i * fromStep, bytes);
    ordering.now++;
    this.machine.state[EPOCH]++;
  }

  private fill(site: number, id: number, value: number, bytes: number, to: number | undefined): void {
    if (to === undefined) return;
    this.writeBlock(site, id, to, bytes, (at, length) => this.machine.bytes.fill(value, to + at, to + at + length));
  }

  private writeBlock(
    site: number,
    id: number,
    to: number,
    bytes: number,
    writePiece: (at: number, length: number) => void,
  ): void {
    if (!this.hasChecks) return writePiece(0, bytes);
    for (let at = 0; at < bytes; at += PIECE) {
      const length = Math.min(PIECE, bytes - at);
      const mustFollow = this.machine.write(site, id, to + at, length);
      writePiece(at, length);
      if (mustFollow) this.machine.wrote();
    }
    this.machine.marks.fill(0, to, to + bytes);
  }

  private locateBlock(site: number, id: number, offset: number, bytes: number, mode: number): number | undefined {
    const address = this.machine.locate(site, id, offset, bytes, 1, mode);
    const { base, plan } = (id > 0 && this.machine.allocations[id]) || this.machine.options.anywhere!;
    return address < FIRST_ADDRESS || (plan.isUnbounded && address + bytes > base + plan.size) ? undefined : address;
  }
}
