/** Questions about a type that need no data layout. */
import type { ArrayType, StructType, Type } from './type.js';

/** The element type of a vector; any other type itself. */
export function scalarTypeOf(type: Type): Type {
  return type.kind === 'vector' ? type.element : type;
}

/** `scalar` in the shape of `shape`: a vector as long as `shape` if that is a vector, else `scalar` itself. */
export function withShapeOf(shape: Type, scalar: Type): Type {
  return shape.kind === 'vector' ? shape.types.vector(scalar, shape.length, shape.scalable) : scalar;
}

/** Whether the type is a struct or an array. Vectors are not aggregates. */
export function isAggregateType(type: Type): type is ArrayType | StructType {
  return type.kind === 'struct' || type.kind === 'array';
}

/** How many fields or elements a struct, array or vector has. Other types have none. */
export function memberCountOf(type: Type): number {
  if (type.kind === 'struct') return type.fields.length;
  return type.kind === 'array' || type.kind === 'vector' ? type.length : 0;
}

/** The type of field or element `index`, or undefined if there is no such member. */
export function memberTypeOf(type: Type, index: number): Type | undefined {
  if (type.kind === 'struct') return type.fields[index];
  return (type.kind === 'array' || type.kind === 'vector') && index >= 0 && index < type.length
    ? type.element
    : undefined;
}

/** Whether values of the type take up memory. Opaque structs and structs that contain themselves do not. */
export function isSized(type: Type): boolean {
  return type._sized || findSized(type, new Set());
}

function findSized(type: Type, visited: Set<Type>): boolean {
  if (type._sized) return true;
  if (visited.has(type)) return false;
  visited.add(type);
  if (type.kind === 'array' || type.kind === 'vector') type._sized = findSized(type.element, visited);
  else if (type.kind === 'struct')
    type._sized = !type.opaque && type.fields.every((field) => findSized(field, visited));
  else type._sized = type.kind === 'target';
  return type._sized;
}

export type TypeRole = 'array element' | 'vector element' | 'struct field' | 'pointee' | 'parameter' | 'result';

const FORBIDDEN: Record<Exclude<TypeRole, 'vector element'>, readonly Type['kind'][]> = {
  'array element': ['void', 'label', 'metadata', 'function', 'token', 'x86_amx'],
  'struct field': ['void', 'label', 'metadata', 'function', 'token'],
  pointee: ['void', 'label', 'metadata', 'token', 'x86_amx'],
  parameter: ['void', 'function'],
  result: ['function', 'label', 'metadata'],
};

const VECTOR_ELEMENTS: readonly Type['kind'][] = ['integer', 'float', 'pointer', 'byte', 'target'];

/** Whether `type` may be part of another type in that role. */
export function isValidAs(role: TypeRole, type: Type): boolean {
  if (role !== 'vector element') return !FORBIDDEN[role].includes(type.kind);
  return VECTOR_ELEMENTS.includes(type.kind);
}

/**
 * How deeply the deepest of `structs` nests by value, through identified structs too. Readers check this
 * against the limit, so that code which follows a type's members may recurse.
 */
export function findDeepestStruct(structs: readonly StructType[]): { type: StructType; depth: number } | undefined {
  const depths = new Map<Type, number>();
  const membersOf = (type: Type): readonly Type[] =>
    type.kind === 'struct' ? type.fields : type.kind === 'array' || type.kind === 'vector' ? [type.element] : [];
  let deepest: { type: StructType; depth: number } | undefined;
  for (const root of structs) {
    const stack = depths.has(root) ? [] : [{ type: root as Type, next: 0 }];
    while (stack.length > 0) {
      const top = stack[stack.length - 1];
      const members = membersOf(top.type);
      if (top.next === 0) depths.set(top.type, 0);
      if (top.next < members.length) {
        const member = members[top.next++];
        if (!depths.has(member)) stack.push({ type: member, next: 0 });
      } else {
        const depth = members.reduce((most, member) => Math.max(most, depths.get(member)! + 1), 0);
        depths.set(stack.pop()!.type, depth);
      }
    }
    const depth = depths.get(root)!;
    if (depth > (deepest?.depth ?? -1)) deepest = { type: root, depth };
  }
  return deepest;
}
