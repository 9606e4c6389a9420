/**
 * The terms that the inference works on. A shape is a type of the opaque module with one variable for each
 * pointer in it: `{ ptr, [4 x ptr] }` has two. An identified struct has none of its own, since all its uses share
 * one shape for each field.
 */
import { memberIndexAt, memberOffsetOf } from '@gpuir/ir-analysis';
import { isAggregateType, memberTypeOf, type StructType, type Type } from '@gpuir/ir-core';

/** A type whose pointers may each point at something. */
export interface Shape {
  readonly type: Type;
  /** In the order of the text. A function's result comes before its parameters. */
  readonly pointers: readonly Variable[];
  /** Set when this stands for an opaque struct that the module lacks, such as `opencl.image2d_ro_t`. */
  readonly opaqueName?: string;
}

/** What one pointer points at. */
export class Variable {
  pointee: Shape | undefined = undefined;
  /** It is the address of an object or of a member, so that an array decays when the address is handed on. */
  isAddress = false;
  /** Run once, when it gets its pointee. */
  watchers: ((pointee: Shape) => void)[] | undefined = undefined;
  /** Leads to the representative of the variables that stand for the same pointer in memory. */
  partner: Variable | undefined = undefined;
}

const NO_POINTERS: readonly Variable[] = [];

/** Makes the shapes of one module, and takes them apart. */
export class Shapes {
  /** `void`, where a declaration says so. It becomes `i8`, but is not handed on to other pointers. */
  readonly void: Shape;
  private readonly counts = new Map<Type, number>();
  private readonly plain = new Map<Type, Shape>();
  private readonly fields = new Map<StructType, readonly Shape[]>();
  private readonly opaque = new Map<string, Shape>();

  constructor(private readonly i8: Type) {
    this.void = { type: i8, pointers: NO_POINTERS };
  }

  /** How many variables a shape of this type has. */
  pointerCount(type: Type): number {
    switch (type.kind) {
      case 'pointer':
        return 1;
      case 'array':
      case 'vector':
        return this.pointerCount(type.element);
      case 'struct':
        return type.name === undefined ? this.countParts(type) : 0;
      case 'function':
        return this.countParts(type);
      default:
        return 0;
    }
  }

  /** A shape of `type` with new variables. */
  fresh(type: Type): Shape {
    if (type.kind === 'pointer') return { type, pointers: [new Variable()] };
    const count = this.pointerCount(type);
    if (count > 0) return { type, pointers: Array.from({ length: count }, () => new Variable()) };
    let shape = this.plain.get(type);
    if (shape === undefined) this.plain.set(type, (shape = { type, pointers: NO_POINTERS }));
    return shape;
  }

  /** The shape of an opaque struct of that name. */
  opaqueStruct(opaqueName: string): Shape {
    let shape = this.opaque.get(opaqueName);
    if (shape === undefined) {
      this.opaque.set(opaqueName, (shape = { type: this.i8.types.void, pointers: NO_POINTERS, opaqueName }));
    }
    return shape;
  }

  /** The fields of a struct, or the result and then the parameters of a function. */
  partsOf(shape: Shape): readonly Shape[] {
    const { type, pointers } = shape;
    if (type.kind === 'struct' && type.name !== undefined) {
      let fields = this.fields.get(type);
      if (fields === undefined) this.fields.set(type, (fields = type.fields.map((field) => this.fresh(field))));
      return fields;
    }
    let end = 0;
    return partTypesOf(type).map((part) => {
      const count = this.pointerCount(part);
      return count === 0 ? this.fresh(part) : { type: part, pointers: pointers.slice(end, (end += count)) };
    });
  }

  /** Field `index` of a struct, or any element of an array or a vector. */
  memberOf(shape: Shape, index: number): Shape | undefined {
    const { type, pointers } = shape;
    if (type.kind === 'array' || type.kind === 'vector') return { type: type.element, pointers };
    return type.kind === 'struct' ? this.partsOf(shape)[index] : undefined;
  }

  /** The part of `shape` that has this type and lies at its very start. It may be the whole. */
  leadingPart(shape: Shape, type: Type): Shape | undefined {
    let part: Shape | undefined = shape;
    while (part !== undefined && part.type !== type) part = this.memberOf(part, 0);
    return part;
  }

  /** The outermost part that starts `offset` bytes into an array of `shape`, which must have a size. */
  partAt(shape: Shape, offset: number): Shape | undefined {
    const size = shape.type.types.module.dataLayout.allocSizeOf(shape.type);
    if (size === 0) return undefined;
    let rest = ((offset % size) + size) % size;
    let part = shape;
    while (rest !== 0) {
      if (!isAggregateType(part.type)) return undefined;
      const index = memberIndexAt(part.type, rest);
      if (memberTypeOf(part.type, index) === undefined) return undefined;
      rest -= memberOffsetOf(part.type, index);
      part = this.memberOf(part, index)!;
    }
    return part;
  }

  private countParts(type: Type): number {
    let count = this.counts.get(type);
    if (count === undefined) {
      count = partTypesOf(type).reduce((sum, part) => sum + this.pointerCount(part), 0);
      this.counts.set(type, count);
    }
    return count;
  }
}

function partTypesOf(type: Type): readonly Type[] {
  if (type.kind === 'function') return [type.returnType, ...type.parameters];
  return type.kind === 'struct' ? type.fields : [];
}
