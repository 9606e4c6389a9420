/** Turns the shapes that the inference found into the typed pointers of the copy. */
import { type Module, type StructType, type Type, type Value } from '@gpuir/ir-core';
import type { Mapper } from '@gpuir/ir-editing';
import type { Inference } from '../inference/inference.js';
import type { Shape, Variable } from '../inference/shapes.js';

/** A walk down a linked list, unrolled, would otherwise get a type with a star for every load. */
const MOST_STARS = 8;

/** The opaque struct of this name, which is added if the module has none. */
export function opaqueStructIn(module: Module, name: string): StructType {
  return module.types.getStruct(name) ?? module.types.addStruct(name);
}

/** The types of the copy, for the values and shapes of the input. */
export class PointeeTypes {
  private readonly pointees = new Map<Variable, { type: Type; stars: number }>();
  private readonly open = new Set<Variable>();
  /** The most stars below the pointers that have been resolved since it was last reset. */
  private stars = 0;

  constructor(
    readonly inference: Inference,
    private readonly mapper: Mapper,
  ) {}

  ofValue(value: Value): Type {
    return this.ofShape(this.inference.shapeOf(value));
  }

  ofShape(shape: Shape): Type {
    const { type, pointers, opaqueName } = shape;
    const { target } = this.mapper;
    if (opaqueName !== undefined) return opaqueStructIn(target, opaqueName);
    if (pointers.length === 0) return this.mapper.type(type);
    if (type.kind === 'pointer') return target.types.pointer(this.pointeeOf(pointers[0]), type.addressSpace);
    if (type.kind === 'array' || type.kind === 'vector') {
      const element = this.ofShape({ type: type.element, pointers });
      return type.kind === 'array'
        ? target.types.array(element, type.length)
        : target.types.vector(element, type.length, type.scalable);
    }
    const parts = this.ofParts(shape);
    if (type.kind === 'function') return target.types.function(parts[0], parts.slice(1), type.variadic);
    return target.types.struct(parts, type.kind === 'struct' && type.packed);
  }

  ofParts(shape: Shape): Type[] {
    return this.inference.shapes.partsOf(shape).map((part) => this.ofShape(part));
  }

  /** A pointer that would point at itself points at `i8` in the end. */
  private pointeeOf(variable: Variable): Type {
    const { pointee } = variable;
    const { types } = this.mapper.target;
    if (pointee === undefined) return types.i8;
    if (pointee.pointers.length === 0)
      return UNADDRESSABLE.includes(pointee.type.kind) ? types.i8 : this.ofShape(pointee);
    let known = this.pointees.get(variable);
    if (known === undefined) {
      if (this.open.has(variable) || this.open.size >= MOST_STARS) return types.i8;
      const outer = this.stars;
      this.stars = 0;
      this.open.add(variable);
      const type = this.ofShape(pointee);
      this.open.delete(variable);
      this.pointees.set(variable, (known = { type, stars: this.stars + 1 }));
      this.stars = outer;
    }
    if (this.open.size > 0 && known.stars >= MOST_STARS) return types.i8;
    this.stars = Math.max(this.stars, known.stars);
    return known.type;
  }
}

const UNADDRESSABLE: readonly Type['kind'][] = ['label', 'metadata', 'token', 'x86_amx'];
