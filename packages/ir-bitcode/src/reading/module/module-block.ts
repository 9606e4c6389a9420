/** Reads a module's block: everything but the bodies of functions, of which it only notes the places. */
import { dialectName, dialectOfRelease, DataLayout, type Dialect, isGlobal, Module } from '@gpuir/ir-core';
import { FEATURES, statedDialect } from '@gpuir/ir-core/internal';
import { type Bitstream, type Block, END_BLOCK, SUB_BLOCK } from '../../bitstream/bitstream.js';
import { BlockId } from '../../records/block-ids.js';
import { ModuleCode, NameCode } from '../../records/record-codes.js';
import { FunctionReader } from '../functions/function-reader.js';
import { readMetadata } from '../metadata/metadata-block.js';
import { numberHeader } from '../metadata/numbering-order.js';
import type { BitcodeOptions } from '../read-bitcode.js';
import { releaseOf } from '../../records/releases.js';
import { readConstants, takesBlockAddress } from '../values/constant-block.js';
import { type AttributeGroups, readAttributeGroups, readAttributeLists } from './attribute-blocks.js';
import { GlobalRecords } from './global-records.js';
import { ModuleContext } from './module-context.js';
import { StructOrder } from './struct-order.js';
import { readUseLists } from './use-list-block.js';
import { readTypes, surveyTypes } from './type-block.js';

/** What the top level of a file holds. */
export interface BitcodeFile {
  readonly stream: Bitstream;
  readonly producer: string | undefined;
  readonly moduleBlock: Block;
  readonly strings: string | undefined;
}

const DEBUG_INTRINSICS = ['value', 'declare', 'assign', 'label'];

export function readModule(file: BitcodeFile, options: BitcodeOptions): Module {
  const typeBlock = findTypeBlock(file);
  const survey = surveyTypes(file.stream, typeBlock);
  const stated = statedDialect(options.from, options.name);
  const named = releaseOf(file.producer);
  if (stated !== undefined && named !== undefined && stated.oldest !== named) {
    throw file.stream.record.error(`this is bitcode of LLVM ${named}, not of ${dialectName(stated)}`);
  }
  const release = named ?? stated?.oldest ?? (survey.opaquePointers ? 17 : 14);
  const opaquePointers = options.opaquePointers === true || (survey.opaquePointers ?? release >= 15);
  const read = (unnamed: readonly number[]): ModuleBlock => {
    const dialect = dialectOf(
      release,
      stated?.family ?? familyOf(file),
      named === undefined && !stated,
      opaquePointers,
    );
    const module = new Module({ name: options.name, dialect });
    const { start, end } = file.moduleBlock;
    const context = new ModuleContext(module, file.stream, release, 4 * (end - start));
    const names = new Map<number, string | number>(survey.structNames);
    unnamed.forEach((id, number) => names.set(id, number));
    if (typeBlock !== undefined) readTypes(context, typeBlock, names);
    return new ModuleBlock(context, file).read();
  };
  const unnamed = [...survey.structNames.keys()].filter((id) => survey.structNames.get(id) === '');
  const first = read(unnamed);
  if (unnamed.length < 2) return first.context.module;
  // Unnamed structs are numbered in order of use, which only the bodies tell, and a type's text never changes.
  first.context.module._loadBodies();
  const inOrder = first.structOrder.sorted().filter((type) => typeof type.name === 'number');
  return read(inOrder.map((type) => unnamed[type.name as number])).context.module;
}

/** A producer with version numbers of its own may be a fork of any release that has its style of pointers. */
function dialectOf(release: number, family: Dialect['family'], isGuess: boolean, opaquePointers: boolean): Dialect {
  const own = dialectOfRelease(release, family);
  const dialect = { ...own, opaquePointers, aliasValueTypes: own.aliasValueTypes || opaquePointers };
  const { opaquePointers: opaque, typedPointers: typed } = FEATURES;
  if (isGuess)
    return { ...dialect, oldest: opaquePointers ? opaque.since : 3.8, newest: (opaquePointers ? opaque : typed).until };
  return opaquePointers && release < opaque.since && family === 'llvm' ? { ...dialect, newest: opaque.until } : dialect;
}

/** DXC does not name itself, and nor does the LLVM that it is a fork of: the triple tells them apart. */
function familyOf({ stream, moduleBlock, producer }: BitcodeFile): Dialect['family'] {
  if (producer !== undefined) return 'llvm';
  stream.enter(moduleBlock);
  for (let code; (code = stream.next()) !== END_BLOCK;) {
    if (code !== ModuleCode.Triple) continue;
    const triple = stream.record.nextString();
    stream.leave();
    return triple.startsWith('dxil') ? 'dxil' : 'llvm';
  }
  return 'llvm';
}

/** Types settle the dialect, and attributes may name them, so they are read first wherever they are. */
function findTypeBlock({ stream, moduleBlock }: BitcodeFile): Block | undefined {
  stream.enter(moduleBlock);
  for (let code; (code = stream.next()) !== END_BLOCK;) {
    if (code !== SUB_BLOCK || stream.block.id !== BlockId.Types) continue;
    stream.leave();
    return stream.block;
  }
  return undefined;
}

class ModuleBlock {
  readonly structOrder: StructOrder;
  private readonly globals: GlobalRecords;
  private readonly attributeGroups: AttributeGroups = new Map();
  private readonly bodies: Block[] = [];
  private version = 0;

  constructor(
    readonly context: ModuleContext,
    private readonly file: BitcodeFile,
  ) {
    this.globals = new GlobalRecords(context);
    this.structOrder = new StructOrder(context);
  }

  read(): this {
    const { stream, record, module } = this.context;
    stream.enter(this.file.moduleBlock);
    for (let code; (code = stream.next()) !== END_BLOCK;) {
      const mentions = this.context.structMentions;
      if (code === SUB_BLOCK) this.readBlock(stream.block);
      else this.readRecord(code);
      if (code === SUB_BLOCK && this.context.structMentions > mentions) this.structOrder.sharesStructs = true;
    }
    if (this.version === 0) throw record.error('the module has no version');
    const { definitions } = this.globals;
    if (definitions.length !== this.bodies.length) {
      throw record.error(`the module defines ${definitions.length} functions but has ${this.bodies.length} bodies`);
    }
    this.context.values.requireAllDefined();
    this.globals.finish();
    // LLVM 19 and 20 could be asked to write debug intrinsics still.
    if (this.context.release < 21 && DEBUG_INTRINSICS.some((name) => module.getFunction(`llvm.dbg.${name}`))) {
      Object.assign(module.dialect, { debugRecords: false } satisfies Partial<Dialect>);
    }
    numberHeader(module, this.context.release);
    module._beforePrintingHeader = () => void (module.types._structs = this.structOrder.sorted());
    this.attachBodies();
    this.context.original.editCount = module.editCount;
    return this;
  }

  private attachBodies(): void {
    const { stream, module, addressedBlocks } = this.context;
    const reader = new FunctionReader(this.context, this.bodies, this.structOrder);
    this.globals.definitions.forEach((fn, index) => {
      fn._reader = reader;
      fn._bodyOffset = index;
    });
    if (!module._takesBlockAddresses && !this.bodies.some((body) => takesBlockAddress(stream, body))) return;
    module._keepsBodies = true;
    module._loadBodies();
    addressedBlocks.finish();
  }

  private readBlock(block: Block): void {
    const { context } = this;
    switch (block.id) {
      case BlockId.Function:
        return void this.bodies.push(block);
      case BlockId.AttributeGroups:
        return readAttributeGroups(context, block, this.attributeGroups);
      case BlockId.AttributeLists:
        return readAttributeLists(context, block, this.attributeGroups);
      case BlockId.Constants:
        return readConstants(context, block, context.module);
      case BlockId.UseLists:
        return readUseLists(context, block, context.module);
      case BlockId.Metadata:
      case BlockId.MetadataKinds:
        return readMetadata(context, block, false);
      case BlockId.BundleTags:
        return void (context.bundleTags = this.readStrings(block));
      case BlockId.SyncScopes:
        return void (context.syncScopes = this.readStrings(block));
      case BlockId.ValueNames:
        if (this.globals.strings === undefined) this.readNames(block);
    }
  }

  private readRecord(code: number): void {
    const { globals } = this;
    const { record, module } = this.context;
    switch (code) {
      case ModuleCode.Version:
        return this.readVersion();
      case ModuleCode.Triple:
        return void (module._triple = record.nextString());
      case ModuleCode.DataLayout:
        return this.readDataLayout();
      case ModuleCode.Assembly:
        for (const line of record.nextString().replace(/\n$/, '').split('\n')) module._assembly.push(line);
        return;
      case ModuleCode.SourceFileName:
        return void (module._sourceFileName = record.nextString() || undefined);
      case ModuleCode.Section:
        return void globals.sections.push(record.nextString());
      case ModuleCode.Collector:
        return void globals.collectors.push(record.nextString());
      case ModuleCode.Comdat:
        return globals.readComdat();
      case ModuleCode.Variable:
        return globals.readVariable();
      case ModuleCode.Function:
        return globals.readFunction();
      case ModuleCode.Alias:
      case ModuleCode.PointerAlias:
        return globals.readAlias('alias', code === ModuleCode.Alias);
      case ModuleCode.IndirectFunction:
        return globals.readAlias('ifunc', true);
      case ModuleCode.Library:
      case ModuleCode.NamesOffset:
      case ModuleCode.MetadataCount:
      case ModuleCode.Hash:
      case ModuleCode.GlobalHashes:
        return;
      default:
        throw record.unknown(`module record ${code}`);
    }
  }

  /** Version 1 made operands relative, and 2 moved names to the string table. */
  private readVersion(): void {
    const { record } = this.context;
    this.version = record.next();
    if (this.version !== 1 && this.version !== 2) throw record.unknown(`module version ${this.version}`);
    if (this.version === 1) return;
    if (this.file.strings === undefined) throw record.error("the module's string table is missing: is it truncated?");
    this.globals.strings = this.file.strings;
  }

  private readDataLayout(): void {
    const { record, module } = this.context;
    try {
      module._dataLayout = new DataLayout(record.nextString());
    } catch (error) {
      throw error instanceof SyntaxError ? record.error(error.message) : error;
    }
  }

  private readStrings(block: Block): string[] {
    const { stream, record } = this.context;
    const strings: string[] = [];
    stream.enter(block);
    while (stream.nextRecord() !== END_BLOCK) strings.push(record.nextString());
    return strings;
  }

  private readNames(block: Block): void {
    const { stream, record, values } = this.context;
    stream.enter(block);
    for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
      if (code !== NameCode.Value && code !== NameCode.Function) throw record.unknown(`symbol record ${code}`);
      const value = values.defined(record.next());
      if (!isGlobal(value)) throw record.error('a constant cannot have a name');
      if (code === NameCode.Function) record.next();
      value._name = record.nextString();
    }
  }
}
