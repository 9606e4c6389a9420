/** Writes a symbol table: the names of a body's values and blocks, or before LLVM 5 those of the globals. */
import type { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import { BlockId } from '../../records/block-ids.js';
import type { AbbreviationsByCode } from './shared-abbreviations.js';

export interface NamedValue {
  readonly name: string;
  /** A `NameCode`. */
  readonly code: number;
  readonly number: number;
}

/** DXC sorts them by their bytes, which `isSorted` asks for. */
export function writeNames(
  stream: BitstreamWriter,
  names: NamedValue[],
  abbreviations: AbbreviationsByCode,
  isSorted: boolean,
): void {
  if (names.length === 0) return;
  if (isSorted) names.sort((a, b) => (a.name < b.name ? -1 : 1));
  stream.enter(BlockId.ValueNames, 4);
  for (const { name, code, number } of names) {
    stream.fields.add(number);
    stream.stringRecord(code, name, abbreviations[code]);
  }
  stream.leave();
}
