/** Adds and removes the records of `!dx.resources`. */
import {
  type Constant,
  constantCast,
  constantInt,
  fromByteString,
  type MetadataNode,
  type Module,
  type Type,
  undef,
} from '@gpuir/ir-core';
import { fixedStruct } from '../operations/operation-types.js';
import { shaderModelOf } from '../shader-metadata.js';
import { shaderError } from './bytes.js';
import { EntryField } from './entry-points.js';
import {
  ALL_ONES,
  COMPONENT_TYPES,
  type ComponentType,
  isTypedKind,
  RESOURCE_CLASSES,
  RESOURCE_KINDS,
  type ResourceClass,
} from './enumerations.js';
import {
  type Binding,
  describeBinding,
  overlap,
  type Resource,
  ResourceField,
  type ResourceProperties,
  resourceRecords,
  ResourceTag,
} from './resources.js';
import { type Operand, word } from './tuples.js';

/** What `addResource` takes. By default it is one resource in space 0, and a texture's elements are `float4`. */
export interface NewResource extends ResourceProperties {
  readonly name: string;
  readonly register: number;
  readonly space?: number;
  readonly count?: number;
}

/** `'albedo' (t1)`, or just the registers if it has no name. */
export function describeResource(resource: Binding & { readonly name: string }): string {
  const registers = describeBinding(resource);
  return resource.name === '' ? registers : `'${fromByteString(resource.name)}' (${registers})`;
}

/** Reading makes do with any record, but an edit must be able to find each by its id. */
export function requireWholeRecords(module: Module): void {
  for (const resourceClass of RESOURCE_CLASSES) {
    const ids = new Set<number | undefined>([undefined]);
    for (const record of resourceRecords(module, resourceClass)) {
      const id = record.getNumber(ResourceField.Id);
      if (ids.has(id) || record.operands.length < 8) {
        throw shaderError(
          module,
          `in !dx.resources, a record of the class ${resourceClass} is cut short or lacks an id of its own`,
        );
      }
      ids.add(id);
    }
  }
}

/** Throws unless the registers exist, and none of the others has one of them. */
export function requireFree(module: Module, wanted: Binding & { name: string }, others: readonly Resource[]): void {
  const { register, space, count } = wanted;
  const last = count === Infinity ? register : register + count - 1;
  if (![register, last, space].every((each) => Number.isInteger(each) && each >= 0 && each < ALL_ONES) || count < 1) {
    throw shaderError(module, `cannot bind ${describeResource(wanted)}: registers and spaces go from 0 to 2^32 - 2`);
  }
  const holder = others.find((other) => other.isBound && overlap(other, wanted));
  if (holder === undefined) return;
  throw shaderError(module, `cannot bind ${describeResource(wanted)}: it would clash with ${describeResource(holder)}`);
}

/** Appends a record, and returns its id. */
export function appendResource(module: Module, given: NewResource, others: readonly Resource[]): number {
  const resource = { ...given, space: given.space ?? 0, count: given.count ?? 1 };
  requireFree(module, resource, others);
  const own = ownFields(module, resource);
  const records = resourceRecords(module, resource.class);
  const { name, space, register, count } = resource;
  const numbers = [space, register, count === Infinity ? ALL_ONES : count].map((each) => word(module, each));
  const record = module.metadataTuple([
    word(module, records.length),
    symbolFor(module, resource),
    name,
    ...numbers,
    ...own,
  ]);
  setRecords(module, resource.class, [...records, record]);
  return records.length;
}

/** Removes records and numbers the rest again. That is safe only in a library, whose code names no ids. */
export function removeResources(module: Module, removed: readonly Resource[]): void {
  for (const resourceClass of new Set(removed.map((resource) => resource.class))) {
    const ids = removed.filter((resource) => resource.class === resourceClass).map((resource) => resource.id);
    const kept = resourceRecords(module, resourceClass).filter(
      (record) => !ids.includes(record.getNumber(ResourceField.Id) ?? 0),
    );
    kept.forEach((record, id) => setNumber(module, record, ResourceField.Id, id));
    setRecords(module, resourceClass, kept);
  }
}

/** Makes an operand of a record an `i32`. */
export function setNumber(module: Module, record: MetadataNode, field: number, value: number): void {
  record.set(field, module.metadataTuple([word(module, value)]).operands[0]);
}

/** The first entry point names the same four lists as `!dx.resources`. */
function setRecords(module: Module, resourceClass: ResourceClass, records: readonly MetadataNode[]): void {
  const old = module.getNamedMetadata('dx.resources').at(0);
  const lists = RESOURCE_CLASSES.map((each, index) => {
    if (each !== resourceClass) return old?.getNode(index) ?? null;
    return records.length === 0 ? null : module.metadataTuple(records);
  });
  const all = lists.some((list) => list !== null) ? module.metadataTuple(lists) : undefined;
  module.setNamedMetadata('dx.resources', all && [all]);
  module
    .getNamedMetadata('dx.entryPoints')
    .at(0)
    ?.set(EntryField.Resources, all ?? null);
}

/** The operands after the six that all classes share. */
function ownFields(module: Module, resource: NewResource): Operand[] {
  const { kind, stride, size } = resource;
  const bit = (value: boolean | undefined): Constant => constantInt(module.types.i1, value ?? false);
  const fits =
    (kind === 'CBuffer') === (resource.class === 'CBV') && (kind === 'Sampler') === (resource.class === 'Sampler');
  if (!fits || RESOURCE_KINDS.indexOf(kind) < 1) throw new Error(`no ${resource.class} is of the kind '${kind}'`);
  if (kind === 'CBuffer' && !size) throw new Error('a constant buffer needs a size');
  if (kind === 'StructuredBuffer' && (!stride || stride % 4 !== 0)) {
    throw new Error('a structured buffer needs a stride that is a multiple of 4');
  }
  if (kind === 'CBuffer') return [word(module, size ?? 0), null];
  if (kind === 'Sampler') return [word(module, resource.isComparison ? 1 : 0), null];

  const tags: Constant[] = [];
  const tag = (number: number, value: number): unknown => tags.push(word(module, number), word(module, value));
  if (kind === 'StructuredBuffer') tag(ResourceTag.Stride, stride ?? 0);
  else if (kind.startsWith('Feedback')) tag(ResourceTag.Feedback, resource.feedbackKind ?? 0);
  else if (kind !== 'RawBuffer') tag(ResourceTag.ComponentType, COMPONENT_TYPES.indexOf(componentTypeOf(resource)));
  if (resource.isReorderCoherent) tags.push(word(module, ResourceTag.ReorderCoherent), bit(true));
  const middle =
    resource.class === 'SRV'
      ? [word(module, resource.sampleCount ?? 0)]
      : [resource.isGloballyCoherent, resource.hasCounter, resource.isRasterizerOrdered].map(bit);
  return [word(module, RESOURCE_KINDS.indexOf(kind)), ...middle, tags.length === 0 ? null : module.metadataTuple(tags)];
}

function componentTypeOf(resource: NewResource): ComponentType {
  return resource.componentType ?? (isTypedKind(resource.kind) ? 'float' : 'int');
}

/** A library's code needs a global to name. Elsewhere only the symbol's type matters. */
function symbolFor(module: Module, resource: NewResource & Binding): Constant {
  const { types } = module;
  const struct = types.addStruct(unusedStructName(module, `struct.${resource.name}`), [contentsOf(module, resource)]);
  const shaped = (type: Type): Type =>
    resource.count === 1 ? type : types.array(type, resource.count === Infinity ? 0 : resource.count);
  const pointer = types.pointer(shaped(struct));
  const model = shaderModelOf(module);
  if (model?.stage !== 'lib') return undef(pointer);
  const holdsHandles = model.minor >= 6;
  const valueType = shaped(holdsHandles ? fixedStruct(module, 'Handle') : struct);
  const variable = module.addVariable(resource.name, valueType, { isConstant: true, alignment: 4 });
  return holdsHandles ? constantCast('bitcast', variable, pointer) : variable;
}

function unusedStructName(module: Module, wanted: string): string {
  let name = wanted;
  for (let suffix = 1; module.types.getStruct(name) !== undefined; suffix++) name = `${wanted}.${suffix}`;
  return name;
}

function contentsOf({ types }: Module, resource: NewResource): Type {
  const bytes = resource.kind === 'CBuffer' ? resource.size : resource.stride;
  if (bytes !== undefined && bytes > 4) return types.array(types.i32, Math.ceil(bytes / 4));
  if (!isTypedKind(resource.kind)) return types.i32;
  const component = componentTypeOf(resource);
  const float = (['half', 'float', 'double'] as const).find((name) => component.endsWith(name));
  const scalar = float ? types[float] : types.integer(Number(/16|64/.exec(component)?.[0] ?? 32));
  const count = resource.componentCount ?? 4;
  return count === 1 ? scalar : types.vector(scalar, count);
}
