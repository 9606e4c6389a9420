/** What functions, global variables, aliases and ifuncs share. */
import { poison } from '../constants/constant-factories.js';
import type { Constant } from '../constants/constant.js';
import { Attachment, findAttachment, listAttachments, withAttachment } from '../metadata/attachments.js';
import type { MetadataNode } from '../metadata/metadata.js';
import type { Module } from '../module/module.js';
import type { UnreadInitializer } from '../module/reader-hooks.js';
import type { PointerType, Type } from '../types/type.js';
import { linkUse, unlinkUse, type UseLink, type Value, ValueBase } from '../values/value.js';
import type { IrFunction } from './function.js';
import type { GlobalAlias, GlobalVariable } from './global-variable.js';

/** Any global. Narrow it by `kind`. */
export type GlobalValue = IrFunction | GlobalVariable | GlobalAlias;

/** How a global links. */
export type Linkage =
  | ('external' | 'private' | 'internal' | 'available_externally' | 'appending' | 'common' | 'extern_weak')
  | ('linkonce' | 'linkonce_odr' | 'weak' | 'weak_odr');

/** `$name = comdat any`. */
export interface Comdat {
  readonly name: string;
  readonly selection: string;
}

export const COMDAT_SELECTIONS = ['any', 'exactmatch', 'largest', 'nodeduplicate', 'noduplicates', 'samesize'];

/** The properties that any global may have. Each is undefined, or '', or false, when it is not written. */
export interface GlobalProperties {
  readonly linkage: Linkage;
  readonly preemption: 'dso_local' | 'dso_preemptable' | undefined;
  readonly visibility: 'hidden' | 'protected' | undefined;
  readonly dllStorage: 'dllimport' | 'dllexport' | undefined;
  /** `generaldynamic` is written as plain `thread_local`. */
  readonly threadLocal: 'generaldynamic' | 'localdynamic' | 'initialexec' | 'localexec' | undefined;
  readonly unnamedAddress: 'unnamed_addr' | 'local_unnamed_addr' | undefined;
  readonly section: string | undefined;
  readonly partition: string | undefined;
  readonly comdat: Comdat | undefined;
  /** In bytes. */
  readonly alignment: number | undefined;
}

const REPLACEABLE: readonly Linkage[] = ['weak', 'linkonce', 'common', 'extern_weak'];

/** The members common to all globals. `P` is the properties that `update` can change. */
export abstract class GlobalBase<P extends GlobalProperties> extends ValueBase implements GlobalProperties {
  override readonly type: PointerType;
  readonly linkage: Linkage = 'external';
  readonly preemption: GlobalProperties['preemption'] = undefined;
  readonly visibility: GlobalProperties['visibility'] = undefined;
  readonly dllStorage: GlobalProperties['dllStorage'] = undefined;
  readonly threadLocal: GlobalProperties['threadLocal'] = undefined;
  readonly unnamedAddress: GlobalProperties['unnamedAddress'] = undefined;
  readonly section: string | undefined = undefined;
  readonly partition: string | undefined = undefined;
  readonly comdat: Comdat | undefined = undefined;
  readonly alignment: number | undefined = undefined;
  /** @internal */
  readonly _id: number;
  /** @internal */
  _name = '';
  /** @internal The number that it is printed as, if it has no name. */
  _slot = -1;
  /** @internal The byte offset of its text, or -1. */
  _position = -1;
  /** @internal */
  _erased = false;
  /** @internal */
  _attachments: Attachment | null = null;
  /** @internal Set until a variable's initializer is first needed. */
  _unread: UnreadInitializer | null = null;
  private builtOperands: (Constant | undefined)[] | null = null;
  private operandUses: (UseLink | null)[] | null = null;

  /** @internal */
  constructor(
    readonly module: Module,
    /** The type of what it points at. */
    readonly valueType: Type,
    addressSpace: number,
  ) {
    super();
    this.type = module.types.pointer(valueType, addressSpace);
    this._firstUse = null;
    this._asMetadata = null;
    this._id = module._nextValueId++;
  }

  /** Whether it is defined elsewhere. */
  abstract get isDeclaration(): boolean;

  /** The name without `@`, or '' if it is numbered. */
  get name(): string {
    return this._name;
  }

  /** Names it `name`, with `.N` appended if that is taken. */
  setName(name: string): void {
    this.module._requireWholeModule(`renames @${this._name}`);
    // Unread bodies name globals as the input did.
    this.module._loadBodies();
    this.module._rename(this.self, name);
  }

  get addressSpace(): number {
    return this.type.addressSpace;
  }

  /** Whether only this module can name it. */
  get hasLocalLinkage(): boolean {
    return this.linkage === 'internal' || this.linkage === 'private';
  }

  /** Whether linking may put another definition, that behaves differently, in its place. */
  get isInterposable(): boolean {
    return REPLACEABLE.includes(this.linkage);
  }

  get isErased(): boolean {
    return this._erased;
  }

  /** Changes properties, as in `update({ linkage: 'internal', alignment: 16 })`. */
  update(changes: Partial<P>): void {
    this._noteHeaderEdit();
    Object.assign(this, changes);
  }

  /** The first node attached as `!kind`. */
  getMetadata(kind: string): MetadataNode | undefined {
    return findAttachment(this._allAttachments(), kind);
  }

  /** Attaches `node` as the only `!kind`, or with undefined removes that kind. */
  setMetadata(kind: string, node: MetadataNode | undefined): void {
    this._noteHeaderEdit();
    this._attachments = withAttachment(this._allAttachments(), kind, node);
  }

  /** Attaches `node` after any other `!kind`: a global may have several `!type` or `!dbg`. */
  addMetadata(kind: string, node: MetadataNode): void {
    this._noteHeaderEdit();
    const pairs: [string, MetadataNode][] = [...this.allMetadata(), [kind, node]];
    this._attachments = pairs.reduceRight<Attachment | null>((next, pair) => new Attachment(...pair, next), null);
  }

  /** Moves it to just before `other`, which is of the same kind. This takes time in the number of such globals. */
  moveBefore(other: GlobalValue): void {
    this.module._requireWholeModule(`moves @${this._name}`);
    this.module._move(this.self, other);
  }

  allMetadata(): [kind: string, node: MetadataNode][] {
    return listAttachments(this._allAttachments());
  }

  /** Removes it from the module. Throws if anything but itself still uses it. */
  erase(): void {
    this.module._requireWholeModule(`erases @${this._name}`);
    const self = this.self;
    const isOwn = (user: Value): boolean =>
      user === self ||
      (user.kind === 'instruction' && user.function === self) ||
      (user.kind === 'expression' && user.users().every(isOwn)) ||
      (user.kind === 'aggregate' && user.users().every(isOwn));
    if (!this.users().every(isOwn)) throw new Error(`cannot erase @${this._name}: it still has uses`);
    this._dropReferences();
    this._asMetadata?._retarget(poison(this.type));
    this.module._remove(self);
    this._erased = true;
  }

  private get self(): GlobalValue {
    return this as unknown as GlobalValue;
  }

  /** @internal The initializer, the aliasee, or a function's personality, prefix and prologue. */
  get _operands(): readonly (Constant | undefined)[] | null {
    this._readInitializer();
    return this.builtOperands;
  }

  /** @internal */
  _readInitializer(): void {
    if (this._unread !== null) this._setOperand(0, this._unread.read());
  }

  /** @internal */
  _allAttachments(): Attachment | null {
    return this._attachments;
  }

  /** @internal */
  _dropReferences(): void {
    this._operands?.forEach((_, index) => this._setOperand(index, undefined));
  }

  /** @internal */
  _noteHeaderEdit(): void {
    this.module._noteEdit();
  }

  /** @internal Keeps use lists right, but counts no edit. */
  _setOperand(index: number, value: Constant | undefined): void {
    this._unread = null;
    const operands = (this.builtOperands ??= [undefined]);
    const old = operands[index];
    operands[index] = value;
    if (!this.module._tracksAllUses) return;
    const uses = (this.operandUses ??= []);
    if (old !== undefined) unlinkUse(old, uses[index]);
    uses[index] = value === undefined ? null : linkUse(value, this.self, index);
  }

  /** @internal */
  _linkOperands(): void {
    this.operandUses =
      this._operands?.map((operand, index) => (operand ? linkUse(operand, this.self, index) : null)) ?? null;
  }

  /** @internal */
  override get _keepsUses(): boolean {
    return this.module._tracksAllUses;
  }

  /** @internal */
  _replaceOperand(from: Value, to: Value): void {
    this._noteHeaderEdit();
    this._operands?.forEach((operand, index) => operand === from && this._setOperand(index, to as Constant));
  }

  /** @internal */
  _prepareUses(): void {
    this.module._trackAllUses(`the uses of @${this._name}`);
  }
}
