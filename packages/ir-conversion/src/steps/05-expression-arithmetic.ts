/** `DW_OP_plus` and `DW_OP_minus` work on the stack, as in DWARF. Before, each had a constant argument. */
import type { Operation } from '../debug-info/expressions.js';
import { rewriteExpressions } from '../debug-info/statements.js';
import type { ConversionStep } from '../step.js';

const isSum = ({ name }: Operation): boolean => name === 'DW_OP_plus' || name === 'DW_OP_minus';

export const expressionArithmetic: ConversionStep = {
  release: 5,
  down(conversion) {
    rewriteExpressions(conversion, (operations) => {
      if (!operations.some((each) => isSum(each) || each.name === 'DW_OP_plus_uconst')) return undefined;
      const old: Operation[] = [];
      for (const operation of operations) {
        if (operation.name === 'DW_OP_plus_uconst') old.push({ ...operation, name: 'DW_OP_plus' });
        else if (!isSum(operation) || operation.arguments.length > 0) old.push(operation);
        else if (old.at(-1)?.name === 'DW_OP_constu') old.push({ ...old.pop()!, name: operation.name });
        else return `${operation.name} of two values`;
      }
      return old;
    });
  },
  up(conversion) {
    const isOld = (operation: Operation): boolean => isSum(operation) && operation.arguments.length > 0;
    rewriteExpressions(conversion, (operations) => {
      if (!operations.some(isOld)) return undefined;
      return operations.flatMap((operation): Operation[] => {
        if (!isOld(operation)) return [operation];
        if (operation.name === 'DW_OP_plus') return [{ ...operation, name: 'DW_OP_plus_uconst' }];
        return [
          { ...operation, name: 'DW_OP_constu' },
          { name: 'DW_OP_minus', arguments: [] },
        ];
      });
    });
  },
};
