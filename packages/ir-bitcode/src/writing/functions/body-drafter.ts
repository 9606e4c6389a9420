/** Drafts a function's body. Nothing that it returns holds on to the body. */
import type { Instruction, IrFunction, MetadataNode } from '@gpuir/ir-core';
import { type Attachment, Form } from '@gpuir/ir-core/internal';
import { FunctionCode, MetadataCode, NameCode } from '../../records/record-codes.js';
import { Mark, Mode, Space } from '../draft.js';
import type { ModuleTables } from '../module/module-tables.js';
import type { NamedValue } from '../module/name-block.js';
import { placed } from '../unwritable.js';
import type { NumberedValue } from '../values/value-numbers.js';
import { draftCall } from './call-records.js';
import * as control from './control-records.js';
import { draftDebugRecord, draftLocation } from './debug-records.js';
import * as memory from './memory-records.js';
import { Operands } from './operands.js';
import * as values from './value-records.js';

export interface DraftedBody {
  readonly fn: IrFunction;
  readonly blockCount: number;
  /** Once for each use, in the order of the operands. */
  readonly constants: readonly NumberedValue[];
  /** The number of a result counts from the first one, so that of an argument is negative. */
  readonly names: readonly NamedValue[];
  /** Where these records are in the draft. Each kind ends where the next starts. */
  readonly instructions: number;
  readonly metadata: number;
  readonly attachments: number;
  readonly end: number;
}

/** By form: adds an instruction's fields, and returns its code. */
const DRAFTERS: Readonly<Record<number, (out: Operands, instruction: Instruction) => number>> = {
  [Form.Binary]: values.draftBinary,
  [Form.Unary]: values.draftUnary,
  [Form.Cast]: values.draftCast,
  [Form.Compare]: values.draftCompare,
  [Form.Select]: values.draftSelect,
  [Form.Phi]: values.draftPhi,
  [Form.Alloca]: memory.draftAlloca,
  [Form.Load]: memory.draftLoad,
  [Form.Store]: memory.draftStore,
  [Form.GetElementPointer]: values.draftElementPointer,
  [Form.Call]: draftCall,
  [Form.Return]: control.draftReturn,
  [Form.Branch]: control.draftBranch,
  [Form.Switch]: control.draftSwitch,
  [Form.IndirectBranch]: control.draftIndirectBranch,
  [Form.Unreachable]: () => FunctionCode.Unreachable,
  [Form.Vector]: values.draftVector,
  [Form.Aggregate]: values.draftAggregate,
  [Form.Atomic]: memory.draftAtomic,
  [Form.Exception]: control.draftException,
  [Form.VariadicArgument]: memory.draftVariadicArgument,
};

export class BodyDrafter {
  private readonly out: Operands;
  private lastLocation: MetadataNode | undefined = undefined;
  /** For each thing that has attachments: the index of the instruction or -1, and pairs of a kind and a node's key. */
  private attachments: number[][] = [];

  constructor(private readonly tables: ModuleTables) {
    this.out = new Operands(tables);
  }

  draftBody(fn: IrFunction): DraftedBody {
    const { out, tables } = this;
    const { draft } = tables;
    fn._load();
    const names = numberLocals(fn);
    out.fn = tables.owner = fn;
    out.base = 0;
    tables.position = fn._position;
    this.lastLocation = undefined;
    this.noteAttachments(fn._attachments, -1);
    const instructions = draft.position;
    this.draftInstructions(fn);
    const metadata = draft.position;
    this.draftLocalMetadata();
    const attachments = draft.position;
    this.draftAttachments();
    const [blockCount, constants] = [fn._lastBlock!._slot + 1, out.constants.splice(0)];
    return { fn, blockCount, constants, names, instructions, metadata, attachments, end: draft.position };
  }

  private draftInstructions(fn: IrFunction): void {
    let index = 0;
    for (let block = fn._firstBlock; block !== null; block = block._next) {
      for (let each = block._first; each !== null; each = each._next) {
        try {
          this.draftInstruction(each, index++);
        } catch (error) {
          throw placed(error, fn.module, { owner: fn, position: each._position }, each);
        }
      }
    }
  }

  private draftInstruction(instruction: Instruction, index: number): void {
    const { out, tables } = this;
    const { form } = instruction._info;
    const hasResult = instruction._slot >= 0;
    tables.position = instruction._position;
    out.target.requireInstruction(instruction);
    if (form === Form.Alloca) out.note(memory.allocaCountOf(instruction));
    else for (let i = 0; i < instruction._operandCount; i++) out.note(instruction._operand(i));
    tables.typeKey(instruction.type);
    out.draft.end(DRAFTERS[form](out, instruction) | (hasResult ? Mark.HasResult : 0));
    if (hasResult) out.base++;
    const location =
      instruction._attachments === null ? undefined : this.noteAttachments(instruction._attachments, index);
    if (location !== undefined) {
      if (location === this.lastLocation) out.draft.end(FunctionCode.SameLocation);
      else draftLocation(out, (this.lastLocation = location));
    }
    if (instruction._records !== null) for (const record of instruction.debugRecords()) draftDebugRecord(out, record);
  }

  /** Returns an instruction's location, which has a record of its own. */
  private noteAttachments(first: Attachment | null, index: number): MetadataNode | undefined {
    const { tables } = this;
    let location: MetadataNode | undefined;
    let entry: number[] | undefined;
    for (let each = first; each !== null; each = each.next) {
      if (index >= 0 && each.kind === 'dbg') location = each.node;
      else (entry ??= [index]).push(tables.metadataKinds.indexOf(each.kind), tables.metadataKey(each.node));
    }
    if (entry !== undefined) this.attachments.push(entry);
    return location;
  }

  private draftLocalMetadata(): void {
    const { out } = this;
    const { locals, argumentLists } = out;
    if (locals.size + argumentLists.size === 0) return;
    for (const [local] of [...locals, ...argumentLists].sort((a, b) => a[1] - b[1])) {
      if (local.kind === 'node') {
        for (const operand of local.operands) out.metadata(operand!);
        out.draft.end(MetadataCode.ArgumentList);
      } else {
        out.type(local.type);
        out.value(local, Mode.Absolute);
        out.draft.end(MetadataCode.Value);
      }
    }
    locals.clear();
    argumentLists.clear();
  }

  private draftAttachments(): void {
    const { draft } = this.tables;
    for (const entry of this.attachments) {
      if (entry[0] >= 0) draft.number(entry[0]);
      for (let i = 1; i < entry.length; i += 2) {
        draft.number(entry[i]);
        draft.reference(Space.Metadata, entry[i + 1]);
      }
      draft.end(MetadataCode.Attachments);
    }
    this.attachments = [];
  }
}

/** Borrows the slots that the printer numbers, and returns those that have a name. */
function numberLocals(fn: IrFunction): NamedValue[] {
  const names: NamedValue[] = [];
  for (const { name, index } of fn._arguments) {
    if (name !== '') names.push({ name, code: NameCode.Value, number: index - fn._arguments.length });
  }
  fn._numbered = false;
  let [blockCount, resultCount] = [0, 0];
  for (let block = fn._firstBlock; block !== null; block = block._next) {
    block._slot = blockCount++;
    if (block._name !== '') names.push({ name: block._name, code: NameCode.Block, number: block._slot });
    for (let each = block._first; each !== null; each = each._next) {
      each._slot = each.type.kind === 'void' ? -1 : resultCount++;
      if (each._name !== '') names.push({ name: each._name, code: NameCode.Value, number: each._slot });
    }
  }
  return names;
}
