/** Whether two `!tbaa` tags promise that their accesses never meet. It follows the language reference's rules. */
import type { MetadataNode } from '@gpuir/ir-core';

/** An access of the type `access`, at `offset` within an object of the type `base`. */
interface Tag {
  readonly base: MetadataNode;
  readonly access: MetadataNode;
  readonly offset: number;
}

/** Malformed metadata may have a cycle. */
const DEEPEST = 64;

/** LLVM merges equal nodes, and the IR here does not, so a type is known by its name and those of its ancestors. */
function isSameType(a: MetadataNode | undefined, b: MetadataNode | undefined, depth = 0): boolean {
  if (a === b) return true;
  if (!a || !b || depth > DEEPEST || a.getString(0) === undefined || a.getString(0) !== b.getString(0)) return false;
  return a.operands.length === b.operands.length && isSameType(a.getNode(1), b.getNode(1), depth + 1);
}

/** Undefined for the newer format, whose types start with their parent. */
function readTag(node: MetadataNode): Tag | undefined {
  if (node.getString(0) !== undefined) return { base: node, access: node, offset: 0 };
  const [base, access] = [node.getNode(0), node.getNode(1)];
  if (base?.getString(0) === undefined || access === undefined) return undefined;
  return { base, access, offset: node.getNumber(2) ?? 0 };
}

function ancestorsOf(type: MetadataNode): MetadataNode[] {
  const chain = [type];
  for (let parent; chain.length < DEEPEST && (parent = chain.at(-1)!.getNode(1));) chain.push(parent);
  return chain;
}

/** Whether `inner` may be to a part of what `outer` is to. Undefined if its base type is not on the way there. */
function reaches(outer: Tag, inner: Tag, common: MetadataNode): boolean | undefined {
  if (isSameType(outer.base, outer.access) && isSameType(outer.access, common)) return true;
  let [type, offset]: [MetadataNode | undefined, number] = [outer.base, outer.offset];
  for (let depth = 0; type !== undefined && depth < DEEPEST; depth++) {
    if (isSameType(type, inner.base)) {
      return offset === inner.offset || isSameType(type, outer.access) || isSameType(inner.base, inner.access);
    }
    let field = 1;
    while ((type.getNumber(field + 3) ?? Infinity) <= offset) field += 2;
    offset -= type.getNumber(field + 1) ?? 0;
    type = type.getNode(field);
  }
  return undefined;
}

export function areDisjointTypes(first: MetadataNode, second: MetadataNode): boolean {
  const [a, b] = [readTag(first), readTag(second)];
  if (first === second || a === undefined || b === undefined) return false;
  const others = ancestorsOf(b.access);
  const common = ancestorsOf(a.access).find((type) => others.some((other) => isSameType(type, other)));
  return common !== undefined && !(reaches(a, b, common) ?? reaches(b, a, common) ?? false);
}
