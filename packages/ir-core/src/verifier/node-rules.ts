/**
 * Checks the metadata nodes that a pass has made or changed, as a reader checks those of the input. A new node counts
 * only once something in the module leads to it.
 */
import { debugConstantValue, isDebugConstantOf } from '../metadata/debug-constants.js';
import { type DebugFieldInfo, debugNodeInfo } from '../metadata/debug-nodes.js';
import type { MetadataField, MetadataNode } from '../metadata/metadata.js';
import type { Module } from '../module/module.js';
import { reportNode } from '../releases/dated-constructs.js';
import { accepts } from '../releases/dialect.js';
import { FEATURES } from '../releases/features.js';
import { isConstant } from '../values/value.js';
import { checkConstant } from './constant-rules.js';
import { checkDialect } from './dialect-rules.js';
import type { Problem } from './faults.js';

/** The tags that each kind of type may have. */
// prettier-ignore
const TAGS: Readonly<Record<string, readonly string[] | undefined>> = {
  DIBasicType: ['base_type', 'unspecified_type', 'string_type'],
  DICompositeType: [
    'array_type', 'structure_type', 'union_type', 'enumeration_type', 'class_type', 'variant_part', 'variant',
    'namelist', 'subroutine_type',
  ],
  DIDerivedType: [
    'typedef', 'pointer_type', 'ptr_to_member_type', 'reference_type', 'rvalue_reference_type', 'const_type',
    'immutable_type', 'volatile_type', 'restrict_type', 'atomic_type', 'LLVM_ptrauth_type', 'member', 'variable',
    'inheritance', 'friend', 'set_type', 'template_alias',
  ],
};

/** Checks `root`, if it is new or changed, and all such nodes that it leads to. */
export function checkNewNodes(module: Module, root: MetadataNode): Problem {
  if (root._module !== module) return 'a metadata node belongs to another module';
  const unchecked = module._uncheckedNodes;
  if (unchecked.size === 0 || !unchecked.has(root)) return undefined;
  const found = new Set([root]);
  for (const node of found) {
    const problem = checkNode(node);
    if (problem !== undefined) return problem;
    for (const field of node._fields)
      if (isObject(field) && field.kind === 'node' && unchecked.has(field)) found.add(field);
  }
  for (const node of found) unchecked.delete(node);
  return undefined;
}

function isObject(field: MetadataField): field is Extract<MetadataField, object> {
  return typeof field === 'object' && field !== null;
}

function isMetadata(field: MetadataField): boolean {
  return field === null || (isObject(field) && field.kind !== 'keywords' && field.kind !== 'operands');
}

function checkNode(node: MetadataNode): Problem {
  const { name, _module: module } = node;
  for (const field of node._fields) {
    if (!isObject(field)) continue;
    if (field.kind === 'node' && field._module !== module) return 'a metadata node names one of another module';
    if (field.kind !== 'value' || (name === 'DIArgList' && !isConstant(field.value))) continue;
    if (!isConstant(field.value)) return 'a metadata node cannot name a local value';
    const problem = checkConstant(field.value, module, true);
    if (problem !== undefined) return problem;
  }
  if (name === '' || name === 'DIArgList') {
    return node._fields.every(isMetadata) ? undefined : 'a tuple holds only metadata and null';
  }
  return (
    checkDialect(module.dialect, node, reportNode) ??
    (name === 'DIExpression' ? checkExpression(node) : checkFields(node))
  );
}

function checkExpression({ fields }: MetadataNode): Problem {
  const fits = (field: MetadataField): boolean =>
    isObject(field)
      ? field.kind === 'keywords' &&
        field.words.every((word) => isDebugConstantOf('operation', word) || isDebugConstantOf('encoding', word))
      : isInteger(field) && field >= 0;
  return fields.every(fits) ? undefined : 'a DIExpression holds only operations and unsigned numbers';
}

function checkFields(node: MetadataNode): Problem {
  const hasComputedSizes = accepts(node._module.dialect, FEATURES.computedSizes);
  for (const [name, info] of debugNodeInfo(node.name)?.fields ?? []) {
    const field = node.get(name);
    if (field === undefined) {
      if (info.isRequired) return `${node.name} needs the field '${name}'`;
    } else if (
      !holds(info, field, (name !== 'size' && name !== 'offset') || hasComputedSizes) ||
      (field === null && info.isNeverNull)
    ) {
      return `the field '${name}' of a ${node.name} cannot hold that`;
    }
  }
  const tag = node.getNumber('tag');
  const isTag = (name: string): boolean => debugConstantValue({ kind: 'keywords', words: [`DW_TAG_${name}`] }) === tag;
  return tag === undefined || (TAGS[node.name]?.some(isTag) ?? true)
    ? undefined
    : `a ${node.name} cannot have that tag`;
}

function isInteger(field: MetadataField): field is number | bigint {
  return typeof field === 'bigint' || Number.isInteger(field);
}

function holds({ kind, family, range }: DebugFieldInfo, field: MetadataField, mayBeMetadata: boolean): boolean {
  if (isInteger(field))
    return (kind === 'number' || kind === 'bound' || kind === 'keyword') && range[0] <= field && field <= range[1];
  if (isMetadata(field)) return kind === 'metadata' || (kind === 'bound' && mayBeMetadata);
  if (!isObject(field)) return typeof field === kind;
  if (field.kind !== 'keywords') return kind === 'operands';
  return family !== undefined && field.words.every((word) => isDebugConstantOf(family, word) || /^\d+$/.test(word));
}
