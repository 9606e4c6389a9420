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
import { ConstantCode } from '../../records/record-codes.js';

/** How to make a constant once its operands exist. */
export interface Recipe {
  readonly operands: readonly number[];
  make(operands: Constant[]): Constant;
}

export function readRecipe(context: ModuleContext, code: number, type: Type): Recipe {
  const { record } = context;
  const expression = (info: OpcodeInfo, operands: number[], parts?: Partial<ExpressionParts>): Recipe =>
    expressionRecipe(record, type, operands, { _info: info, _flags: 0, _secondType: null, _detail: null, ...parts });
  switch (code) {
    case ConstantCode.Aggregate:
      return { operands: nextIds(record, record.length), make: (members) => makeAggregate(record, type, members) };
    case ConstantCode.Unary:
      return expression(nextUnaryOpcode(record), nextIds(record, 1));
    case ConstantCode.Binary: {
      const info = nextBinaryOpcode(record, type);
      return expression(info, nextIds(record, 2), { _flags: decodeFlags(record, info, record.optional()) });
    }
    case ConstantCode.Cast:
      return expression(nextCastOpcode(record), [nextTypedId(record)]);
    case ConstantCode.Select:
      return expression(OPCODES.select, nextIds(record, 3));
    case ConstantCode.ExtractElement:
      return expression(OPCODES.extractelement, [nextTypedId(record), nextTypedId(record)]);
    case ConstantCode.InsertElement:
      return expression(OPCODES.insertelement, [...nextIds(record, 2), nextTypedId(record)]);
    case ConstantCode.Shuffle:
      return expression(OPCODES.shufflevector, nextIds(record, 3));
    case ConstantCode.ResizingShuffle:
      return expression(OPCODES.shufflevector, [nextTypedId(record), ...nextIds(record, 2)]);
    case ConstantCode.Compare: {
      const operands = [nextTypedId(record), record.next()];
      const predicate = record.next();
      return expression(compareOpcode(predicate), operands, { _detail: predicateOf(record, predicate) });
    }
    case ConstantCode.PlainElementPointer:
    case ConstantCode.InBoundsElementPointer:
    case ConstantCode.ElementPointerWithIndex:
    case ConstantCode.ElementPointerWithRange:
    case ConstantCode.ElementPointer: {
      const parts = readElementPointerParts(context, code);
      const operands = [nextTypedId(record)];
      while (record.remaining > 0) operands.push(nextTypedId(record));
      return expression(OPCODES.getelementptr, operands, parts);
    }
    case ConstantCode.BlockAddress: {
      const operands = [nextTypedId(record)];
      const index = record.next();
      return { operands, make: ([fn]) => makeBlockAddress(context, type, fn, index) };
    }
    case ConstantCode.LocalEquivalent:
    case ConstantCode.NoControlFlowIntegrity: {
      const kind = code === ConstantCode.LocalEquivalent ? 'dso_local_equivalent' : 'no_cfi';
      return { operands: [nextTypedId(record)], make: ([global]) => makeWrapper(record, kind, global) };
    }
    case ConstantCode.SignedPointer:
    case ConstantCode.SignedPointerWithSymbol:
      return { operands: nextIds(record, code === ConstantCode.SignedPointer ? 4 : 5), make: makeSignedPointer };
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
  const hasFlags = code !== ConstantCode.PlainElementPointer && code !== ConstantCode.InBoundsElementPointer;
  const _secondType = hasFlags || record.length % 2 === 1 ? context.nextType() : context.pointee(record.at(0));
  let flags = hasFlags ? record.next() : Number(code === ConstantCode.InBoundsElementPointer);
  let _detail: InRange | null = null;
  if (code === ConstantCode.ElementPointerWithRange) _detail = readRange(record, record.next());
  if (code === ConstantCode.ElementPointerWithIndex) {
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
