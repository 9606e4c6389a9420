/** `llvm.dbg.value` lost its offset, and a global's expression may no longer be left out. */
import { constantInt, isNullValue } from '@gpuir/ir-core';
import { changeCalls } from '../intrinsics/calls.js';
import type { ConversionStep } from '../step.js';

export const debugValueOffset: ConversionStep = {
  release: 6,
  down(conversion) {
    const zero = constantInt(conversion.module.types.i64, 0);
    for (const fn of conversion.intrinsics('dbg.value')) {
      if (fn.functionType.parameters.length === 3)
        changeCalls(conversion, fn, (_call, _builder, name) => ({ name, arguments: [0, zero, 1, 2] }));
    }
    conversion.replaceCalls('dbg.addr', (call) => {
      conversion.dropDebugInfo('a call of llvm.dbg.addr', call.function);
      return null;
    });
  },
  up(conversion) {
    for (const fn of conversion.intrinsics('dbg.value')) {
      if (fn.functionType.parameters.length !== 4) continue;
      changeCalls(conversion, fn, (call, _builder, name) => {
        if (isNullValue(call.operand(1))) return { name, arguments: [0, 2, 3] };
        conversion.dropDebugInfo('a call of llvm.dbg.value with an offset', call.function);
        return null;
      });
    }
    for (const node of conversion.nodes('DIGlobalVariableExpression')) {
      if (node.getNode('expr') === undefined) node.set('expr', conversion.addNode('DIExpression', []));
    }
  },
};
