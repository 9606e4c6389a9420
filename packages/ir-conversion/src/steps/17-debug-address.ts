/** `llvm.dbg.addr` went. It said what `llvm.dbg.value` says with a dereference. */
import { type MetadataNode, MetadataOperand } from '@gpuir/ir-core';
import { fieldsOfOperations, isFragment, operationsOf } from '../debug-info/expressions.js';
import { changeCalls } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const debugAddress: ConversionStep = {
  release: 17,
  up(conversion) {
    for (const fn of conversion.intrinsics('dbg.addr')) {
      changeCalls(conversion, fn, (call) => {
        const operations = operationsOf((call.operand(2) as MetadataOperand).metadata as MetadataNode);
        const end = operations.some(isFragment) ? -1 : operations.length;
        const fields = fieldsOfOperations(operations.toSpliced(end, 0, { name: 'DW_OP_deref', arguments: [] }));
        const expression = new MetadataOperand(conversion.module, conversion.addNode('DIExpression', fields));
        return { name: 'llvm.dbg.value', arguments: [0, 1, expression] };
      });
    }
  },
};
