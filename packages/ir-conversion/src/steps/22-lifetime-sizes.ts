/** A lifetime marker lost its size: it now marks the whole of an alloca, and nothing else. */
import { baseNameOf } from '@gpuir/ir-analysis';
import { constantInt, type InstructionOf, type IrFunction, isNullValue, type Value } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import { changeCalls } from '../intrinsics/calls.js';
import { intrinsicName } from '../intrinsics/names.js';
import { hasUnknownSize } from '../pointers/addresses.js';
import type { ConversionStep } from '../step.js';

const NAMES = /^lifetime\.(?:start|end)$/;

/** The alloca that the pointer is the start of. */
function allocaAt(pointer: Value): InstructionOf<'alloca'> | undefined {
  const seen = new Set<Value>();
  for (let value = pointer; value.kind === 'instruction' && !seen.has(value); value = value.operand(0)) {
    if (value.opcode === 'alloca') return value;
    const isStart = value.opcode === 'getelementptr' && value.indexOperands().every(isNullValue);
    if (!isStart && value.opcode !== 'bitcast' && value.opcode !== 'addrspacecast') return undefined;
    seen.add(value);
  }
  return undefined;
}

function sizeOf(alloca: InstructionOf<'alloca'> | undefined, { input }: Conversion): number {
  const isFixed = alloca !== undefined && alloca.count === undefined && !hasUnknownSize(alloca.allocatedType);
  return isFixed ? input.dataLayout.allocSizeOf(alloca.allocatedType) : -1;
}

export const lifetimeSizes: ConversionStep = {
  release: 22,
  down(conversion) {
    for (const fn of conversion.intrinsics(NAMES)) {
      if (fn.functionType.parameters.length !== 1) continue;
      changeCalls(conversion, fn, (call, _builder, name) => {
        const size = constantInt(call.type.types.i64, sizeOf(allocaAt(call.operand(0)), conversion));
        return { name, arguments: [size, 0] };
      });
    }
  },
  up(conversion) {
    const old = conversion.intrinsics(NAMES).filter((fn) => fn.functionType.parameters.length === 2);
    // To drop a start and keep its end would kill an object that is in use, so a function keeps all or none.
    const doubtful = new Set<IrFunction>();
    for (const call of old.flatMap((fn) => fn.users())) {
      if (call.kind !== 'instruction') continue;
      const [size, alloca] = [call.operand(0), allocaAt(call.operand(1))];
      const isWhole = size.kind === 'int' && (size.signed === -1n || size.signed >= sizeOf(alloca, conversion));
      if (alloca === undefined || !isWhole) doubtful.add(call.function);
    }
    for (const fn of old) {
      const base = baseNameOf(fn)!;
      changeCalls(conversion, fn, (call) => {
        const alloca = allocaAt(call.operand(1))!;
        if (!doubtful.has(call.function)) return { name: intrinsicName(base, [alloca.type]), arguments: [alloca] };
        conversion.dropHint('the lifetime markers of a function that marks more than whole allocas', call.function);
        return null;
      });
    }
  },
};
