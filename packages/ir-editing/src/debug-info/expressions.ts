/** Reads and builds `DIExpression`s, and sizes the variables that they speak of. */
import type { MetadataField, MetadataNode, Module } from '@gpuir/ir-core';

/** One operation of an expression, such as `DW_OP_plus_uconst, 4`. */
export interface DebugOperation {
  readonly name: string;
  readonly arguments: readonly MetadataField[];
}

/** Some bits of a variable. */
export interface Fragment {
  readonly offset: number;
  readonly size: number;
}

/** LLVM 3.7 calls a fragment a bit piece. */
const FRAGMENT_OPERATIONS = ['DW_OP_LLVM_fragment', 'DW_OP_bit_piece'];

/** The symbolic constant in a field, or '' if it holds something else. */
export function keywordOf(field: MetadataField | undefined): string {
  return typeof field === 'object' && field?.kind === 'keywords' ? field.words[0] : '';
}

export function keyword(word: string): MetadataField {
  return { kind: 'keywords', words: [word] };
}

export function operation(name: string, ...args: MetadataField[]): DebugOperation {
  return { name, arguments: args };
}

/** The expression's operations, without the fragment that may end it. */
export function operationsOf(expression: MetadataNode): DebugOperation[] {
  const operations: { name: string; arguments: MetadataField[] }[] = [];
  for (const field of expression.fields) {
    const name = keywordOf(field);
    if (name.startsWith('DW_OP_') || operations.length === 0) operations.push({ name, arguments: [] });
    else operations.at(-1)!.arguments.push(field);
  }
  return fragmentOf(expression) === undefined ? operations : operations.slice(0, -1);
}

/** Which bits of the variable the expression speaks of, unless it speaks of all. */
export function fragmentOf(expression: MetadataNode): Fragment | undefined {
  const [name, offset, size] = expression.fields.slice(-3);
  return FRAGMENT_OPERATIONS.includes(keywordOf(name)) ? { offset: Number(offset), size: Number(size) } : undefined;
}

/** A new expression, with its fragment spelled as the dialect does. */
export function debugExpression(
  module: Module,
  operations: readonly DebugOperation[],
  fragment?: Fragment,
): MetadataNode {
  const fields = operations.flatMap((each) => [keyword(each.name), ...each.arguments]);
  const name = FRAGMENT_OPERATIONS[module.dialect.newest >= 4 ? 0 : 1];
  if (fragment !== undefined) fields.push(keyword(name), fragment.offset, fragment.size);
  return module.debugNode('DIExpression', fields);
}

/** The size of a `DILocalVariable` in bits, if its type tells. */
export function bitSizeOf(variable: MetadataNode): number | undefined {
  const seen = new Set<MetadataNode>();
  // A typedef or a qualifier has no size of its own.
  for (let type = variable.getNode('type'); type !== undefined && !seen.has(type); type = type.getNode('baseType')) {
    const size = type.getNumber('size');
    if (size) return size;
    if (type.name !== 'DIDerivedType' || /pointer|reference/.test(keywordOf(type.get('tag')))) break;
    seen.add(type);
  }
  return undefined;
}
