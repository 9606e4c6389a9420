/** The body that is being read: its blocks, and how its records name operands. */
import { MetadataOperand, type Type, type Value } from '@gpuir/ir-core';
import { BasicBlock, InstructionNode, type OpcodeInfo } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';
import type { ModuleContext } from '../module/module-context.js';
import type { ValueTable } from '../values/value-table.js';

/** Reads the rest of a record into an instruction that is in no block yet. */
export type InstructionReader = (body: Body) => InstructionNode;

export interface Bundle {
  readonly tag: string;
  readonly inputs: readonly Value[];
}

export class Body {
  readonly record: BitRecord;
  readonly values: ValueTable;
  readonly void: Type;
  /** The number of the value that the current record would define. Operands count back from it. */
  base = 0;
  /** Made as they are named. */
  blocks: (BasicBlock | undefined)[] = [];
  /** The operand bundles of the call that comes next. */
  bundles: Bundle[] = [];

  constructor(readonly context: ModuleContext) {
    this.record = context.record;
    this.values = context.values;
    this.void = context.module.types.void;
  }

  /** Makes the record's instruction, which takes the next number if it has a result. */
  create(info: OpcodeInfo, type: Type): InstructionNode {
    return type === this.void ? new InstructionNode(info, type) : this.values.define(info, type);
  }

  /** The same with its first operands. */
  createWith(info: OpcodeInfo, type: Type, first: Value, second?: Value, third?: Value): InstructionNode {
    const instruction = this.create(info, type);
    instruction._operand0 = first;
    instruction._operand1 = second ?? null;
    instruction._operand2 = third ?? null;
    instruction._operandCount = third !== undefined ? 3 : second !== undefined ? 2 : 1;
    return instruction;
  }

  /** A value whose type follows it only if it is defined later. Its number wraps at 32 bits. */
  nextValue(): Value {
    const id = (this.base - this.record.next()) | 0;
    return id >>> 0 < this.base ? this.values.defined(id) : this.valueOfType(id, this.context.nextType());
  }

  /** A value whose type the record implies. */
  nextValueOf(type: Type): Value {
    return this.valueOfType((this.base - this.record.next()) | 0, type);
  }

  valueOfType(id: number, type: Type): Value {
    if (type.kind !== 'metadata') return this.values.ofType(id, type);
    return new MetadataOperand(this.context.module, this.context.metadata.defined(id));
  }

  nextBlock(): BasicBlock {
    return this.block(this.record.next());
  }

  block(index: number): BasicBlock {
    if (index >>> 0 >= this.blocks.length) throw this.record.error(`there is no block ${index >>> 0}`);
    return (this.blocks[index] ??= new BasicBlock(this.context.module.types.label));
  }

  /** For the functions that give a result type, or else the reason that there is none. */
  typeOrFail(type: Type | string): Type {
    if (typeof type === 'string') throw this.record.error(type);
    return type;
  }
}
