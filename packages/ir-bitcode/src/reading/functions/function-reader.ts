/** Reads a function's block when its body is first used. */
import type { IrFunction } from '@gpuir/ir-core';
import {
  Attachment,
  type BasicBlock,
  type BodyReader,
  type InstructionNode,
  joinRecords,
} from '@gpuir/ir-core/internal';
import { type Block, END_BLOCK, SUB_BLOCK } from '../../bitstream/bitstream.js';
import { BlockId } from '../../records/block-ids.js';
import { readAttachments, readMetadata } from '../metadata/metadata-block.js';
import type { ModuleContext } from '../module/module-context.js';
import type { StructOrder } from '../module/struct-order.js';
import { readConstants } from '../values/constant-block.js';
import { Body, type InstructionReader } from './body.js';
import * as calls from './call-records.js';
import * as control from './control-records.js';
import { readDebugRecord } from './debug-records.js';
import * as memory from './memory-records.js';
import * as values from './value-records.js';

/** By the code of the record. */
const INSTRUCTIONS: Readonly<Record<number, InstructionReader | undefined>> = {
  2: values.readBinary,
  3: values.readCast,
  6: values.readExtractElement,
  7: values.readInsertElement,
  8: values.readShuffle,
  9: values.readCompare,
  10: control.readReturn,
  11: control.readBranch,
  12: control.readSwitch,
  13: calls.readInvoke,
  15: control.readUnreachable,
  16: values.readPhi,
  19: memory.readAlloca,
  20: memory.readLoad,
  23: memory.readVariadicArgument,
  26: values.readExtractValue,
  27: values.readInsertValue,
  28: values.readCompare,
  29: values.readSelect,
  31: control.readIndirectBranch,
  34: calls.readCall,
  36: memory.readFence,
  38: memory.readTypedPointerAtomicUpdate,
  39: control.readResume,
  41: memory.readAtomicLoad,
  43: values.readElementPointer,
  44: memory.readStore,
  45: memory.readAtomicStore,
  46: memory.readCompareExchange,
  47: control.readLandingPad,
  48: control.readCleanupReturn,
  49: control.readCatchReturn,
  50: control.readCatchPad,
  51: control.readCleanupPad,
  52: control.readCatchSwitch,
  56: values.readUnary,
  57: calls.readCallBranch,
  58: values.readFreeze,
  59: memory.readAtomicUpdate,
};

const Code = { DeclareBlocks: 1, SameLocation: 33, Location: 35, Bundle: 55, BlockAddressUsers: 60 } as const;
const NameCode = { Value: 1, Block: 2 } as const;
const ATTACHMENT = 11;

export class FunctionReader implements BodyReader {
  readonly holdsAttachments = true;
  private readonly body: Body;
  /** How many values and how much metadata the module has. A body's own are numbered after them. */
  private readonly valueCount: number;
  private readonly metadataCount: number;
  private instructions: InstructionNode[] = [];
  /** Null after a terminator. */
  private block: BasicBlock | null = null;
  private blockCount = 0;
  private location: Attachment | null = null;

  /** A function's `_bodyOffset` is its index in `bodies`. */
  constructor(
    private readonly context: ModuleContext,
    private readonly bodies: readonly Block[],
    private readonly structOrder: StructOrder,
  ) {
    this.body = new Body(context);
    this.valueCount = context.values.count;
    this.metadataCount = context.metadata.count;
  }

  readBody(fn: IrFunction): void {
    const { context, body } = this;
    const { record } = context;
    const mentions = context.structMentions;
    try {
      for (const argument of fn._arguments) context.values.add(argument);
      this.readRecords(fn);
      if (this.block !== null || this.blockCount === 0 || this.blockCount < body.blocks.length) {
        throw record.error(`the body of @${fn.name} ends before its last block does`);
      }
      if (body.bundles.length > 0) throw record.error('an operand bundle belongs to no call');
      context.values.requireAllDefined();
      this.structOrder.noteBody(fn, this.instructions, context.structMentions > mentions);
    } finally {
      context.values.truncate(this.valueCount);
      context.metadata.truncate(this.metadataCount);
      body.blocks = [];
      body.bundles = [];
      this.instructions = [];
      this.block = this.location = null;
      this.blockCount = 0;
    }
  }

  private readRecords(fn: IrFunction): void {
    const { body } = this;
    const { stream, values } = this.context;
    stream.enter(this.bodies[fn._bodyOffset]);
    for (let code; (code = stream.next()) !== END_BLOCK;) {
      if (code === SUB_BLOCK) {
        this.readBlock(fn, stream.block);
        continue;
      }
      body.base = values.count;
      const read = INSTRUCTIONS[code];
      if (read !== undefined) this.append(fn, read(body));
      else this.readOtherRecord(fn, code);
    }
  }

  private append(fn: IrFunction, instruction: InstructionNode): void {
    const { body } = this;
    body.record.finish(instruction._info.name);
    if (body.bundles.length > 0) throw body.record.error('an operand bundle belongs to no call');
    if (this.block === null) fn._linkBlock((this.block = body.block(this.blockCount++)), null);
    this.block._append(instruction);
    this.instructions.push(instruction);
    if (instruction._info.terminator) this.block = null;
  }

  private readOtherRecord(fn: IrFunction, code: number): void {
    switch (code) {
      case Code.DeclareBlocks:
        return this.declareBlocks(fn);
      case Code.Location: {
        const node = this.context.locations.read();
        this.location = node === undefined ? null : new Attachment('dbg', node, null);
        return void (this.lastInstruction()._attachments = this.location);
      }
      case Code.SameLocation:
        return void (this.lastInstruction()._attachments = this.location);
      case Code.Bundle:
        return calls.readBundle(this.body);
      case Code.BlockAddressUsers:
        return;
      default: {
        const debugRecord = readDebugRecord(this.body, code);
        const instruction = this.lastInstruction();
        instruction._records = joinRecords(instruction._records, debugRecord);
      }
    }
  }

  private lastInstruction(): InstructionNode {
    if (this.instructions.length === 0) throw this.context.record.error('debug info comes before any instruction');
    return this.instructions[this.instructions.length - 1];
  }

  private declareBlocks(fn: IrFunction): void {
    const { stream, record, module, addressedBlocks } = this.context;
    const count = record.next() >>> 0;
    if (this.body.blocks.length > 0) throw record.error('a body declares its blocks twice');
    if (2 * count > stream.remainingBits) throw record.error(`a body of this size cannot have ${count} blocks`);
    const blocks = (this.body.blocks = new Array<BasicBlock | undefined>(count));
    if (module._keepsBodies) for (let i = 0; i < count; i++) blocks[i] = addressedBlocks.get(fn, i);
  }

  private readBlock(fn: IrFunction, block: Block): void {
    const { context } = this;
    if (block.id === BlockId.Constants) this.readLocalConstants(block);
    else if (block.id === BlockId.Metadata) readMetadata(context, block, true);
    else if (block.id === BlockId.ValueNames) this.readNames(fn, block);
    else if (block.id === BlockId.Attachments) this.readAttachmentBlock(fn, block);
  }

  private readLocalConstants(block: Block): void {
    const { module, record } = this.context;
    readConstants(this.context, block);
    if (module._takesBlockAddresses && !module._keepsBodies) throw record.error('a blockaddress is out of place');
  }

  private readNames(fn: IrFunction, block: Block): void {
    const { stream, record, values } = this.context;
    const taken = new Set<string>();
    stream.enter(block);
    for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
      if (code !== NameCode.Value && code !== NameCode.Block) throw record.unknown(`symbol record ${code}`);
      const value = code === NameCode.Block ? this.body.nextBlock() : values.defined(record.next());
      if (value.kind !== 'instruction' && value.kind !== 'block' && value.kind !== 'argument') {
        throw record.error('a constant cannot have a name');
      }
      const name = record.nextString();
      if (taken.has(name)) throw record.error(`two values of @${fn.name} are named %${name}`);
      taken.add((value._name = name));
    }
  }

  /** A record of odd length starts with the index of an instruction. Any other is for the function. */
  private readAttachmentBlock(fn: IrFunction, block: Block): void {
    const { stream, record } = this.context;
    stream.enter(block);
    for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
      if (code !== ATTACHMENT) throw record.unknown(`attachment record ${code}`);
      const owner = record.length % 2 === 0 ? fn : this.instructions[record.next()];
      if (owner === undefined) throw record.error(`there is no instruction ${record.at(0) >>> 0}`);
      owner._attachments = readAttachments(this.context, owner._attachments);
    }
  }
}
