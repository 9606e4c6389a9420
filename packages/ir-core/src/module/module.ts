import { AttributeGroup, AttributeSet } from '../attributes/attribute-set.js';
import type { Constant, ConstantNode } from '../constants/constant.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { SourceFile } from '../diagnostics/source-file.js';
import { type FunctionProperties, IrFunction } from '../globals/function.js';
import { type Comdat, COMDAT_SELECTIONS, type GlobalProperties, type GlobalValue } from '../globals/global-value.js';
import { GlobalAlias, GlobalVariable, type VariableProperties } from '../globals/global-variable.js';
import { debugNodeInfo } from '../metadata/debug-nodes.js';
import { INLINE_NODE, type Metadata, type MetadataField, MetadataNode, ValueAsMetadata } from '../metadata/metadata.js';
import { spellAttribute } from '../printer/attribute-spelling.js';
import { layoutInEffect } from '../types/data-layout-in-effect.js';
import { type DataLayout, sharedDataLayout } from '../types/data-layout.js';
import { TypeTable } from '../types/type-table.js';
import type { FunctionType, Type } from '../types/type.js';
import { requireByteString } from '../values/byte-strings.js';
import { type Dialect, dialects } from '../releases/dialect.js';
import { HashTable } from './hash-table.js';
import { Numbering } from './numbering.js';
import type { UseListOrder } from './reader-hooks.js';
import { dropUnreferenced } from './unreferenced.js';

/** What a new module starts with. */
export interface ModuleOptions {
  /** Names it in diagnostics and in the `; ModuleID` comment. */
  readonly name?: string;
  /** By default, that of the latest LLVM. */
  readonly dialect?: Dialect;
  readonly triple?: string;
  readonly dataLayout?: string;
}

/** One translation unit: its globals, functions and metadata, and the dialect that it is written in. */
export class Module {
  readonly name: string;
  readonly dialect: Dialect;
  readonly types: TypeTable;
  /** @internal */
  _editCount = 0;
  /** @internal Counts edits outside function bodies. */
  _headerEditCount = 0;
  /** @internal */
  _nextValueId = 0;
  /** @internal The text that it was read from, if any. */
  _source: SourceFile | undefined = undefined;
  /** @internal */
  readonly _warnings: Diagnostic[] = [];
  /** @internal */
  _sourceFileName: string | undefined = undefined;
  /** @internal */
  _triple: string;
  /** @internal */
  _dataLayout: DataLayout;
  /** @internal The lines of `module asm`. */
  _assembly: string[] = [];
  /** @internal The properties, such as `target_cpu`, of each run of those lines, by the index of its first. */
  readonly _assemblyHeads = new Map<number, readonly (readonly [name: string, value: string])[]>();
  /** @internal */
  readonly _comdats = new Map<string, Comdat>();
  /** @internal */
  readonly _variables = new Set<GlobalVariable>();
  /** @internal Aliases and ifuncs. */
  readonly _aliases = new Set<GlobalAlias>();
  /** @internal */
  readonly _functions = new Set<IrFunction>();
  /** @internal */
  readonly _namedMetadata = new Map<string, readonly MetadataNode[]>();
  /** @internal */
  readonly _numbering = new Numbering();
  /** @internal */
  readonly _compoundConstants = new HashTable<ConstantNode>(3);
  /** @internal Printed only while `_editCount` is what it was when they were read. */
  _useListOrders: { readonly orders: readonly UseListOrder[]; readonly editCount: number } | null = null;
  /** @internal The `^0 = ...` entries, which no pass reads. */
  readonly _summaries: string[] = [];
  /** @internal A reader sets this if one body may refer to another, so that none may be released. */
  _keepsBodies = false;
  /** @internal */
  _takesBlockAddresses = false;
  /** @internal Called once all bodies have been printed, before the rest is. A reader may order `types._structs`. */
  _beforePrintingHeader: (() => void) | null = null;
  /** @internal Builds the fields of a node that a reader has only checked. */
  _readFields: ((node: MetadataNode) => void) | null = null;
  /** @internal The function that a function pass is running on. Nothing else's body may be touched. */
  _activeFunction: IrFunction | null = null;
  /** @internal The `_slot` of every unnamed global is right. */
  _globalsNumbered = true;
  /** @internal Whether globals, and the constants that name them, keep use lists yet. */
  _tracksAllUses = false;
  /** @internal The nodes that a pass has made or changed, and the verifier has not seen since. */
  readonly _uncheckedNodes = new Set<MetadataNode>();
  /** @internal Those of them that were in use already, and so are checked wherever they are. */
  readonly _changedNodes = new Set<MetadataNode>();
  /** @internal */
  _allowsAnyConstruct = false;
  /** Something has changed how a line that names it is spelled: a global's name or number, or the data layout. */
  private isRespelled = false;
  private symbolTable: Map<string, GlobalValue> | null = null;
  private readonly groupedSets = new Map<string, AttributeSet>();
  private lastSuffix = 0;

  constructor(options: ModuleOptions = {}) {
    this.name = options.name ?? '';
    this.dialect = options.dialect ?? dialects.llvm22;
    this._triple = options.triple ?? '';
    this._dataLayout = sharedDataLayout(options.dataLayout ?? '');
    this.types = new TypeTable(this);
  }

  /** Goes up with every edit of the module or of any function in it. */
  get editCount(): number {
    return this._editCount;
  }

  /** What the reader warned of so far. Reading a body may add more. */
  get warnings(): readonly Diagnostic[] {
    return this._warnings;
  }

  /** Whether a body that has been read so far holds a `blockaddress`, or once did. */
  get takesBlockAddresses(): boolean {
    return this._takesBlockAddresses;
  }

  get sourceFileName(): string | undefined {
    return this._sourceFileName;
  }

  setSourceFileName(name: string | undefined): void {
    this._noteEdit();
    this._sourceFileName = name;
  }

  /** The lines of `module asm`. */
  get assembly(): readonly string[] {
    return this._assembly;
  }

  setAssembly(lines: readonly string[]): void {
    this._noteEdit();
    for (const first of this._assemblyHeads.keys())
      if (lines[first] !== this._assembly[first]) this._assemblyHeads.delete(first);
    this._assembly = [...lines];
  }

  /** '' if there is none. */
  get triple(): string {
    return this._triple;
  }

  setTriple(triple: string): void {
    this._noteEdit();
    this._triple = triple;
  }

  get dataLayout(): DataLayout {
    return layoutInEffect(this._dataLayout, this._triple, this.dialect);
  }

  setDataLayout(text: string): void {
    this._requireWholeModule('changes the data layout');
    this._dataLayout = sharedDataLayout(text);
    this.isRespelled = true;
    this._noteEdit();
  }

  /** Definitions and declarations. Like each list here it is a copy, so edit freely while looping. */
  functions(): IrFunction[] {
    return [...this._functions];
  }

  /** The functions that have a body. */
  definitions(): IrFunction[] {
    return this.functions().filter((fn) => !fn.isDeclaration);
  }

  variables(): GlobalVariable[] {
    return [...this._variables];
  }

  /** Aliases and ifuncs. */
  aliases(): GlobalAlias[] {
    return [...this._aliases];
  }

  getGlobal(name: string): GlobalValue | undefined {
    return this.symbols.get(name);
  }

  getFunction(name: string): IrFunction | undefined {
    const global = this.symbols.get(name);
    return global?.kind === 'function' ? global : undefined;
  }

  getVariable(name: string): GlobalVariable | undefined {
    const global = this.symbols.get(name);
    return global?.kind === 'variable' ? global : undefined;
  }

  /** Appends a variable. If `name` is taken, `.N` is appended to it. */
  addVariable(
    name: string,
    valueType: Type,
    options: Partial<VariableProperties> & { readonly initializer?: Constant; readonly addressSpace?: number } = {},
  ): GlobalVariable {
    const { initializer, addressSpace = 0, ...properties } = options;
    const variable = new GlobalVariable(this, valueType, addressSpace);
    variable.setInitializer(initializer);
    return this.add(Object.assign(variable, properties), name);
  }

  /** Appends a declaration; adding a block makes it a definition. If `name` is taken, `.N` is appended to it. */
  addFunction(
    name: string,
    type: FunctionType,
    options: Partial<FunctionProperties> & { readonly addressSpace?: number } = {},
  ): IrFunction {
    const { addressSpace = this._dataLayout.programAddressSpace, ...properties } = options;
    return this.add(Object.assign(new IrFunction(this, type, addressSpace), properties), name);
  }

  /** The function of that name, declared first if there is none. Throws if the name has another type. */
  declareFunction(name: string, type: FunctionType, properties: Partial<FunctionProperties> = {}): IrFunction {
    const known = this.symbols.get(name);
    if (known === undefined) return this.addFunction(name, type, properties);
    if (known.kind === 'function' && known.functionType === type) return known;
    throw new Error(`@${name} is already declared as ${known.valueType}, not ${type}`);
  }

  /** Appends an alias of `target`. If `name` is taken, `.N` is appended to it. */
  addAlias(name: string, valueType: Type, target: Constant, properties: Partial<GlobalProperties> = {}): GlobalAlias {
    if (target.type.kind !== 'pointer') throw new Error(`an alias needs a pointer, not ${target.type}`);
    const alias = new GlobalAlias('alias', this, valueType, target.type.addressSpace);
    alias.setTarget(target);
    return this.add(Object.assign(alias, properties), name);
  }

  /** Appends an ifunc, in the address space of its resolver. If `name` is taken, `.N` is appended to it. */
  addIfunc(name: string, valueType: Type, resolver: Constant, properties: Partial<GlobalProperties> = {}): GlobalAlias {
    if (resolver.type.kind !== 'pointer') throw new Error(`an ifunc needs a pointer, not ${resolver.type}`);
    const ifunc = new GlobalAlias('ifunc', this, valueType, resolver.type.addressSpace);
    ifunc.setTarget(resolver);
    return this.add(Object.assign(ifunc, properties), name);
  }

  comdats(): Comdat[] {
    return [...this._comdats.values()];
  }

  getComdat(name: string): Comdat | undefined {
    return this._comdats.get(name);
  }

  /** The comdat of that name, made first if there is none. Either way it has this selection afterwards. */
  setComdat(name: string, selection: string): Comdat {
    if (!COMDAT_SELECTIONS.includes(selection))
      throw new Error(`a comdat's selection is one of ${COMDAT_SELECTIONS.join(', ')}`);
    this._noteEdit();
    const comdat = Object.assign(this._comdats.get(name) ?? { name }, { selection });
    this._comdats.set(name, comdat);
    return comdat;
  }

  /** The same attributes, as a set that is printed as `#N`, as LLVM does with those of a function or a call. */
  attributeGroup(set: AttributeSet): AttributeSet {
    const items = set.all();
    if (items.length === 0) return AttributeSet.empty;
    const key = items.map((item) => spellAttribute(item, this)).join(' ');
    let grouped = this.groupedSets.get(key);
    if (grouped === undefined) {
      this.groupedSets.set(key, (grouped = AttributeSet._from([Object.assign(new AttributeGroup(), { items })])));
    }
    return grouped;
  }

  /**
   * Forgets the metadata nodes, attribute groups, identified structs and comdats that nothing names any more, which
   * are otherwise still printed. If any node goes, those that remain are numbered afresh.
   */
  dropUnreferenced(): void {
    this._requireWholeModule('drops what is unreferenced');
    dropUnreferenced(this);
    this.groupedSets.clear();
  }

  /** The operands of `!name`; none if there is no such list. */
  getNamedMetadata(name: string): readonly MetadataNode[] {
    return this._namedMetadata.get(name) ?? [];
  }

  /** Sets `!name`, or with undefined removes it. */
  setNamedMetadata(name: string, nodes: readonly MetadataNode[] | undefined): void {
    this._noteEdit();
    if (nodes === undefined) this._namedMetadata.delete(name);
    else this._namedMetadata.set(name, [...nodes]);
  }

  namedMetadataNames(): string[] {
    return [...this._namedMetadata.keys()];
  }

  /** Makes `!{...}`. A string stands for `!"string"` and a constant for itself. */
  metadataTuple(operands: readonly (Metadata | Constant | string | null)[], distinct = false): MetadataNode {
    const fields = operands.map((operand): Metadata | null => {
      if (typeof operand === 'string') return { kind: 'string', value: operand };
      return operand !== null && 'type' in operand ? ValueAsMetadata.of(operand) : operand;
    });
    const node = new MetadataNode(this, '', distinct, null, fields);
    this._uncheckedNodes.add(node);
    return node;
  }

  /** Makes a node such as `debugNode('DILocation', { line: 3, scope })`. A `DIExpression` takes an array. */
  debugNode(
    name: string,
    fields: Readonly<Record<string, MetadataField>> | readonly MetadataField[],
    distinct = false,
  ): MetadataNode {
    const positional = debugNodeInfo(name)?.fields === null;
    const node = new MetadataNode(this, name, distinct, positional ? null : Object.keys(fields), Object.values(fields));
    // Before LLVM 6 an expression is numbered like any other node.
    if (positional && !distinct && this.dialect.newest >= 6) node._id = INLINE_NODE;
    this._uncheckedNodes.add(node);
    return node;
  }

  /** Runs `edit` while the builder makes even what the dialect lacks, as a conversion needs between its steps. */
  allowAnyConstruct(edit: () => void): void {
    const before = this._allowsAnyConstruct;
    this._allowsAnyConstruct = true;
    try {
      edit();
    } finally {
      this._allowsAnyConstruct = before;
    }
  }

  /** Built on first need: the readers have tables of their own. */
  private get symbols(): Map<string, GlobalValue> {
    if (this.symbolTable !== null) return this.symbolTable;
    const table = new Map<string, GlobalValue>();
    for (const globals of [this._variables, this._aliases, this._functions]) {
      for (const global of globals) if (global._name !== '') table.set(global._name, global);
    }
    return (this.symbolTable = table);
  }

  private add<T extends GlobalValue>(global: T, name: string): T {
    // An unnamed global would renumber those in bodies that are already printed.
    if (name === '') this._requireWholeModule('adds a global without a name');
    this._rename(global, name);
    this._register(global);
    return global;
  }

  /** @internal For readers: appends a global under its `_name`, which must be free. */
  _register(global: GlobalValue): void {
    if (global._name === '') this._globalsNumbered = false;
    else this.symbolTable?.set(global._name, global);
    if (global.kind === 'function') this._functions.add(global);
    else if (global.kind === 'variable') this._variables.add(global);
    else this._aliases.add(global);
  }

  /** @internal */
  _remove(global: GlobalValue): void {
    this._noteEdit();
    if (global._name === '') this._globalsNumbered = false;
    this.isRespelled ||= global._name === '';
    this.symbols.delete(global._name);
    if (global.kind === 'function') this._functions.delete(global);
    else if (global.kind === 'variable') this._variables.delete(global);
    else this._aliases.delete(global);
  }

  /** @internal */
  _move(global: GlobalValue, before: GlobalValue): void {
    const { kind } = global;
    const list: Set<GlobalValue> =
      kind === 'function' ? this._functions : kind === 'variable' ? this._variables : this._aliases;
    if (!list.has(before)) throw new Error(`@${global._name} can only be moved before another ${kind} of its module`);
    if (global === before) return;
    this._noteEdit();
    this._globalsNumbered = false;
    this.isRespelled = true;
    const order = [...list].filter((each) => each !== global);
    order.splice(order.indexOf(before), 0, global);
    list.clear();
    for (const each of order) list.add(each);
  }

  /** @internal */
  _rename(global: GlobalValue, wanted: string): void {
    requireByteString(wanted);
    this._noteEdit();
    if (global._slot >= 0 || wanted === '') this._globalsNumbered = false;
    this.isRespelled ||= global._position >= 0 || (global.kind === 'function' && global._implicit) || wanted === '';
    this.symbols.delete(global._name);
    let name = wanted;
    while (this.symbols.has(name)) name = `${wanted}.${++this.lastSuffix}`;
    global._name = name;
    global._slot = -1;
    if (name !== '') this.symbols.set(name, global);
  }

  /** @internal The text that it was read from, while its unedited lines still say what the printer would. */
  get _sourceToCopy(): Uint8Array | undefined {
    return this.isRespelled ? undefined : this._source?.bytes;
  }

  /** @internal Call for any change outside function bodies. */
  _noteEdit(): void {
    this._editCount++;
    this._headerEditCount++;
  }

  /** @internal */
  _loadBodies(): void {
    for (const fn of this._functions) fn._load();
  }

  /** @internal */
  _trackAllUses(what: string): void {
    this._requireWholeModule(`reads ${what}`);
    if (this._tracksAllUses) return;
    // If a body cannot be read, this throws before anything has changed.
    this._loadBodies();
    for (const variable of this._variables) variable._readInitializer();
    this._tracksAllUses = true;
    for (const constant of this._compoundConstants.items) constant._linkOperands();
    for (const global of [...this._variables, ...this._aliases, ...this._functions]) global._linkOperands();
    for (const fn of this._functions) fn._trackGlobalUses();
  }

  /** @internal */
  _requireWholeModule(action: string): void {
    if (this._activeFunction === null) return;
    throw new Error(`a function pass sees only its own function, but this one ${action}: write a module pass`);
  }
}
