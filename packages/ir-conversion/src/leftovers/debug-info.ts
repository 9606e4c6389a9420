/** Takes out of debug info the nodes, fields, constants and operations that a release lacks. */
import { debugConstant, type MetadataNode, type Release, releasesOf, supports } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';
import type { Operation } from '../debug-info/expressions.js';
import { setWords, wordsOf } from '../debug-info/fields.js';
import { rewriteExpressions } from '../debug-info/statements.js';

/** The first release whose verifier takes each of DWARF's operations. LLVM's own are in ir-core's table. */
// prettier-ignore
const OPERATIONS: Readonly<Record<string, Release | undefined>> = {
  minus: 3.8, constu: 4, stack_value: 4, swap: 5, xderef: 5, mul: 6, div: 7, mod: 7, or: 7, and: 7, xor: 7, shl: 7,
  shr: 7, shra: 7, lit: 8, not: 8, dup: 8, deref_size: 9, reg: 10, breg: 10, regx: 10, bregx: 10,
  push_object_address: 11, consts: 12, over: 12, eq: 17, ne: 17, gt: 17, ge: 17, lt: 17, le: 17, rot: 22, neg: 22, abs: 22,
};

/** The constants that have had two names. */
const SYNONYMS = [
  ['DIFlagFixedEnum', 'DIFlagEnumClass'],
  ['DW_CC_LLVM_OpenCLKernel', 'DW_CC_LLVM_DeviceKernel'],
];

/** The nearest language that every release has, for those of the later families. */
const LANGUAGES: readonly (readonly [later: RegExp, nearest: string])[] = [
  [/^DW_LANG_C\d+$/, 'DW_LANG_C11'],
  [/^DW_LANG_Fortran/, 'DW_LANG_Fortran08'],
  [/^DW_LANG_Ada/, 'DW_LANG_Ada95'],
  [/^DW_LANG_/, 'DW_LANG_C_plus_plus_14'],
];

/** The tags of qualifiers and aliases that came late. A type with one becomes a `typedef`. */
const LATE_TAGS: Readonly<Record<string, Release | undefined>> = {
  DW_TAG_atomic_type: 4,
  DW_TAG_set_type: 13,
  DW_TAG_immutable_type: 14,
  DW_TAG_template_alias: 19,
  DW_TAG_LLVM_ptrauth_type: 19,
};

function hasConstant({ module }: Conversion, word: string): boolean {
  return supports(module.dialect, releasesOf.debugConstant(word));
}

function dropOperations(conversion: Conversion): void {
  const lacks = ({ name }: Operation): boolean =>
    !hasConstant(conversion, name) ||
    (OPERATIONS[name.slice('DW_OP_'.length).replace(/\d+$/, '')] ?? 0) > conversion.release;
  rewriteExpressions(conversion, (operations) => operations.find(lacks)?.name);
}

function respell(conversion: Conversion, node: MetadataNode, field: string, words: readonly string[]): void {
  const kept = words.flatMap((word) => {
    if (hasConstant(conversion, word)) return word;
    const synonym = SYNONYMS.find((names) => names.includes(word))?.find((name) => hasConstant(conversion, name));
    if (synonym === undefined) conversion.dropHint(`${word} from debug info`);
    return synonym ?? LANGUAGES.find(([later]) => later.test(word))?.[1] ?? [];
  });
  if (kept.length > 0) return setWords(node, field, kept);
  if (field === 'emissionKind') return setWords(node, field, ['LineTablesOnly']);
  if (field === 'spFlags') return node.set(field, 0);
  if (field === 'checksumkind') node.delete('checksum');
  node.delete(field);
}

function dropFields(conversion: Conversion, node: MetadataNode): void {
  const { dialect } = conversion.module;
  for (const field of node.fieldNames) {
    const value = node.get(field);
    if (!supports(dialect, releasesOf.debugField(node.name, field))) {
      if (value) conversion.dropHint(`the field '${field}' of ${node.name}`);
      node.delete(field);
    } else if (wordsOf(value).some((word) => !hasConstant(conversion, word))) {
      respell(conversion, node, field, wordsOf(value));
    }
  }
  const [tag] = node.name === 'DIDerivedType' ? wordsOf(node.get('tag')) : [];
  if ((LATE_TAGS[tag] ?? 0) > conversion.release) {
    conversion.dropHint(`${tag} from debug info`);
    setWords(node, 'tag', ['DW_TAG_typedef']);
    node.delete('extraData');
  }
}

/** A type that a release cannot describe gives way to the one that it is based on, or else to nothing. */
function dropNodes(conversion: Conversion): void {
  const isLacking = ({ name }: MetadataNode): boolean =>
    !supports(conversion.module.dialect, releasesOf.debugNode(name)) && !CONVERTED_BY_STEPS.includes(name);
  const nodes = conversion.nodes();
  if (!nodes.some(isLacking)) return;
  for (const node of nodes) {
    node.fields.forEach((field, index) => {
      if (typeof field !== 'object' || field?.kind !== 'node' || !isLacking(field) || isLacking(node)) return;
      conversion.dropDebugInfo(`a ${field.name}`);
      node.set(index, standInFor(conversion, field));
    });
  }
}

const CONVERTED_BY_STEPS = ['DIArgList', 'DIAssignID', 'DILabel', 'DIGlobalVariableExpression'];

function standInFor(conversion: Conversion, node: MetadataNode): MetadataNode | null {
  if (node.name === 'DIGenericSubrange') return conversion.addNode('DISubrange', { count: -1 });
  if (!node.name.endsWith('Type')) return node.getNode('scope') ?? null;
  const [name, size] = [node.getString('name') ?? '', node.getNumber('size') ?? 0];
  return conversion.addNode('DIBasicType', { tag: debugConstant('DW_TAG_unspecified_type'), name, size });
}

export function dropLackingDebugInfo(conversion: Conversion): void {
  dropOperations(conversion);
  dropNodes(conversion);
  const { dialect } = conversion.module;
  for (const node of conversion.nodes())
    if (supports(dialect, releasesOf.debugNode(node.name))) dropFields(conversion, node);
}
