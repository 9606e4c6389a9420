/** Writes a whole file for one release: drafts each body, and then writes the blocks in their order. */
import type { IrFunction, Module } from '@gpuir/ir-core';
import { blob, literal } from '../../bitstream/abbreviation.js';
import { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import { BlockId } from '../../records/block-ids.js';
import { IdentificationCode, ModuleCode, NameCode, STRING_CODE } from '../../records/record-codes.js';
import { BodyDrafter, type DraftedBody } from '../functions/body-drafter.js';
import { writeFunction } from '../functions/function-block.js';
import { writeMetadataKinds, writeModuleMetadata } from '../metadata/metadata-block.js';
import type { StringList } from '../string-list.js';
import { Target } from '../target.js';
import { ConstantWriter } from '../values/constant-block.js';
import { GlobalRecords } from './global-records.js';
import { ModuleTables } from './module-tables.js';
import { writeNames } from './name-block.js';
import { writeSharedAbbreviations } from './shared-abbreviations.js';
import { writeTypes } from './type-block.js';
import { writeUseLists } from './use-list-block.js';

export class ModuleWriter {
  private readonly stream = new BitstreamWriter();
  private readonly tables: ModuleTables;
  private readonly drafter: BodyDrafter;
  private readonly bodies = new Map<IrFunction, DraftedBody>();

  constructor(
    private readonly module: Module,
    private readonly release: number,
  ) {
    this.tables = new ModuleTables(new Target(module, release));
    this.drafter = new BodyDrafter(this.tables);
  }

  addBody(fn: IrFunction): void {
    this.bodies.set(fn, this.drafter.draftBody(fn));
  }

  finish(): Uint8Array {
    const { stream, release } = this;
    for (const fn of this.module.definitions()) if (!this.bodies.has(fn)) this.addBody(fn);
    this.tables.assignNumbers();
    const globals = new GlobalRecords(stream, this.tables);
    if (release >= 3.8) this.writeIdentification();
    this.writeModule(globals);
    if (release >= 5) {
      stream.enter(BlockId.StringTable, 3);
      stream.blobRecord(stream.abbreviate(literal(STRING_CODE), blob), globals.strings);
      stream.leave();
    }
    return stream.bytes();
  }

  /** Readers tell the dialect from this, so it names the release, and then who really wrote the file. */
  private writeIdentification(): void {
    const { stream, release } = this;
    stream.enter(BlockId.Identification, 3);
    stream.stringRecord(IdentificationCode.Producer, `LLVM${release.toFixed(1)}.0-gpuir`);
    stream.fields.add(0);
    stream.record(IdentificationCode.Epoch);
    stream.leave();
  }

  private writeModule(globals: GlobalRecords): void {
    const { stream, tables, module, release } = this;
    const { isOldest } = tables.target;
    stream.enter(BlockId.Module, 3);
    stream.fields.add(release >= 5 ? 2 : 1);
    stream.record(ModuleCode.Version);
    const abbreviations = writeSharedAbbreviations(stream, release, tables.types.width);
    // Attributes came first until they could name a type.
    if (release < 9) tables.attributes.write(stream);
    writeTypes(stream, tables.types);
    if (release >= 9) tables.attributes.write(stream);
    globals.writeComdats();
    this.writeDescription();
    globals.writeGlobals();
    const constants = new ConstantWriter(stream, tables, abbreviations.constants);
    constants.writeModuleConstants();
    if (!isOldest) writeMetadataKinds(stream, tables);
    writeModuleMetadata(stream, tables);
    if (isOldest) writeMetadataKinds(stream, tables);
    if (tables.bundleTags.size > 0) this.writeStrings(BlockId.BundleTags, tables.bundleTags);
    if (release >= 5) this.writeStrings(BlockId.SyncScopes, tables.syncScopes);
    if (release < 5) {
      const names = tables.globals.flatMap(({ name }, number) => (name ? { name, code: NameCode.Value, number } : []));
      writeNames(stream, names, abbreviations.names, true);
    }
    writeUseLists(stream, tables.unedited?.useLists.get(module));
    const output = { stream, tables, abbreviations, constants };
    for (const fn of module.definitions()) writeFunction(output, this.bodies.get(fn)!);
    stream.leave();
  }

  private writeDescription(): void {
    const { stream, module } = this;
    const records = [
      [ModuleCode.Triple, module.triple],
      [ModuleCode.DataLayout, module.dataLayout.text],
      [ModuleCode.Assembly, module._assembly.map((line) => `${line}\n`).join('')],
      // The name has no meaning, so it is left out where a release has no record for it.
      [ModuleCode.SourceFileName, this.release >= 3.9 ? module.sourceFileName : undefined],
    ] as const;
    for (const [code, text] of records) if (text) stream.stringRecord(code, text);
  }

  private writeStrings(blockId: number, list: StringList): void {
    this.stream.enter(blockId, 2);
    for (const text of list.all()) this.stream.stringRecord(STRING_CODE, text);
    this.stream.leave();
  }
}
