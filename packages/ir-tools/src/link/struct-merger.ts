/**
 * Gives the identified structs of several inputs one copy where they are the same: those of one name and one shape,
 * those in one place of the types of two globals that are linked, and, as in LLVM, those with equal fields.
 */
import type { Module, StructType, Type } from '@gpuir/ir-core';
import type { Mapper } from '@gpuir/ir-editing';

/** With typed pointers, structs may lead to each other without end. Deeper ones are copied without merging. */
const DEEPEST = 200;

export class StructMerger {
  /** What each struct of an input became. */
  private readonly copies = new Map<StructType, StructType>();
  private readonly byName = new Map<string, { readonly copy: StructType; readonly origin: Module }[]>();
  /** By the literal struct of the same fields. */
  private readonly byFields = new Map<Type, StructType>();
  private readonly open = new Set<StructType>();
  private readonly onCycles = new Set<StructType>();
  private readonly leftToMapper = new Set<StructType>();
  private nextNumber = 0;

  constructor(private readonly target: Module) {}

  /** The mapper's hook. */
  map(type: Type, mapper: Mapper): Type | undefined {
    if (type.kind !== 'struct' || type.name === undefined) return undefined;
    if (this.copies.has(type)) return this.copies.get(type);
    if (this.open.has(type)) {
      this.onCycles.add(type);
      return undefined;
    }
    const origin = type.types.module;
    const stem = typeof type.name === 'string' ? type.name.replace(/(?:\.\d+)+$/, '') : '';
    const namesakes = this.byName.get(stem) ?? this.byName.set(stem, []).get(stem)!;
    const isSame = ({ copy, origin: other }: (typeof namesakes)[number]): boolean =>
      other !== origin && (copy.name === type.name || copy.name === stem) && this.unify(type, copy, mapper);
    if (stem !== '' && namesakes.some(isSame)) return this.copies.get(type);

    this.open.add(type);
    const copy = this.copy(type, mapper);
    this.open.delete(type);
    this.copies.set(type, copy);
    if (copy.name === type.name) namesakes.push({ copy, origin });
    return copy;
  }

  /** Makes the structs in `source` become those in the same places of `copy`, if the two have one shape. */
  unify(source: Type, copy: Type, mapper: Mapper): boolean {
    const assumed = new Map<StructType, StructType>();
    const completed = new Map<StructType, StructType>();
    const pending = [[source, copy]];
    for (const [from, to] of pending) {
      if (from.kind === 'struct' && to.kind === 'struct' && from.name !== undefined && to.name !== undefined) {
        const known = this.copies.get(from) ?? assumed.get(from);
        if (known === to) continue;
        if (known !== undefined || this.open.has(from) || completed.has(to) || this.isUnfilled(to)) return false;
        assumed.set(from, to);
        if (to.opaque && !from.opaque) completed.set(to, from);
        if (to.opaque || from.opaque) continue;
      }
      const [left, right] = [partsOf(from), partsOf(to)];
      if (outlineOf(from) !== outlineOf(to) || left.length !== right.length) return false;
      left.forEach((part, i) => pending.push([part, right[i]]));
    }
    for (const [from, to] of assumed) this.copies.set(from, to);
    for (const [to, { fields, packed }] of completed) {
      const mapped = fields.map((field) => mapper.type(field));
      if (to.opaque) this.target.types.setBody(to, mapped, packed);
    }
    return true;
  }

  /** The mapper fills in the structs that it makes only when it is done with a whole type. */
  private isUnfilled(copy: StructType): boolean {
    return copy.opaque && this.leftToMapper.has(copy);
  }

  private copy(type: StructType, mapper: Mapper): StructType {
    const { types, dialect } = this.target;
    const name = typeof type.name === 'string' ? type.name : this.nextNumber++;
    if (type.opaque) return types.addStruct(name);
    const fields = this.open.size > DEEPEST ? undefined : type.fields.map((field) => mapper.type(field));
    if (fields === undefined || this.onCycles.has(type)) {
      const made = mapper.type(type) as StructType;
      this.leftToMapper.add(made);
      return made;
    }
    // DXIL knows its types by their names.
    if (dialect.family === 'dxil') return types.addStruct(name, fields, type.packed);
    const key = types.struct(fields, type.packed);
    if (!this.byFields.has(key)) this.byFields.set(key, types.addStruct(name, fields, type.packed));
    return this.byFields.get(key)!;
  }
}

function partsOf(type: Type): readonly Type[] {
  switch (type.kind) {
    case 'pointer':
      return type.pointee ? [type.pointee] : [];
    case 'array':
    case 'vector':
      return [type.element];
    case 'struct':
      return type.fields;
    case 'function':
      return [type.returnType, ...type.parameters];
    default:
      return [];
  }
}

/** All that tells types apart but their parts. */
function outlineOf(type: Type): string {
  switch (type.kind) {
    case 'pointer':
      return `pointer ${type.addressSpace}`;
    case 'array':
      return `array ${type.length}`;
    case 'vector':
      return `vector ${type.length} ${type.scalable}`;
    case 'struct':
      return `struct ${type.packed} ${type.name === undefined}`;
    case 'function':
      return `function ${type.variadic}`;
    default:
      return String(type);
  }
}
