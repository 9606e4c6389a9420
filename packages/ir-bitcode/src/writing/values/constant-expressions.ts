/** Fills in the record of a constant expression. */
import { type Constant, type ConstantExpression, type PointerType, scalarTypeOf } from '@gpuir/ir-core';
import { Form, type InRange } from '@gpuir/ir-core/internal';
import type { Fields } from '../../bitstream/fields.js';
import { encodeFlags, operationCode, predicateCode } from '../../records/operation-codes.js';
import { ConstantCode } from '../../records/record-codes.js';
import type { ModuleTables } from '../module/module-tables.js';
import { Unwritable } from '../unwritable.js';
import { addRange } from './numbers.js';

/** Returns the code. */
export function encodeExpression(fields: Fields, expression: ConstantExpression, tables: ModuleTables): number {
  const { types, values, target } = tables;
  const { _info: info } = expression;
  const operands = expression.operands();
  const [first, second, third] = operands;
  const flags = encodeFlags(info, expression._flags, target.release);
  const bare = (operand: Constant): number => values.of(operand);
  const typed = (operand: Constant): number[] => [types.of(operand.type), values.of(operand)];
  const record = (code: number, numbers: readonly number[]): number => {
    fields.addAll(numbers);
    return code;
  };
  switch (info.form) {
    case Form.Cast:
      return record(ConstantCode.Cast, [operationCode(info), ...typed(first)]);
    case Form.Unary:
      return record(ConstantCode.Unary, [operationCode(info), bare(first)]);
    case Form.Binary:
      return record(ConstantCode.Binary, [operationCode(info), ...operands.map(bare), ...(flags ? [flags] : [])]);
    case Form.Select:
      return record(ConstantCode.Select, operands.map(bare));
    case Form.Compare:
      return record(ConstantCode.Compare, [...typed(first), bare(second), predicateCode(info, expression.predicate!)]);
    case Form.GetElementPointer:
      fields.add(types.of(expression._secondType!));
      return record(addElementPointerFlags(fields, expression, flags, tables), operands.flatMap(typed));
    case Form.Vector:
      if (info.name === 'extractelement') return record(ConstantCode.ExtractElement, operands.flatMap(typed));
      if (info.name === 'insertelement')
        return record(ConstantCode.InsertElement, [bare(first), bare(second), ...typed(third)]);
      if (first.type === expression.type) return record(ConstantCode.Shuffle, operands.map(bare));
      return record(ConstantCode.ResizingShuffle, [...typed(first), bare(second), bare(third)]);
    default:
      throw new Unwritable(`no release has a record for the constant expression ${info.name}`);
  }
}

/** Returns the code, which before LLVM 19 may say all that the flags would. */
function addElementPointerFlags(
  fields: Fields,
  expression: ConstantExpression,
  flags: number,
  tables: ModuleTables,
): number {
  const range = expression._detail as InRange | null;
  if (range === null) {
    if (tables.target.release < 19)
      return flags ? ConstantCode.InBoundsElementPointer : ConstantCode.PlainElementPointer;
    fields.add(flags);
    return ConstantCode.ElementPointer;
  }
  if ('index' in range) {
    // Bitcode counts the indices, and we count the operands.
    fields.add(((range.index - 1) << 1) | flags);
    return ConstantCode.ElementPointerWithIndex;
  }
  const bits = tables.module.dataLayout.indexBits((scalarTypeOf(expression.type) as PointerType).addressSpace);
  addRange(fields.add(flags).add(bits), range, bits);
  return ConstantCode.ElementPointerWithRange;
}
