/** A `DIExpression` as a list of operations, each with its arguments. */
import { debugConstant, debugOperationArgumentCount, type MetadataField, type MetadataNode } from '@gpuir/ir-core';
import { wordsOf } from './fields.js';

/** One operation of a `DIExpression`. */
export interface Operation {
  readonly name: string;
  readonly arguments: readonly MetadataField[];
}

export function operationsOf(expression: MetadataNode): Operation[] {
  const operations: Operation[] = [];
  const { fields } = expression;
  for (let i = 0; i < fields.length;) {
    const name = wordsOf(fields[i++])[0] ?? 'an operation without a name';
    // Before LLVM 5 these two had an argument, which is a number where an operation would be a keyword.
    const isOld =
      (name === 'DW_OP_plus' || name === 'DW_OP_minus') && i < fields.length && typeof fields[i] !== 'object';
    operations.push({ name, arguments: fields.slice(i, (i += isOld ? 1 : debugOperationArgumentCount(name))) });
  }
  return operations;
}

export function fieldsOfOperations(operations: readonly Operation[]): MetadataField[] {
  return operations.flatMap((operation) => [debugConstant(operation.name), ...operation.arguments]);
}

/** Whether the operation says which bits of the variable are meant. */
export function isFragment({ name }: Operation): boolean {
  return name === 'DW_OP_LLVM_fragment' || name === 'DW_OP_bit_piece';
}
