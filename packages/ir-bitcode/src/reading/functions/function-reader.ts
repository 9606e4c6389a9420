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
import { FunctionCode, MetadataCode, NameCode } from '../../records/record-codes.js';
import { readAttachments, readMetadata } from '../metadata/metadata-block.js';
import type { ModuleContext } from '../module/module-context.js';
import type { StructOrder } from '../module/struct-order.js';
import { readUseLists } from '../module/use-list-block.js';
import { readConstants } from '../values/constant-block.js';
import { Body, type InstructionReader } from './body.js';
import * as calls from './call-records.js';
import * as control from './control-records.js';
import { readDebugRecord } from './debug-records.js';
import * as memory from './memory-records.js';
import * as values from './value-records.js';

/** By the code of the record. */
const INSTRUCTIONS: Readonly<Record<number, InstructionReader | undefined>> = {
  [FunctionCode.Binary]: values.readBinary,
  [FunctionCode.Cast]: values.readCast,
  [FunctionCode.ExtractElement]: values.readExtractElement,
  [FunctionCode.InsertElement]: values.readInsertElement,
  [FunctionCode.Shuffle]: values.readShuffle,
  [FunctionCode.ScalarCompare]: values.readCompare,
  [FunctionCode.Return]: control.readReturn,
  [FunctionCode.Branch]: control.readBranch,
  [FunctionCode.Switch]: control.readSwitch,
  [FunctionCode.Invoke]: calls.readInvoke,
  [FunctionCode.Unreachable]: control.readUnreachable,
  [FunctionCode.Phi]: values.readPhi,
  [FunctionCode.Alloca]: memory.readAlloca,
  [FunctionCode.Load]: memory.readLoad,
  [FunctionCode.VariadicArgument]: memory.readVariadicArgument,
  [FunctionCode.ExtractValue]: values.readExtractValue,
  [FunctionCode.InsertValue]: values.readInsertValue,
  [FunctionCode.Compare]: values.readCompare,
  [FunctionCode.Select]: values.readSelect,
  [FunctionCode.IndirectBranch]: control.readIndirectBranch,
  [FunctionCode.Call]: calls.readCall,
  [FunctionCode.Fence]: memory.readFence,
  [FunctionCode.TypedPointerAtomicUpdate]: memory.readTypedPointerAtomicUpdate,
  [FunctionCode.Resume]: control.readResume,
  [FunctionCode.AtomicLoad]: memory.readAtomicLoad,
  [FunctionCode.ElementPointer]: values.readElementPointer,
  [FunctionCode.Store]: memory.readStore,
  [FunctionCode.AtomicStore]: memory.readAtomicStore,
  [FunctionCode.CompareExchange]: memory.readCompareExchange,
  [FunctionCode.LandingPad]: control.readLandingPad,
  [FunctionCode.CleanupReturn]: control.readCleanupReturn,
  [FunctionCode.CatchReturn]: control.readCatchReturn,
  [FunctionCode.CatchPad]: control.readCatchPad,
  [FunctionCode.CleanupPad]: control.readCleanupPad,
  [FunctionCode.CatchSwitch]: control.readCatchSwitch,
  [FunctionCode.Unary]: values.readUnary,
  [FunctionCode.CallBranch]: calls.readCallBranch,
  [FunctionCode.Freeze]: values.readFreeze,
  [FunctionCode.AtomicUpdate]: memory.readAtomicUpdate,
};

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
    this.metadataCount = context.locations.moduleCount = context.metadata.count;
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
      context.locations.forgetLocal();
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
      case FunctionCode.DeclareBlocks:
        return this.declareBlocks(fn);
      case FunctionCode.Location: {
        const node = this.context.locations.read();
        this.location = node === undefined ? null : new Attachment('dbg', node, null);
        return void (this.lastInstruction()._attachments = this.location);
      }
      case FunctionCode.SameLocation:
        return void (this.lastInstruction()._attachments = this.location);
      case FunctionCode.Bundle:
        return calls.readBundle(this.body);
      case FunctionCode.BlockAddressUsers:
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
    if (block.id === BlockId.Constants) this.readLocalConstants(fn, block);
    else if (block.id === BlockId.UseLists) readUseLists(context, block, fn);
    else if (block.id === BlockId.Metadata) readMetadata(context, block, true);
    else if (block.id === BlockId.ValueNames) this.readNames(fn, block);
    else if (block.id === BlockId.Attachments) this.readAttachmentBlock(fn, block);
  }

  private readLocalConstants(fn: IrFunction, block: Block): void {
    const { module, record } = this.context;
    readConstants(this.context, block, fn);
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
      if (code !== MetadataCode.Attachments) throw record.unknown(`attachment record ${code}`);
      const owner = record.length % 2 === 0 ? fn : this.instructions[record.next()];
      if (owner === undefined) throw record.error(`there is no instruction ${record.at(0) >>> 0}`);
      owner._attachments = readAttachments(this.context, owner._attachments);
    }
  }
}
