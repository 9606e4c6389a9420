/** Writes the block-info block: the abbreviations for blocks that every body has again. */
import { type Abbreviation, array, char6, fixed, literal, type Operand, vbr } from '../../bitstream/abbreviation.js';
import type { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import { BlockId } from '../../records/block-ids.js';
import { ConstantCode, FunctionCode, NameCode } from '../../records/record-codes.js';

/** By the code of a record: those to try, in order. */
export type AbbreviationsByCode = readonly (readonly Abbreviation[] | undefined)[];

export interface SharedAbbreviations {
  readonly names: AbbreviationsByCode;
  readonly constants: AbbreviationsByCode;
  readonly instructions: AbbreviationsByCode;
}

type Row = readonly [code: number, ...operands: Operand[]];

/** For LLVM 3.7 these are DXC's, in its order. A function's block has room for twelve. */
export function writeSharedAbbreviations(
  stream: BitstreamWriter,
  release: number,
  typeWidth: number,
): SharedAbbreviations {
  const share = (blockId: number, rows: readonly Row[]): (Abbreviation[] | undefined)[] => {
    const byCode: Abbreviation[][] = [];
    for (const [code, ...operands] of rows)
      (byCode[code] ??= []).push(stream.share(blockId, literal(code), ...operands));
    return Array.from(byCode);
  };
  const [type, value] = [fixed(typeWidth), vbr(6)];
  stream.enterBlockInfo();
  const anyName = stream.share(BlockId.ValueNames, fixed(3), vbr(8), array, fixed(8));
  const names = share(BlockId.ValueNames, [
    [NameCode.Value, vbr(8), array, fixed(7)],
    [NameCode.Value, vbr(8), array, char6],
    [NameCode.Block, vbr(8), array, char6],
  ]).map((list = []) => [...list.reverse(), anyName]);
  const constants = share(BlockId.Constants, [
    [ConstantCode.SetType, type],
    [ConstantCode.Integer, vbr(8)],
    [ConstantCode.Cast, fixed(4), type, vbr(8)],
    [ConstantCode.Null],
  ]);
  // DXC defines this one, and never uses it.
  if (release < 3.8) constants[ConstantCode.Null] = undefined;
  const later: readonly Row[] = [
    [FunctionCode.Store, value, value, vbr(4), fixed(1)],
    [FunctionCode.Compare, value, value, fixed(6)],
    [FunctionCode.Call, value, fixed(18), array, value],
    [FunctionCode.Location, vbr(8), vbr(8), vbr(8), value],
  ];
  const instructions = share(BlockId.Function, [
    [FunctionCode.Load, value, type, vbr(4), fixed(1)],
    [FunctionCode.Binary, value, value, fixed(4)],
    [FunctionCode.Binary, value, value, fixed(4), fixed(release < 6 ? 7 : 8)],
    [FunctionCode.Cast, value, type, fixed(4)],
    [FunctionCode.Return],
    [FunctionCode.Return, value],
    [FunctionCode.Unreachable],
    [FunctionCode.ElementPointer, fixed(release < 19 ? 1 : 3), type, array, value],
    ...(release < 3.8 ? [] : later),
  ]);
  stream.leave();
  return { names, constants, instructions };
}
