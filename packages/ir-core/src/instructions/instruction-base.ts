/** What every instruction has, whatever its opcode: operands, a place in a block, flags and metadata. */
import { poison } from '../constants/constant-factories.js';
import type { IrFunction } from '../globals/function.js';
import { type Attachment, findAttachment, listAttachments, withAttachment } from '../metadata/attachments.js';
import { type DebugRecord, joinRecords, listRecords } from '../metadata/debug-record.js';
import type { MetadataNode } from '../metadata/metadata.js';
import type { InstructionShape } from '../module/reader-hooks.js';
import type { Type } from '../types/type.js';
import type { BasicBlock } from '../values/basic-block.js';
import { linkUse, requireValue, unlinkUse, type Use, type UseLink, type Value, ValueBase } from '../values/value.js';
import { type Flag, FLAG_BITS, flagNames, hasFlagBits } from './flags.js';
import type { InstructionDetail } from './instruction-details.js';
import type { Instruction } from './instruction-views.js';
import * as Form from './form.js';
import type { OpcodeInfo } from './opcodes.js';

/** The members common to all instructions. `Instruction` adds those of each opcode. */
export abstract class InstructionBase extends ValueBase {
  declare readonly kind: 'instruction';
  /** @internal */
  declare _info: OpcodeInfo;
  /** @internal */
  declare _name: string;
  /** @internal The number that it is printed as, if it has a result and no name. */
  declare _slot: number;
  /** @internal Ascends along the block while the block is `_ordered`. */
  declare _order: number;
  /** @internal The byte offset of its text, or -1. */
  declare _position: number;
  /** @internal Set while it is as a reader made it from a line of that shape. */
  declare _shape: InstructionShape | null;
  /** @internal If it has a shape, where its line ends, past the newline. */
  declare _lineEnd: number;
  /** @internal */
  declare _parent: BasicBlock | null;
  /** @internal */
  declare _previous: Instruction | null;
  /** @internal */
  declare _next: Instruction | null;
  /** @internal */
  declare _flags: number;
  /** @internal One more than the base-2 logarithm of the alignment, or 0 if it was left out. */
  declare _alignment: number;
  /** @internal Three operands are inline: an array for each instruction cost 14% of the whole run. */
  declare _operandCount: number;
  /** @internal */
  declare _operand0: Value | null;
  /** @internal */
  declare _operand1: Value | null;
  /** @internal */
  declare _operand2: Value | null;
  /** @internal */
  declare _moreOperands: Value[] | null;
  /** @internal One link for each operand; null while the function's use lists are not built. */
  declare _operandUses: (UseLink | null)[] | null;
  /** @internal The allocated type, the source element type, or the type of the function called. */
  declare _secondType: Type | null;
  /** @internal */
  declare _detail: InstructionDetail;
  /** @internal */
  declare _attachments: Attachment | null;
  /** @internal The last of the debug records before it. */
  declare _records: DebugRecord | null;

  /** The name without `%`, or '' if it is numbered or has no result. */
  get name(): string {
    return this._name;
  }

  /** Names it `name`, with a number appended if that is taken. */
  setName(name: string): void {
    if (name !== '' && this.type.kind === 'void') throw new Error('an instruction without a result cannot be named');
    this._name = this._parent === null ? name : this.function._rename(this._name, name);
  }

  /** Takes the name of `other`, which is left without one. */
  takeName(other: Instruction): void {
    const name = other._name;
    other.setName('');
    this.setName(name);
  }

  /** The block that holds it. Throws once it is erased. */
  get parent(): BasicBlock {
    if (this._parent === null) throw new Error(`this ${this._info.name} is not in a block`);
    return this._parent;
  }

  /** The function that holds it. Throws once it is erased. */
  get function(): IrFunction {
    return this.parent.parent;
  }

  /** True after `erase`, and for a clone that is not inserted yet. */
  get isErased(): boolean {
    return this._parent === null;
  }

  get previous(): Instruction | undefined {
    return this._previous ?? undefined;
  }

  get next(): Instruction | undefined {
    return this._next ?? undefined;
  }

  /** Whether it comes earlier than `other`, which must be in the same block. */
  comesBefore(other: Instruction): boolean {
    const block = this.parent;
    if (other._parent !== block) throw new Error('only instructions of one block are ordered');
    if (!block._ordered) block._renumber();
    return this._order < other._order;
  }

  // Only instructions use an instruction, so these three need none of the care that constants take.

  override uses(): Use[] {
    this._prepareUses();
    const uses: Use[] = [];
    for (let use = this._firstUse; use !== null; use = use.next) uses.push(use);
    return uses.reverse();
  }

  override get hasUses(): boolean {
    this._prepareUses();
    return this._firstUse !== null;
  }

  override replaceAllUsesWith(replacement: Value): void {
    if (replacement.type !== this.type || replacement === (this as InstructionBase))
      return super.replaceAllUsesWith(replacement);
    for (const { user, index } of this.uses()) (user as Instruction).setOperand(index, replacement);
    this._asMetadata?._retarget(replacement);
  }

  get operandCount(): number {
    return this._operandCount;
  }

  /** Operands are in the order of the text, except that a call's callee is last. */
  operand(index: number): Value {
    if (index >>> 0 >= this._operandCount) throw new RangeError(`this ${this._info.name} has no operand ${index}`);
    return this._operand(index);
  }

  /** A copy of the operands from `start` up to `end`. */
  operands(start = 0, end = this._operandCount): Value[] {
    const operands: Value[] = [];
    for (let i = start; i < end; i++) operands.push(this.operand(i));
    return operands;
  }

  setOperand(index: number, value: Value): void {
    const old = this.operand(index);
    if (old === value) return;
    requireValue(value);
    this._noteEdit(this._info.terminator && (value.kind === 'block' || old.kind === 'block'));
    const uses = this._operandUses;
    if (uses !== null) {
      unlinkUse(old, uses[index]);
      uses[index] = linkUse(value, this as InstructionBase as Instruction, index);
    }
    this._storeOperand(index, value);
  }

  /** Replaces every operand that is `from` with `to`. */
  replaceOperand(from: Value, to: Value): void {
    for (let i = 0; i < this._operandCount; i++) if (this._operand(i) === from) this.setOperand(i, to);
  }

  hasFlag(flag: Flag): boolean {
    return hasFlagBits(this._flags, flag);
  }

  flags(): Flag[] {
    return flagNames(this._flags);
  }

  setFlag(flag: Flag, on = true): void {
    const bits = FLAG_BITS[flag];
    if (on && bits & ~this._info.flags) throw new Error(`${this._info.name} cannot be '${flag}'`);
    const flags = on ? this._flags | bits : this._flags & ~bits;
    if (flags === this._flags) return;
    this._noteEdit(false);
    this._flags = flags;
  }

  /** The node attached as `!kind`. */
  getMetadata(kind: string): MetadataNode | undefined {
    return findAttachment(this._attachments, kind);
  }

  /** Attaches `node` as `!kind`, or with undefined removes that attachment. */
  setMetadata(kind: string, node: MetadataNode | undefined): void {
    if (this.getMetadata(kind) === node) return;
    this._noteEdit(false);
    this._attachments = withAttachment(this._attachments, kind, node);
  }

  /** Every attachment, `!dbg` included. */
  allMetadata(): [kind: string, node: MetadataNode][] {
    return listAttachments(this._attachments);
  }

  /** The `!dbg` attachment. */
  get debugLocation(): MetadataNode | undefined {
    return findAttachment(this._attachments, 'dbg');
  }

  setDebugLocation(location: MetadataNode | undefined): void {
    this.setMetadata('dbg', location);
  }

  /** The debug records just before it. They keep their place in the block when it is moved or erased. */
  debugRecords(): DebugRecord[] {
    return listRecords(this._records);
  }

  /** Moves it to just before `other`, and so past the debug records of `other`. */
  moveBefore(other: Instruction): void {
    if (other === (this as InstructionBase)) return;
    this.moveTo(other.parent, other);
    this._takeRecords(other);
  }

  moveToEnd(block: BasicBlock): void {
    this.moveTo(block, null);
  }

  /** Removes it for good. Throws if it still has uses; debug values that name it become `undef` or `poison`. */
  erase(): void {
    this._noteEdit(this._info.terminator);
    for (let use = this._firstUse; use !== null; use = use.next) {
      const user = use.user as Instruction;
      if (user === (this as InstructionBase)) continue;
      const example = user._name === '' ? `a ${user.opcode}` : `%${user._name}`;
      throw new Error(`cannot erase ${this._describe()}: it still has uses, as in ${example}`);
    }
    this._discard();
  }

  private moveTo(block: BasicBlock, before: Instruction | null): void {
    if (block._parent !== this.function) throw new Error('cannot move an instruction to another function: clone it');
    this._noteEdit(this._info.terminator);
    this.leaveBlock();
    block._link(this, before);
  }

  private leaveBlock(): void {
    const block = this.parent;
    if (this._next === null) block._trailingRecords = joinRecords(this._records, block._trailingRecords);
    else this._next._records = joinRecords(this._records, this._next._records);
    this._records = null;
    block._unlink(this);
  }

  /** @internal Puts a new instruction into a block. */
  _insert(block: BasicBlock, before: Instruction | null): void {
    const fn = block.parent;
    fn._noteEdit(this._info.terminator);
    if (this._name !== '') this._name = fn._rename('', this._name);
    block._link(this, before);
    this._linkOperands();
  }

  /** @internal Steps past the debug records of the next instruction, unless it must come before all such. */
  _takeRecords(next: Instruction): void {
    if (this._info.form === Form.Phi || this._info.pad) return;
    this._records = joinRecords(this._records, next._records);
    next._records = null;
  }

  /** @internal Erases it without asking about uses. */
  _discard(): void {
    if (this._name !== '') this.function._releaseName(this._name);
    this._unlinkOperands();
    this.leaveBlock();
    this._asMetadata?._retarget(poison(this.type));
  }

  /** @internal */
  _describe(): string {
    return this._name === '' ? `this ${this._info.name}` : `%${this._name}`;
  }

  /** @internal Unchecked. */
  _operand(index: number): Value {
    if (index > 2) return this._moreOperands![index - 3];
    return (index === 0 ? this._operand0 : index === 1 ? this._operand1 : this._operand2)!;
  }

  /** @internal Stores an operand without touching use lists. */
  _storeOperand(index: number, value: Value): void {
    if (index === 0) this._operand0 = value;
    else if (index === 1) this._operand1 = value;
    else if (index === 2) this._operand2 = value;
    else if (this._moreOperands === null) this._moreOperands = [value];
    else this._moreOperands[index - 3] = value;
  }

  /** @internal For readers: appends an operand without touching use lists. */
  _pushOperand(value: Value): void {
    this._storeOperand(this._operandCount++, value);
  }

  /** @internal */
  _addOperands(values: readonly Value[]): void {
    this._noteEdit(this._info.terminator);
    for (const value of values) {
      this._operandUses?.push(linkUse(value, this as InstructionBase as Instruction, this._operandCount));
      this._pushOperand(value);
    }
  }

  /** @internal */
  _setOperands(values: readonly Value[]): void {
    this._noteEdit(this._info.terminator);
    const linked = this._operandUses !== null;
    this._unlinkOperands();
    this._operandCount = 0;
    this._operand0 = this._operand1 = this._operand2 = this._moreOperands = null;
    for (const value of values) this._pushOperand(value);
    if (linked) this._linkOperands();
  }

  /** @internal */
  _linkOperands(): void {
    const count = this._operandCount;
    const uses = new Array<UseLink | null>(count);
    for (let i = 0; i < count; i++) uses[i] = linkUse(this._operand(i), this as InstructionBase as Instruction, i);
    this._operandUses = uses;
  }

  /** @internal */
  _linkMissingOperands(): void {
    const uses = this._operandUses;
    if (uses === null) return this._linkOperands();
    for (let i = 0; i < uses.length; i++)
      uses[i] ??= linkUse(this._operand(i), this as InstructionBase as Instruction, i);
  }

  /** @internal */
  _unlinkOperands(): void {
    const uses = this._operandUses;
    if (uses === null) return;
    for (let i = 0; i < uses.length; i++) unlinkUse(this._operand(i), uses[i]);
    this._operandUses = null;
  }

  /** @internal Call before any change. */
  _noteEdit(controlFlow: boolean): void {
    this._shape = null;
    this._parent?._parent?._noteEdit(controlFlow);
  }

  /** @internal */
  _prepareUses(): void {
    if (this._operandUses === null) this._parent?._parent?._trackUses();
  }
}
