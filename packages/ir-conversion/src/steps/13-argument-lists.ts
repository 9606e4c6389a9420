/** A variable's location may be computed from a list of values, a `DIArgList`. */
import { fieldsOfOperations, operationsOf } from '../debug-info/expressions.js';
import { forgetLocation, statementsOf } from '../debug-info/statements.js';
import type { ConversionStep } from '../step.js';

export const argumentLists: ConversionStep = {
  release: 13,
  down(conversion) {
    if (conversion.nodes('DIArgList').length === 0) return;
    for (const statement of statementsOf(conversion)) {
      const { place } = statement;
      if (place.kind !== 'node' || place.name !== 'DIArgList') continue;
      const [first, ...rest] = operationsOf(statement.expression);
      const value = first?.name === 'DW_OP_LLVM_arg' ? place.operands.at(Number(first.arguments[0])) : undefined;
      if (!value || rest.some(({ name }) => name === 'DW_OP_LLVM_arg'))
        forgetLocation(conversion, statement, 'a DIArgList');
      else statement.change(value, conversion.addNode('DIExpression', fieldsOfOperations(rest)));
    }
  },
};
