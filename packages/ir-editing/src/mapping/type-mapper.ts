/** Carries types into the mapper's target. */
import type { StructType, Type } from '@gpuir/ir-core';
import type { Mapper } from './mapper.js';

export class TypeMapper {
  readonly known = new Map<Type, Type>();
  /** Bodies are filled in afterwards, since typed pointers can chain any number of structs. */
  private readonly unfilled: StructType[] = [];
  private depth = 0;

  constructor(private readonly mapper: Mapper) {}

  map(type: Type): Type {
    let mapped = this.known.get(type);
    if (mapped !== undefined) return mapped;
    this.depth++;
    try {
      mapped = this.mapper.hooks.type?.(type, this.mapper) ?? this.rebuild(type);
      this.known.set(type, mapped);
      if (this.depth === 1) this.fillBodies();
    } finally {
      this.depth--;
    }
    return mapped;
  }

  mapInOrder(structs: readonly StructType[]): void {
    this.depth++;
    try {
      this.all(structs);
      this.fillBodies();
    } finally {
      this.depth--;
    }
  }

  private fillBodies(): void {
    const { mapper, unfilled } = this;
    for (const struct of unfilled) {
      const fields = mapper.hooks.fieldsOf?.(struct, mapper) ?? (struct.opaque ? undefined : this.all(struct.fields));
      if (fields !== undefined)
        mapper.target.types.setBody(this.known.get(struct) as StructType, fields, struct.packed);
    }
    unfilled.length = 0;
  }

  private all(types: readonly Type[]): Type[] {
    return types.map((type) => this.map(type));
  }

  private rebuild(type: Type): Type {
    const { types, dialect } = this.mapper.target;
    switch (type.kind) {
      case 'integer':
        return types.integer(type.bits);
      case 'float':
        return types[type.format];
      case 'pointer': {
        const pointee = type.pointee === undefined || dialect.opaquePointers ? types.i8 : this.map(type.pointee);
        return types.pointer(pointee, type.addressSpace);
      }
      case 'byte':
        return types.byte(type.bits);
      case 'array':
        return types.array(this.map(type.element), type.length);
      case 'vector':
        return types.vector(this.map(type.element), type.length, type.scalable);
      case 'function':
        return types.function(this.map(type.returnType), this.all(type.parameters), type.variadic);
      case 'target':
        return types.target(type.name, this.all(type.parameters), type.integers);
      case 'struct':
        if (type.name === undefined) return types.struct(this.all(type.fields), type.packed);
        if (type.types === types) return type;
        this.unfilled.push(type);
        return types.addStruct(type.name);
      default:
        return types[type.kind];
    }
  }
}
