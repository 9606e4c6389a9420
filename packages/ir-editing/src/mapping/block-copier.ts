/** Copies blocks and their instructions through a mapper. */
import {
  type BasicBlock,
  Builder,
  cloneInstruction,
  copyInputLocation,
  type FunctionType,
  InlineAssembly,
  type Instruction,
  type IrFunction,
  isCallSite,
  type Metadata,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import type { Mapper } from './mapper.js';

/** Where copies of blocks go, and what they are called. */
export interface BlockCopyOptions {
  /** By default they go at the end. */
  readonly before?: BasicBlock;
  /** Appended to the name of each block and instruction that has one. */
  readonly suffix?: string;
}

export class BlockCopier {
  /** The blocks whose instructions are being copied. */
  private readonly open = new Set<BasicBlock>();
  /** Stand-ins, in no block, for instructions that were named before they were copied. */
  private readonly placeholders = new Map<Instruction, Instruction>();

  constructor(private readonly mapper: Mapper) {}

  /** Makes the copies of blocks that have none yet, empty. */
  declare(blocks: readonly BasicBlock[], into: IrFunction, { before, suffix = '' }: BlockCopyOptions): BasicBlock[] {
    return blocks.map((block) => {
      const known = this.mapper.lookup(block);
      if (known?.kind === 'block') return known;
      const copy = into.addBlock(block.name && block.name + suffix, before);
      copyInputLocation(block, copy);
      this.mapper.set(block, copy);
      return copy;
    });
  }

  copy(blocks: readonly BasicBlock[], into: IrFunction, options: BlockCopyOptions): BasicBlock[] {
    // Listed first, since the copies may go into the very function that is being read.
    const contents = blocks.map((block) => block.instructions());
    const copies = this.declare(blocks, into, options);
    for (const block of blocks) this.open.add(block);
    copies.forEach((copy, i) => {
      const builder = Builder.atEnd(copy);
      for (const instruction of contents[i]) this.instruction(instruction, builder, options.suffix ?? '');
    });
    for (const block of blocks) this.open.delete(block);
    return copies;
  }

  /** What to use for an instruction that is about to be copied. Undefined if it is not. */
  placeholderFor(instruction: Instruction): Instruction | undefined {
    if (instruction.isErased || !this.open.has(instruction.parent)) return undefined;
    let placeholder = this.placeholders.get(instruction);
    if (placeholder === undefined) {
      placeholder = cloneInstruction(instruction, { type: this.typeOf(instruction) });
      this.placeholders.set(instruction, placeholder);
    }
    return placeholder;
  }

  instruction(instruction: Instruction, builder: Builder, suffix: string): Value | undefined {
    const { mapper } = this;
    for (const { kind, operands } of instruction.debugRecords()) {
      const mapped = operands.map((operand) => mapper.metadata(operand));
      if (!mapped.includes(null)) builder.debugRecord(kind, mapped as Metadata[]);
    }
    const known = mapper.lookup(instruction);
    if (known !== undefined) return known;
    let copy = mapper.hooks.instruction?.(instruction, builder, mapper);
    if (copy === undefined)
      copy = builder.insert(this.clone(instruction), instruction.name && instruction.name + suffix);
    if (copy === null) return undefined;
    mapper.set(instruction, copy);
    if (this.placeholders.size > 0) {
      this.placeholders.get(instruction)?.replaceAllUsesWith(copy);
      this.placeholders.delete(instruction);
    }
    return copy;
  }

  private clone(instruction: Instruction): Instruction {
    const { mapper } = this;
    const operands = instruction.operands();
    const written = secondTypeOf(instruction);
    const secondType = written && (mapper.hooks.secondTypeOf?.(instruction, mapper) ?? mapper.type(written));
    for (let i = 0; i < operands.length; i++) {
      const operand = operands[i];
      operands[i] =
        operand.kind === 'asm' && operand.functionType !== secondType
          ? new InlineAssembly(secondType as FunctionType, operand.assembly, operand.constraints, operand.flags)
          : mapper.value(operand);
    }
    const attributes = isCallSite(instruction) ? mapper.attributesOf(instruction) : undefined;
    const copy = cloneInstruction(instruction, { type: this.typeOf(instruction), operands, secondType, attributes });
    for (const [kind, node] of instruction.allMetadata()) copy.setMetadata(kind, mapper.node(node) ?? undefined);
    copyInputLocation(instruction, copy);
    return copy;
  }

  private typeOf(instruction: Instruction): Type {
    return this.mapper.hooks.typeOf?.(instruction, this.mapper) ?? this.mapper.type(instruction.type);
  }
}

function secondTypeOf(instruction: Instruction): Type | undefined {
  if (instruction.opcode === 'alloca') return instruction.allocatedType;
  if (instruction.opcode === 'getelementptr') return instruction.sourceElementType;
  return isCallSite(instruction) ? instruction.functionType : undefined;
}
