/** Reads a `DIExpression`. */
import type { MetadataField, MetadataNode } from '@gpuir/ir-core';

/** The symbolic constant in a field, or '' if it holds something else. */
export function keywordOf(field: MetadataField | undefined): string {
  return typeof field === 'object' && field?.kind === 'keywords' ? field.words[0] : '';
}

/** Its operations by name, with '' in the place of each argument. */
export function operationsOf(expression: MetadataNode): string[] {
  return expression.fields.map(keywordOf);
}

/** Which bits of the variable it speaks of, unless it speaks of all. LLVM 3.7 calls a fragment a bit piece. */
export function fragmentOf(expression: MetadataNode): { offset: number; size: number } | undefined {
  const [operation, offset, size] = expression.fields.slice(-3);
  if (!['DW_OP_LLVM_fragment', 'DW_OP_bit_piece'].includes(keywordOf(operation))) return undefined;
  return { offset: Number(offset), size: Number(size) };
}
