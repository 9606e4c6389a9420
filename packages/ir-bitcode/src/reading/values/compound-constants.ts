/** Reads the records of constants that have operands: aggregates, expressions and addresses in other guises. */
import {
  type Constant,
  constantAggregate,
  isGlobal,
  isNullValue,
  memberCountOf,
  memberTypeOf,
  type Type,
} from '@gpuir/ir-core';
import {
  blockAddressOfType,
  compareResultType,
  constantExpression,
  constantWrapper,
  elementPointerType,
  type ExpressionParts,
  Form,
  type InRange,
  type OpcodeInfo,
  OPCODES,
  operandListOf,
  vectorResultType,
} from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';
import type { ModuleContext } from '../module/module-context.js';
import { readRange } from './numbers.js';
import {
  compareOpcode,
  decodeFlags,
  nextBinaryOpcode,
  nextCastOpcode,
  nextUnaryOpcode,
  predicateOf,
} from '../../records/operation-codes.js';

/** How to make a constant once its operands exist. */
export interface Recipe {
  readonly operands: readonly number[];
  make(operands: Constant[]): Constant;
}

export const BLOCK_ADDRESS = 21;

const Code = {
  Aggregate: 7,
  Binary: 10,
  Cast: 11,
  PlainElementPointer: 12,
  Select: 13,
  ExtractElement: 14,
  InsertElement: 15,
  Shuffle: 16,
  Compare: 17,
  ResizingShuffle: 19,
  InBoundsElementPointer: 20,
  ElementPointerWithIndex: 24,
  Unary: 25,
  LocalEquivalent: 27,
  NoControlFlowIntegrity: 29,
  ElementPointerWithRange: 31,
  ElementPointer: 32,
  SignedPointer: 33,
  SignedPointerWithSymbol: 34,
} as const;

export function readRecipe(context: ModuleContext, code: number, type: Type): Recipe {
  const { record } = context;
  const expression = (info: OpcodeInfo, operands: number[], parts?: Partial<ExpressionParts>): Recipe =>
    expressionRecipe(record, type, operands, { _info: info, _flags: 0, _secondType: null, _detail: null, ...parts });
  switch (code) {
    case Code.Aggregate:
      return { operands: nextIds(record, record.length), make: (members) => makeAggregate(record, type, members) };
    case Code.Unary:
      return expression(nextUnaryOpcode(record), nextIds(record, 1));
    case Code.Binary: {
      const info = nextBinaryOpcode(record, type);
      return expression(info, nextIds(record, 2), { _flags: decodeFlags(record, info, record.optional()) });
    }
    case Code.Cast:
      return expression(nextCastOpcode(record), [nextTypedId(record)]);
    case Code.Select:
      return expression(OPCODES.select, nextIds(record, 3));
    case Code.ExtractElement:
      return expression(OPCODES.extractelement, [nextTypedId(record), nextTypedId(record)]);
    case Code.InsertElement:
      return expression(OPCODES.insertelement, [...nextIds(record, 2), nextTypedId(record)]);
    case Code.Shuffle:
      return expression(OPCODES.shufflevector, nextIds(record, 3));
    case Code.ResizingShuffle:
      return expression(OPCODES.shufflevector, [nextTypedId(record), ...nextIds(record, 2)]);
    case Code.Compare: {
      const operands = [nextTypedId(record), record.next()];
      const predicate = record.next();
      return expression(compareOpcode(predicate), operands, { _detail: predicateOf(record, predicate) });
    }
    case Code.PlainElementPointer:
    case Code.InBoundsElementPointer:
    case Code.ElementPointerWithIndex:
    case Code.ElementPointerWithRange:
    case Code.ElementPointer: {
      const parts = readElementPointerParts(context, code);
      const operands = [nextTypedId(record)];
      while (record.remaining > 0) operands.push(nextTypedId(record));
      return expression(OPCODES.getelementptr, operands, parts);
    }
    case BLOCK_ADDRESS: {
      const operands = [nextTypedId(record)];
      const index = record.next();
      return { operands, make: ([fn]) => makeBlockAddress(context, type, fn, index) };
    }
    case Code.LocalEquivalent:
    case Code.NoControlFlowIntegrity: {
      const kind = code === Code.LocalEquivalent ? 'dso_local_equivalent' : 'no_cfi';
      return { operands: [nextTypedId(record)], make: ([global]) => makeWrapper(record, kind, global) };
    }
    case Code.SignedPointer:
    case Code.SignedPointerWithSymbol:
      return { operands: nextIds(record, code === Code.SignedPointer ? 4 : 5), make: makeSignedPointer };
    default:
      throw record.unknown(`constant record ${code}`);
  }
}

function nextIds(record: BitRecord, count: number): number[] {
  const ids: number[] = [];
  while (ids.length < count) ids.push(record.next());
  return ids;
}

/** The type before it is there for readers that make placeholders. */
function nextTypedId(record: BitRecord): number {
  record.next();
  return record.next();
}

function readElementPointerParts(context: ModuleContext, code: number): Partial<ExpressionParts> {
  const { record } = context;
  const hasFlags = code !== Code.PlainElementPointer && code !== Code.InBoundsElementPointer;
  const _secondType = hasFlags || record.length % 2 === 1 ? context.nextType() : context.pointee(record.at(0));
  let flags = hasFlags ? record.next() : Number(code === Code.InBoundsElementPointer);
  let _detail: InRange | null = null;
  if (code === Code.ElementPointerWithRange) _detail = readRange(record, record.next());
  if (code === Code.ElementPointerWithIndex) {
    // Bitcode counts the indices, and we count the operands.
    _detail = { index: (flags >>> 1) + 1 };
    flags &= 1;
  }
  return { _secondType, _detail, _flags: decodeFlags(record, OPCODES.getelementptr, flags) };
}

/** The text has no place for the type of most expressions, so it must be the one that the operands imply. */
function expressionRecipe(record: BitRecord, type: Type, ids: number[], parts: ExpressionParts): Recipe {
  const make = (operands: Constant[]): Constant => {
    const implied = impliedType(parts, operands) ?? type;
    if (typeof implied === 'string') throw record.error(implied);
    if (implied !== type) throw record.error(`this ${parts._info!.name} has type ${implied}, not ${type}`);
    return constantExpression(type, operands, parts);
  };
  return { operands: ids, make };
}

function impliedType({ _info: info, _secondType }: ExpressionParts, operands: Constant[]): Type | string | undefined {
  switch (info!.form) {
    case Form.Cast:
      return undefined;
    case Form.Compare:
      return compareResultType(operands[0].type);
    case Form.GetElementPointer:
      return elementPointerType(_secondType!, operandListOf(operands));
    case Form.Vector:
      return vectorResultType(info!.name, operandListOf(operands));
    default:
      return operands.at(-1)!.type;
  }
}

function makeAggregate(record: BitRecord, type: Type, members: Constant[]): Constant {
  const fits =
    members.length > 0 && members.length === memberCountOf(type) && !(type.kind === 'vector' && type.scalable);
  if (!fits || members.some((member, i) => member.type !== memberTypeOf(type, i))) {
    throw record.error(`these ${members.length} constants are not the members of ${type}`);
  }
  return constantAggregate(type, members);
}

function makeBlockAddress(context: ModuleContext, type: Type, fn: Constant, index: number): Constant {
  if (fn.kind !== 'function' || type.kind !== 'pointer') throw context.record.error('this blockaddress is not valid');
  return blockAddressOfType(type, context.addressedBlocks.get(fn, index));
}

function makeWrapper(record: BitRecord, kind: 'dso_local_equivalent' | 'no_cfi', global: Constant): Constant {
  if (!isGlobal(global)) throw record.error(`${kind} needs a global`);
  return constantWrapper(kind, [global]);
}

/** The text leaves out the zeros that follow the pointer and the key. */
function makeSignedPointer(operands: Constant[]): Constant {
  while (operands.length > 2 && isNullValue(operands.at(-1)!)) operands.pop();
  return constantWrapper('ptrauth', operands);
}
