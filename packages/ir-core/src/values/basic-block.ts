import type { IrFunction } from '../globals/function.js';
import type { InstructionBase } from '../instructions/instruction-base.js';
import type { Instruction, InstructionOf, Terminator } from '../instructions/instruction-views.js';
import { type DebugRecord, joinRecords } from '../metadata/debug-record.js';
import type { Type } from '../types/type.js';
import { ValueBase } from './value.js';

/**
 * A list of instructions that ends in a terminator. Its users are the terminators that branch to it and,
 * unlike in LLVM, the phis that name it: replacing a block's uses mends those too.
 */
export class BasicBlock extends ValueBase {
  readonly kind = 'block';
  /** @internal */
  _name = '';
  /** @internal The number that it is printed as, if it has no name. */
  _slot = -1;
  /** @internal Its position in the latest `ControlFlowGraph`; only a hint. */
  _index = -1;
  /** @internal The byte offset of its text, or -1. */
  _position = -1;
  /** @internal */
  _parent: IrFunction | null = null;
  /** @internal */
  _previous: BasicBlock | null = null;
  /** @internal */
  _next: BasicBlock | null = null;
  /** @internal */
  _first: Instruction | null = null;
  /** @internal */
  _last: Instruction | null = null;
  /** @internal Whether `_order` ascends along the instructions. */
  _ordered = true;
  /** @internal Debug records whose instruction, the last, was erased. The next one appended takes them. */
  _trailingRecords: DebugRecord | null = null;

  /** @internal */
  constructor(override readonly type: Type) {
    super();
    this._firstUse = null;
    this._asMetadata = null;
  }

  /** The name without `%`, or '' if it is numbered. */
  get name(): string {
    return this._name;
  }

  /** Names it `name`, with a number appended if that is taken. */
  setName(name: string): void {
    this._name = this.parent._rename(this._name, name);
  }

  /** The function that holds it. Throws once the block is erased. */
  get parent(): IrFunction {
    if (this._parent === null) throw new Error('this block has been erased');
    return this._parent;
  }

  get isErased(): boolean {
    return this._parent === null;
  }

  get previous(): BasicBlock | undefined {
    return this._previous ?? undefined;
  }

  get next(): BasicBlock | undefined {
    return this._next ?? undefined;
  }

  get first(): Instruction | undefined {
    return this._first ?? undefined;
  }

  get last(): Instruction | undefined {
    return this._last ?? undefined;
  }

  /** The last instruction. Throws while the block is unfinished: ask for `last` then. */
  get terminator(): Terminator {
    const last = this._last;
    if (last === null || !last._info.terminator) throw new Error('this block has no terminator yet');
    return last as Terminator;
  }

  /** The first instruction that is neither a phi nor an exception pad: where new code may start. */
  get firstInsertionPoint(): Instruction | undefined {
    let instruction = this._first;
    while (instruction !== null && instruction.opcode === 'phi') instruction = instruction._next;
    return (instruction?._info.pad ? instruction._next : instruction) ?? undefined;
  }

  /** A copy of the list, so edit freely while looping. */
  instructions(): Instruction[] {
    const instructions: Instruction[] = [];
    for (let each = this._first; each !== null; each = each._next) instructions.push(each);
    return instructions;
  }

  phis(): InstructionOf<'phi'>[] {
    const phis: InstructionOf<'phi'>[] = [];
    for (let each = this._first; each?.opcode === 'phi'; each = each._next) phis.push(each);
    return phis;
  }

  /** One entry for each edge out, so a block may appear twice. */
  successors(): BasicBlock[] {
    return this._last?._info.terminator ? this.terminator.successors() : [];
  }

  /** One entry for each edge in, so a block may appear twice. */
  predecessors(): BasicBlock[] {
    this._prepareUses();
    const blocks: BasicBlock[] = [];
    for (let use = this._firstUse; use !== null; use = use.next) {
      const user = use.user;
      if (user.kind === 'instruction' && user._info.terminator) blocks.push(user.parent);
    }
    return blocks.reverse();
  }

  /** Whether a `blockaddress` names this block. */
  get isAddressTaken(): boolean {
    return this.type.types.module._takesBlockAddresses && this.uses().some((use) => use.user.kind === 'block-address');
  }

  /** Moves `instruction` and all that follows it to a new block, to which this one then branches. */
  splitBefore(instruction: Instruction, name = ''): BasicBlock {
    if (instruction._parent !== this) throw new Error('cannot split a block at an instruction of another');
    if (instruction.opcode === 'phi' || instruction._info.pad)
      throw new Error(`cannot split a block before its ${instruction.opcode}`);
    const tail = this.parent.addBlock(name, this.next);
    for (let each: Instruction | null = instruction, next; each !== null; each = next) {
      next = each._next;
      const records = each._records;
      each._records = null;
      each.moveToEnd(tail);
      each._records = records;
    }
    for (const { user, index } of this.uses())
      if (user.kind === 'instruction' && user.opcode === 'phi') user.setOperand(index, tail);
    this.parent._branch(this, tail).setDebugLocation(instruction.debugLocation);
    return tail;
  }

  /** Moves every instruction, with its debug records, to the end of `destination`. This block is left empty. */
  moveInstructionsTo(destination: BasicBlock): void {
    if (destination._parent !== this._parent) throw new Error('cannot move instructions to another function');
    this.parent._noteEdit(true);
    for (let each = this._first; each !== null; each = this._first) {
      this._unlink(each);
      destination._link(each, null);
    }
    destination._trailingRecords = joinRecords(destination._trailingRecords, this._trailingRecords);
    this._trailingRecords = null;
  }

  /** Moves the block within its function, to before `other` or else to the end. */
  moveBefore(other: BasicBlock | undefined): void {
    const fn = this.parent;
    if (other === this) return;
    if (other !== undefined && other._parent !== fn) throw new Error('cannot move a block to another function');
    fn._noteEdit(true);
    fn._unlinkBlock(this);
    fn._linkBlock(this, other ?? null);
  }

  /** Erases the block and its instructions; see `IrFunction.eraseBlocks`. */
  erase(): void {
    this.parent.eraseBlocks([this]);
  }

  /** @internal */
  _prepareUses(): void {
    this._parent?._trackUses();
  }

  /** @internal For readers: appends without counting an edit or linking uses. */
  _append(instruction: InstructionBase): void {
    const last = this._last;
    instruction._parent = this;
    instruction._previous = last;
    if (last === null) {
      this._first = instruction as Instruction;
      instruction._order = 0;
    } else {
      last._next = instruction as Instruction;
      instruction._order = last._order + 1;
    }
    this._last = instruction as Instruction;
  }

  /** @internal */
  _link(instruction: InstructionBase, before: Instruction | null): void {
    instruction._next = before;
    if (before === null) {
      this._append(instruction);
      instruction._records = joinRecords(this._trailingRecords, instruction._records);
      this._trailingRecords = null;
      return;
    }
    instruction._parent = this;
    instruction._previous = before._previous;
    if (before._previous === null) this._first = instruction as Instruction;
    else before._previous._next = instruction as Instruction;
    before._previous = instruction as Instruction;
    this._ordered = false;
  }

  /** @internal */
  _unlink(instruction: InstructionBase): void {
    const { _previous: previous, _next: next } = instruction;
    if (previous === null) this._first = next;
    else previous._next = next;
    if (next === null) this._last = previous;
    else next._previous = previous;
    instruction._parent = instruction._previous = instruction._next = null;
  }

  /** @internal */
  _renumber(): void {
    let order = 0;
    for (let each = this._first; each !== null; each = each._next) each._order = order++;
    this._ordered = true;
  }
}
