/** Writes back the use-list orders that were read. They have no meaning, and are true only of an unedited module. */
import type { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import { BlockId } from '../../records/block-ids.js';
import type { UseListRecord } from '../../records/original-encoding.js';

export function writeUseLists(stream: BitstreamWriter, records: readonly UseListRecord[] | undefined): void {
  if (records === undefined) return;
  stream.enter(BlockId.UseLists, 3);
  for (const { code, fields } of records) {
    stream.fields.addAll(fields);
    stream.record(code);
  }
  stream.leave();
}
