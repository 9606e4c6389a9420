/** The numbered values: globals, then the module's constants, then those of the one body that is being read. */
import { type Constant, isConstant, type Type, type Value } from '@gpuir/ir-core';
import { InstructionNode, type OpcodeInfo, OPCODES } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';

export class ValueTable {
  count = 0;
  /** Entries from `count` on are stale. One below it is undefined while a constant waits for its operands. */
  private readonly values: (Value | undefined)[] = [];
  /** Instructions that are used before they are defined. */
  private readonly awaited = new Map<number, InstructionNode>();

  constructor(private readonly record: BitRecord) {}

  add(value: Value | undefined): void {
    this.values[this.count++] = value;
  }

  set(id: number, value: Value): void {
    this.values[id] = value;
  }

  /** Forgets a body's values. */
  truncate(count: number): void {
    if (this.count > count) this.values.fill(undefined, count, this.count);
    this.count = count;
    if (this.awaited.size > 0) this.awaited.clear();
  }

  /** Those from number `start` on, all of which must be defined. */
  from(start: number): Value[] {
    return this.values.slice(start, this.count) as Value[];
  }

  find(id: number): Value | undefined {
    return id >= 0 && id < this.count ? this.values[id] : undefined;
  }

  defined(id: number): Value {
    const value = this.find(id);
    if (value === undefined) throw this.record.error(`value ${id >>> 0} is not defined`);
    return value;
  }

  constant(id: number): Constant {
    const value = this.defined(id);
    if (!isConstant(value)) throw this.record.error(`value ${id} is not a constant`);
    return value;
  }

  /** Value `id`, which may be an instruction that comes later. */
  ofType(id: number, type: Type): Value {
    const value = this.find(id) ?? this.await(id, type);
    if (value.type !== type) throw this.mismatch(id, value.type, type);
    return value;
  }

  /** Makes the instruction that is the next value, or completes the one that earlier uses have made. */
  define(info: OpcodeInfo, type: Type): InstructionNode {
    const instruction = this.awaited.size === 0 ? new InstructionNode(info, type) : this.complete(info, type);
    this.values[this.count++] = instruction._view;
    return instruction;
  }

  requireAllDefined(): void {
    if (this.awaited.size === 0) return;
    const [id] = this.awaited.keys();
    throw this.record.error(`value ${id >>> 0} is used but never defined`);
  }

  private await(id: number, type: Type): Value {
    let instruction = this.awaited.get(id);
    if (instruction === undefined) this.awaited.set(id, (instruction = new InstructionNode(OPCODES.unreachable, type)));
    return instruction._view;
  }

  private complete(info: OpcodeInfo, type: Type): InstructionNode {
    const instruction = this.awaited.get(this.count);
    if (instruction === undefined) return new InstructionNode(info, type);
    if (instruction.type !== type) throw this.mismatch(this.count, type, instruction.type);
    this.awaited.delete(this.count);
    instruction._info = info;
    return instruction;
  }

  private mismatch(id: number, actual: Type, expected: Type): Error {
    return this.record.error(`value ${id >>> 0} has type ${actual}, but is used as ${expected}`);
  }
}
