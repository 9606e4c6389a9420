/** `DW_OP_LLVM_fragment` took the place of `DW_OP_bit_piece`, and has to name a proper part of its variable. */
import type { MetadataNode } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import { fieldsOfOperations, isFragment, operationsOf } from '../debug-info/expressions.js';
import { rewriteExpressions, statementsOf } from '../debug-info/statements.js';
import type { ConversionStep } from '../step.js';

function rename(conversion: Conversion, from: string, to: string): void {
  rewriteExpressions(conversion, (operations) =>
    operations.at(-1)?.name === from ? operations.with(-1, { ...operations.at(-1)!, name: to }) : undefined,
  );
}

function bitSizeOf(variable: MetadataNode): number | undefined {
  const seen = new Set<MetadataNode>();
  for (let type = variable.getNode('type'); type !== undefined && !seen.has(type); type = type.getNode('baseType')) {
    const size = type.getNumber('size');
    if (size || type.name !== 'DIDerivedType') return size || undefined;
    seen.add(type);
  }
  return undefined;
}

export const fragments: ConversionStep = {
  release: 4,
  down: (conversion) => rename(conversion, 'DW_OP_LLVM_fragment', 'DW_OP_bit_piece'),
  up(conversion) {
    rename(conversion, 'DW_OP_bit_piece', 'DW_OP_LLVM_fragment');
    for (const statement of statementsOf(conversion)) {
      const operations = operationsOf(statement.expression);
      const [start, length] = operations.find(isFragment)?.arguments.map(Number) ?? [];
      const size = start === undefined ? undefined : bitSizeOf(statement.variable);
      if (size === undefined) continue;
      if (start + length > size) {
        conversion.dropDebugInfo('the location of bits that lie outside their variable', statement.at.function);
        statement.erase();
      } else if (length === size) {
        statement.change(
          statement.place,
          conversion.addNode('DIExpression', fieldsOfOperations(operations.slice(0, -1))),
        );
      }
    }
  },
};
