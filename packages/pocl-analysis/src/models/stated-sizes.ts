/** Reads the sizes that a kernel states in a string attribute. */
import type { GroupSize } from '@gpuir/ir-analysis';
import type { IrFunction } from '@gpuir/ir-core';

export function textOf(kernel: IrFunction, attribute: string): string | undefined {
  const found = kernel.attributes.fn.get(attribute);
  return found?.form === 'string' ? found.value : undefined;
}

/** `8,8` is 8 by 8 by 1. */
export function sizesIn(text: string | undefined): GroupSize | undefined {
  const [x, y = 1, z = 1] = text?.split(',').map(Number) ?? [];
  return [x, y, z].every((size) => Number.isInteger(size) && size > 0) ? [x, y, z] : undefined;
}
