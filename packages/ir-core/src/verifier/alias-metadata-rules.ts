/** The shapes of the metadata that says what may alias: `!tbaa`, `!alias.scope` and `!noalias`. */
import type { Instruction } from '../instructions/instruction-views.js';
import type { MetadataNode } from '../metadata/metadata.js';
import type { Problem } from './faults.js';

/** The first releases that check each. */
const FIRST_WITH_TAG_RULES = 4;
const FIRST_WITH_SCOPE_RULES = 14;

const ACCESSES = ['load', 'store', 'call', 'va_arg', 'atomicrmw', 'cmpxchg'];

/** Thousands of accesses share a node, so each is checked once, until any metadata changes. */
function once(check: (node: MetadataNode) => Problem): (node: MetadataNode) => Problem {
  const validAt = new WeakMap<MetadataNode, number>();
  return (node) => {
    const edits = node._module._headerEditCount;
    const problem = validAt.get(node) === edits ? undefined : check(node);
    if (problem === undefined) validAt.set(node, edits);
    return problem;
  };
}

export function checkAccessTag(tag: MetadataNode, { opcode }: Instruction): Problem {
  if (tag._module.dialect.oldest < FIRST_WITH_TAG_RULES) return undefined;
  return ACCESSES.includes(opcode) ? checkTag(tag) : `a ${opcode} cannot have !tbaa`;
}

const checkTag = once((tag) => {
  const { length } = tag.operands;
  // LLVM reads a scalar type by itself as the tag of an access to that type.
  if (length > 0 && (tag.getNode(0) === undefined || length < 3))
    return isScalarType(tag) ? undefined : '!tbaa must name a type';
  const [base, access, offset] = [tag.getNode(0), tag.getNode(1), tag.getValue(2)];
  if (base === undefined || access === undefined || offset?.kind !== 'int')
    return '!tbaa needs a base type, an access type and an offset';
  // In the newer format, whose types give their sizes, the path is not followed.
  if (access.operands.length >= 3 && access.getNode(0) !== undefined)
    return length === 4 || length === 5 ? undefined : '!tbaa needs a size';
  if (length > 4 || (length === 4 && !((tag.getNumber(3) ?? 2) <= 1)))
    return 'after its offset !tbaa may have only a 0 or a 1';
  if (!isScalarType(access)) return 'the access type of !tbaa must be a scalar';
  return leadsTo(base, Number(offset.unsigned), access)
    ? undefined
    : 'the base type of !tbaa does not have the access type at that offset';
});

/** A name and a parent, and so on up to a root. */
function isScalarType(type: MetadataNode): boolean {
  const seen = new Set<MetadataNode>();
  for (let node = type; !seen.has(node);) {
    seen.add(node);
    const { length } = node.operands;
    const parent = node.getNode(1);
    if (node.getString(0) === undefined || parent === undefined || length > 3) return false;
    if (length === 3 && node.getNumber(2) !== 0) return false;
    if (parent.operands.length < 2) return true;
    node = parent;
  }
  return false;
}

/** A struct's type is its name, and then each member's type and offset. */
function leadsTo(base: MetadataNode, start: number, access: MetadataNode): boolean {
  const seen = new Set<MetadataNode>();
  let offset = start;
  for (let type: MetadataNode | undefined = base; type !== undefined && !seen.has(type);) {
    if (type === access || isScalarType(type)) {
      if (offset !== 0) return false;
      if (type === access || isSameScalar(type, access)) return true;
    }
    seen.add(type);
    let member = 1;
    while ((type.getNumber(member + 3) ?? Infinity) <= offset) member += 2;
    offset -= type.getNumber(member + 1) ?? 0;
    type = offset < 0 ? undefined : type.getNode(member);
  }
  return false;
}

/** Nodes are not uniqued here, as they are in LLVM. */
function isSameScalar(a: MetadataNode, b: MetadataNode): boolean {
  return a.getString(0) === b.getString(0);
}

export function checkScopeList(list: MetadataNode): Problem {
  return list._module.dialect.oldest < FIRST_WITH_SCOPE_RULES ? undefined : checkScopes(list);
}

const checkScopes = once((list) => {
  const isScope = (scope: MetadataNode | undefined): boolean =>
    hasIdentity(scope, 2) && hasIdentity(scope?.getNode(1), 1);
  return list.name === '' && list.operands.every((_, i) => isScope(list.getNode(i)))
    ? undefined
    : 'this must be a list of alias scopes, each with its domain';
});

/** It starts with itself or with a string, has `length` operands, and may end in a further string. */
function hasIdentity(node: MetadataNode | undefined, length: number): boolean {
  if (node === undefined || (node.getNode(0) !== node && node.getString(0) === undefined)) return false;
  return (
    node.operands.length === length || (node.operands.length === length + 1 && node.getString(length) !== undefined)
  );
}
