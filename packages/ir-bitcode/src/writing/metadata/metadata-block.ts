/** Writes the module's block of metadata, and the names of the kinds of attachment. */
import { byteStringOf } from '@gpuir/ir-core/internal';
import { type Abbreviation, array, blob, fixed, literal, vbr } from '../../bitstream/abbreviation.js';
import { BitBuffer } from '../../bitstream/bit-buffer.js';
import type { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import { BlockId } from '../../records/block-ids.js';
import { MetadataCode } from '../../records/record-codes.js';
import { hasAttachmentsOutsideBody, type ModuleTables } from '../module/module-tables.js';

export function writeMetadataKinds(stream: BitstreamWriter, { metadataKinds, target }: ModuleTables): void {
  if (metadataKinds.size === 0) return;
  stream.enter(target.isOldest ? BlockId.Metadata : BlockId.MetadataKinds, 3);
  metadataKinds.all().forEach((kind, number) => {
    stream.fields.add(number);
    stream.stringRecord(MetadataCode.Kind, kind);
  });
  stream.leave();
}

export function writeModuleMetadata(stream: BitstreamWriter, tables: ModuleTables): void {
  const { metadata, module, draft } = tables;
  const { items, order, positions } = metadata;
  if (order.length === 0 && module._namedMetadata.size === 0) return;
  stream.enter(BlockId.Metadata, 3);
  const strings = order.map((key) => items[key]).filter((item) => typeof item === 'string');
  const hasStringBlob = tables.target.release >= 3.9;
  if (hasStringBlob && strings.length > 0) writeStringBlob(stream, strings);
  const abbreviations = defineAbbreviations(stream, tables, !hasStringBlob && strings.length > 0);
  const numbers = tables.numbers();
  for (const key of order) {
    const item = items[key];
    if (typeof item !== 'string') {
      const code = draft.codeAndMarksAt(positions.get(key));
      draft.resolve(positions.get(key), numbers, 0, stream.fields);
      stream.record(code, abbreviations.get(code));
    } else if (!hasStringBlob) {
      stream.stringRecord(MetadataCode.String, item, abbreviations.get(MetadataCode.String));
    }
  }
  for (const [name, nodes] of module._namedMetadata) {
    stream.stringRecord(MetadataCode.Name, name, abbreviations.get(MetadataCode.Name));
    for (const node of nodes) stream.fields.add(metadata.numbers[metadata.keyOf(node)]);
    stream.record(MetadataCode.NamedNodes);
  }
  for (const global of tables.globals.filter(hasAttachmentsOutsideBody)) {
    stream.fields.add(tables.values.of(global));
    for (const [kind, node] of global.allMetadata()) {
      stream.fields.add(tables.metadataKinds.indexOf(kind)).add(metadata.numbers[metadata.keyOf(node)]);
    }
    stream.record(MetadataCode.GlobalAttachments);
  }
  stream.leave();
}

/** As in DXC, each is defined only if some record has a use for it. The block has room for four. */
function defineAbbreviations(
  stream: BitstreamWriter,
  tables: ModuleTables,
  hasStrings: boolean,
): Map<number, Abbreviation[]> {
  const hasLocations = tables.metadata.items.some(
    (item) => typeof item !== 'string' && item.kind === 'node' && item._name === 'DILocation',
  );
  const rows = [
    [hasStrings, MetadataCode.String, [array, fixed(8)]],
    [hasLocations, MetadataCode.Location, [fixed(1), vbr(6), vbr(8), vbr(6), vbr(6)]],
    [tables.module._namedMetadata.size > 0, MetadataCode.Name, [array, fixed(8)]],
  ] as const;
  return new Map(
    rows
      .filter(([isUsed]) => isUsed)
      .map(([, code, operands]) => [code, [stream.abbreviate(literal(code), ...operands)]]),
  );
}

/** The blob has the lengths as a bitstream of its own, and then the characters. */
function writeStringBlob(stream: BitstreamWriter, strings: readonly string[]): void {
  const lengths = new BitBuffer();
  for (const { length } of strings) lengths.vbr(length, 6);
  const header = byteStringOf(lengths.bytes());
  const abbreviation = stream.abbreviate(literal(MetadataCode.Strings), vbr(6), vbr(6), blob);
  stream.fields.add(strings.length).add(header.length);
  stream.blobRecord(abbreviation, [header].concat(strings));
}
