import { AttributeList } from '../attributes/attribute-set.js';
import type { Constant } from '../constants/constant.js';
import type { ControlFlowGraph } from '../control-flow/control-flow-graph.js';
import { createInstruction } from '../instructions/instruction-node.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { Attachment } from '../metadata/attachments.js';
import type { DebugRecord } from '../metadata/debug-record.js';
import type { Metadata } from '../metadata/metadata.js';
import type { Module } from '../module/module.js';
import type { BodyReader, UseListOrder } from '../module/reader-hooks.js';
import type { FunctionType } from '../types/type.js';
import { Argument } from '../values/argument.js';
import { BasicBlock } from '../values/basic-block.js';
import { requireByteString } from '../values/byte-strings.js';
import { type BodyTranslation, changesTo, translateBody } from './adoption.js';
import { eraseBlocks, eraseInstructions } from './bulk-erasure.js';
import { GlobalBase, type GlobalProperties } from './global-value.js';

/** The properties of a function. */
export interface FunctionProperties extends GlobalProperties {
  /** '' for the C convention; else a keyword such as `spir_kernel`, or `cc10` for a numbered one. */
  readonly callingConvention: string;
  readonly attributes: AttributeList;
  readonly garbageCollector: string | undefined;
  /** `prefalign`, in bytes. */
  readonly preferredAlignment: number | undefined;
}

/** Which of a function's own operands is which. */
export const FUNCTION_OPERANDS = ['prefix', 'prologue', 'personality'] as const;

/** A function definition or declaration. A body is read from the input the first time that it is needed. */
export class IrFunction extends GlobalBase<FunctionProperties> implements FunctionProperties {
  readonly kind = 'function';
  readonly callingConvention: string = '';
  readonly attributes: AttributeList = AttributeList.empty;
  readonly garbageCollector: string | undefined = undefined;
  readonly preferredAlignment: number | undefined = undefined;
  /** @internal Valid once the body is read. Bitcode keeps the names of arguments there. */
  readonly _arguments: readonly Argument[];
  /** @internal Set until the body has been read. */
  _reader: BodyReader | null = null;
  /** @internal Whatever the reader needs to find the body. */
  _bodyOffset = 0;
  /** @internal The body has been printed and let go. */
  _released = false;
  /** @internal An intrinsic that the text calls without declaring it. It is not printed. */
  _implicit = false;
  /** @internal The `_slot` of every unnamed value is right. */
  _numbered = false;
  /** @internal Those slots are the numbers that the input has, until an edit. */
  _keepsNumbers = false;
  /** @internal */
  _firstBlock: BasicBlock | null = null;
  /** @internal */
  _lastBlock: BasicBlock | null = null;
  /** @internal Dropped at the first edit, which makes them untrue. */
  _useListOrders: UseListOrder[] | null = null;
  /** @internal The verifier, the printer and the dominator tree share one graph until an edge changes. */
  _graph: ControlFlowGraph | null = null;
  private tracksUses = false;
  private names: Set<string> | null = null;
  private lastSuffix = 0;
  private edits = 0;
  private controlFlowEdits = 0;

  /** @internal Use `Module.addFunction`. */
  constructor(
    module: Module,
    readonly functionType: FunctionType,
    addressSpace: number,
  ) {
    super(module, functionType, addressSpace);
    this._arguments = functionType.parameters.map((type, index) => new Argument(type, this, index));
  }

  get isDeclaration(): boolean {
    return this._firstBlock === null && this._reader === null && !this._released;
  }

  /** Whether its name starts with `llvm.`. */
  get isIntrinsic(): boolean {
    return this._name.startsWith('llvm.');
  }

  /** Goes up with every edit of this function. */
  get editCount(): number {
    return this.edits;
  }

  /** Goes up with every edit of its blocks or of the edges between them. */
  get cfgEditCount(): number {
    return this.controlFlowEdits;
  }

  get arguments(): readonly Argument[] {
    if (!this.isDeclaration) this._load();
    return this._arguments;
  }

  /** The first block. Throws for a declaration. */
  get entry(): BasicBlock {
    this._load();
    if (this._firstBlock === null) throw new Error(`@${this._name} has no body`);
    return this._firstBlock;
  }

  get personality(): Constant | undefined {
    return this._operands?.[2];
  }

  get prefix(): Constant | undefined {
    return this._operands?.[0];
  }

  get prologue(): Constant | undefined {
    return this._operands?.[1];
  }

  /** Sets or removes the personality, the prefix or the prologue. */
  setOperand(which: (typeof FUNCTION_OPERANDS)[number], value: Constant | undefined): void {
    this._noteHeaderEdit();
    this._setOperand(FUNCTION_OPERANDS.indexOf(which), value);
  }

  /** Gives one of its debug records other operands, or with undefined erases it. */
  setDebugRecord(record: DebugRecord, operands: readonly Metadata[] | undefined): void {
    this._noteEdit(false);
    if (operands === undefined) record._erased = true;
    else Object.assign(record, { operands: [...operands] });
  }

  /** A copy of the list, so edit freely while looping. A declaration has none. */
  blocks(): BasicBlock[] {
    this._load();
    const blocks: BasicBlock[] = [];
    for (let block = this._firstBlock; block !== null; block = block._next) blocks.push(block);
    return blocks;
  }

  /** A copy of every instruction, block by block, so edit freely while looping. */
  instructions(): Instruction[] {
    this._load();
    const instructions: Instruction[] = [];
    for (let block = this._firstBlock; block !== null; block = block._next) {
      for (let each = block._first; each !== null; each = each._next) instructions.push(each);
    }
    return instructions;
  }

  /** Adds an empty block before `before`, or else at the end. */
  addBlock(name = '', before?: BasicBlock): BasicBlock {
    if (before !== undefined && before._parent !== this) throw new Error('that block is in another function');
    this._noteEdit(true);
    const block = new BasicBlock(this.module.types.label);
    if (name !== '') block._name = this._rename('', name);
    this._linkBlock(block, before ?? null);
    return block;
  }

  /** Moves every block of `other`, a function of the same module, into this declaration. Arguments are left to the caller. */
  takeBody(other: IrFunction): void {
    if (!this.isDeclaration || other.module !== this.module) throw new Error(`@${this._name} cannot take that body`);
    other._noteEdit(true);
    this._noteEdit(true);
    for (const block of other.blocks()) {
      other._unlinkBlock(block);
      this._linkBlock(block, null);
    }
    this.names = other.names = null;
  }

  /**
   * Moves the body of `other`, a function of another module, into this declaration, with the names of its arguments.
   * That is several times cheaper than a copy, but the other module is of no more use. It must take no block's address.
   */
  adoptBody(other: IrFunction, translation: BodyTranslation): void {
    if (!this.isDeclaration || other.module === this.module || other.module._takesBlockAddresses) {
      throw new Error(`@${this._name} cannot adopt that body`);
    }
    other.arguments.forEach((argument, index) => (this._arguments[index]._name = argument._name));
    const changes = changesTo(other, translation);
    [this._firstBlock, this._lastBlock] = [other._firstBlock, other._lastBlock];
    other._firstBlock = other._lastBlock = other._graph = this.names = this._graph = null;
    other._released = true;
    this.tracksUses = this._numbered = false;
    translateBody(this, changes, translation);
    this.module._noteEdit();
    if (this.module._tracksAllUses) this._trackUses();
  }

  /**
   * Erases blocks that may use each other, and takes their entries out of the phis that remain. Throws,
   * changing nothing, if any other block still branches to one of them or uses one of their values.
   */
  eraseBlocks(blocks: Iterable<BasicBlock>): void {
    eraseBlocks(this, new Set(blocks));
  }

  /** Erases instructions that may use each other. Throws, changing nothing, if any other still uses one. */
  eraseInstructions(instructions: Iterable<Instruction>): void {
    eraseInstructions(this, new Set(instructions));
  }

  /** @internal Reads the body if that has not happened yet. */
  _load(): void {
    const active = this.module._activeFunction;
    if (active !== null && active !== this && !this.isDeclaration) {
      this.module._requireWholeModule(`reads the body of @${this._name}`);
    }
    if (this._reader !== null) this.readBody(this._reader);
    else if (this._released) throw new Error(`the body of @${this._name} has been printed and released`);
  }

  private readBody(reader: BodyReader): void {
    this._reader = null;
    try {
      reader.readBody(this);
    } catch (error) {
      // A body that cannot be read fails the same way each time, rather than pass for a shorter one.
      this._firstBlock = this._lastBlock = null;
      this._reader = {
        readBody() {
          throw error;
        },
      };
      throw error;
    }
  }

  /**
   * @internal Lets go of the body. The function still counts as defined. Use lists of globals may keep the body alive,
   * but they exist only once all bodies have been read, so freeing it would not lower the peak.
   */
  _release(): void {
    for (const argument of this._arguments) argument._firstUse = argument._asMetadata = null;
    this._firstBlock = this._lastBlock = this.names = this._useListOrders = this._graph = null;
    this._released = true;
  }

  /** @internal */
  _trackUses(): void {
    if (this.tracksUses) return;
    this._load();
    this.tracksUses = true;
    for (let block = this._firstBlock; block !== null; block = block._next) {
      for (let each = block._first; each !== null; each = each._next) each._linkOperands();
    }
  }

  /** @internal Globals have just begun to keep use lists, so the links that were left out are made. */
  _trackGlobalUses(): void {
    if (!this.tracksUses) return this._trackUses();
    for (let block = this._firstBlock; block !== null; block = block._next) {
      for (let each = block._first; each !== null; each = each._next) each._linkMissingOperands();
    }
  }

  /** @internal Call before any change to the body. */
  _noteEdit(controlFlow: boolean): void {
    const module = this.module;
    const active = module._activeFunction;
    if (active !== null && active !== this) module._requireWholeModule(`edits @${this._name}`);
    if (!this.tracksUses) this._trackUses();
    this.edits++;
    if (controlFlow) {
      this.controlFlowEdits++;
      this._graph = null;
    }
    module._editCount++;
    this._numbered = false;
    this._useListOrders = null;
  }

  /** @internal A definition's header is printed with its body, so changing it edits the function. */
  override _noteHeaderEdit(): void {
    if (!this.isDeclaration) this._noteEdit(false);
    super._noteHeaderEdit();
  }

  /** @internal */
  override _allAttachments(): Attachment | null {
    if (this._reader?.holdsAttachments) this._load();
    return this._attachments;
  }

  /** @internal */
  override _dropReferences(): void {
    this.eraseBlocks(this.blocks());
    super._dropReferences();
  }

  /** @internal Frees `old` and claims a name that starts with `wanted`, which it returns. */
  _rename(old: string, wanted: string): string {
    if (old === wanted) return old;
    requireByteString(wanted);
    this._noteEdit(false);
    const names = (this.names ??= this.collectNames());
    names.delete(old);
    if (wanted === '') return '';
    let name = wanted;
    while (names.has(name)) name = wanted + ++this.lastSuffix;
    names.add(name);
    return name;
  }

  /** @internal */
  _releaseName(name: string): void {
    this.names?.delete(name);
  }

  private collectNames(): Set<string> {
    const names = new Set<string>();
    for (const values of [this._arguments, this.blocks(), this.instructions()]) {
      for (const value of values) if (value._name !== '') names.add(value._name);
    }
    return names;
  }

  /** @internal Links a block in without counting an edit. Readers append with `before` null. */
  _linkBlock(block: BasicBlock, before: BasicBlock | null): void {
    const previous = before === null ? this._lastBlock : before._previous;
    block._parent = this;
    block._previous = previous;
    block._next = before;
    if (previous === null) this._firstBlock = block;
    else previous._next = block;
    if (before === null) this._lastBlock = block;
    else before._previous = block;
  }

  /** @internal */
  _unlinkBlock(block: BasicBlock): void {
    if (block._previous === null) this._firstBlock = block._next;
    else block._previous._next = block._next;
    if (block._next === null) this._lastBlock = block._previous;
    else block._next._previous = block._previous;
    block._parent = block._previous = block._next = null;
  }

  /** @internal Ends `from` with a branch to `to`. */
  _branch(from: BasicBlock, to: BasicBlock): Instruction {
    const branch = createInstruction('br', this.module.types.void, [to]);
    branch._insert(from, null);
    return branch;
  }
}
