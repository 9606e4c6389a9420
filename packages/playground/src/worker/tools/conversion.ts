/** Converts the result of the passes to another dialect. */
import { convertModule } from '@gpuir/ir-conversion';
import { inputLocationOf, type Module } from '@gpuir/ir-core';
import type { Remark } from '../../protocol.js';
import { registry } from '../registry.js';

/** The remarks say what was dropped. Throws an `IrError` for what the dialect cannot express. */
export function converted(input: Module, dialect: string): { module: Module; remarks: Remark[] } {
  const remarks: Remark[] = [];
  const module = convertModule(input, dialect, {
    registry,
    remark: ({ message, count, at }) =>
      remarks.push({
        kind: 'dropped',
        message: count > 1 ? `${message} (${count} times)` : message,
        line: at && inputLocationOf(at)?.line,
      }),
  });
  return { module, remarks };
}
