/** Writes a function's block from its draft, once the module's tables have their numbers. */
import type { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import { BlockId } from '../../records/block-ids.js';
import { FunctionCode, NameCode } from '../../records/record-codes.js';
import { CODE_MASK, type Draft, Mark, type Numbers } from '../draft.js';
import type { ModuleTables } from '../module/module-tables.js';
import { writeNames } from '../module/name-block.js';
import type { AbbreviationsByCode, SharedAbbreviations } from '../module/shared-abbreviations.js';
import { writeUseLists } from '../module/use-list-block.js';
import type { ConstantWriter } from '../values/constant-block.js';
import type { DraftedBody } from './body-drafter.js';

export interface FunctionOutput {
  readonly stream: BitstreamWriter;
  readonly tables: ModuleTables;
  readonly abbreviations: SharedAbbreviations;
  readonly constants: ConstantWriter;
}

export function writeFunction({ stream, tables, abbreviations, constants }: FunctionOutput, body: DraftedBody): void {
  const { values, draft, unedited } = tables;
  const { fn } = body;
  stream.enter(BlockId.Function, 4);
  stream.fields.add(body.blockCount);
  stream.record(FunctionCode.DeclareBlocks);

  const firstArgument = values.list.length;
  const firstConstant = values.skip(fn._arguments.length);
  for (const constant of body.constants) values.add(constant);
  values.sortFrom(firstConstant, unedited?.constants.get(fn));
  constants.writeBodyConstants(firstConstant);

  const firstInstruction = values.list.length;
  const numbers = tables.numbers(firstArgument, firstInstruction);
  const writeBlock = (id: number, start: number, end: number): void => {
    if (start === end) return;
    stream.enter(id, 3);
    writeRecords(stream, draft, numbers, start, end, []);
    stream.leave();
  };
  writeBlock(BlockId.Metadata, body.metadata, body.attachments);
  writeRecords(stream, draft, numbers, body.instructions, body.metadata, abbreviations.instructions);
  const names = body.names.map(({ name, code, number }) => {
    const base = code === NameCode.Block ? 0 : number < 0 ? firstConstant : firstInstruction;
    return { name, code, number: base + number };
  });
  writeNames(stream, names, abbreviations.names, tables.target.isOldest);
  writeBlock(BlockId.Attachments, body.attachments, body.end);
  writeUseLists(stream, unedited?.useLists.get(fn));
  values.truncate(firstArgument);
  stream.leave();
}

function writeRecords(
  stream: BitstreamWriter,
  draft: Draft,
  numbers: Numbers,
  start: number,
  end: number,
  abbreviations: AbbreviationsByCode,
): void {
  for (let position = start, base = numbers.firstInstruction; position < end;) {
    const marked = draft.codeAndMarksAt(position);
    const code = marked & CODE_MASK;
    position = draft.resolve(position, numbers, base, stream.fields);
    stream.record(code, marked & Mark.Unabbreviated || code >= abbreviations.length ? undefined : abbreviations[code]);
    if (marked & Mark.HasResult) base++;
  }
}
