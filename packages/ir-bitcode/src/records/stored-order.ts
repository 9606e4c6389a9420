/** The order in which LLVM holds the parts of types and of debug-info nodes. It numbers what they name in that order. */
import type { Type } from '@gpuir/ir-core';

export function partsOf(type: Type): readonly Type[] {
  if (type.kind === 'struct') return type.fields;
  if (type.kind === 'function') return [type.returnType, ...type.parameters];
  if (type.kind === 'target') return type.parameters;
  if (type.kind === 'pointer') return type.pointee === undefined ? [] : [type.pointee];
  return type.kind === 'array' || type.kind === 'vector' ? [type.element] : [];
}

const FILE_FIRST = ['file', 'scope'];
const TYPE = [...FILE_FIRST, 'size', 'offset'];

const STORED_FIRST: Readonly<Record<string, readonly string[] | undefined>> = {
  DIBasicType: TYPE,
  DICompositeType: TYPE,
  DIDerivedType: TYPE,
  DIGlobalVariable: ['scope', 'name', 'file', 'type'],
  DILexicalBlock: FILE_FIRST,
  DILexicalBlockFile: FILE_FIRST,
  DIModule: FILE_FIRST,
  DINamespace: FILE_FIRST,
  DIStringType: TYPE,
  DISubprogram: [...FILE_FIRST, 'type', 'unit', 'declaration', 'variables', 'retainedNodes'],
  DISubrangeType: TYPE,
};

/** The fields that a release holds before the rest, where its order is neither that of the text nor of the record. */
export function fieldsStoredFirst(node: string, release: number): readonly string[] | undefined {
  return release < 5 && node === 'DISubprogram' ? FILE_FIRST : STORED_FIRST[node];
}
