/** Reads `!dx.resources`: the textures, buffers and samplers that a shader binds to registers. */
import type { GlobalVariable, MetadataNode, Module, Type, Value } from '@gpuir/ir-core';
import {
  ALL_ONES,
  COMPONENT_TYPES,
  type ComponentType,
  isTypedKind,
  nameIn,
  REGISTER_LETTERS,
  RESOURCE_CLASSES,
  RESOURCE_KINDS,
  type ResourceClass,
  type ResourceKind,
} from './enumerations.js';
import { nodesOf, numbersOf, Tags } from './tuples.js';

/** What a resource is, wherever it is bound. What its kind does not have is left out. */
export interface ResourceProperties {
  readonly class: ResourceClass;
  readonly kind: ResourceKind;
  /** Of a texture or a typed buffer. */
  readonly componentType?: ComponentType;
  readonly componentCount?: number;
  readonly sampleCount?: number;
  /** Of a structured buffer: the bytes in an element. */
  readonly stride?: number;
  /** Of a constant buffer, in bytes. */
  readonly size?: number;
  /** Of a feedback texture: 0 for the least mip level, 1 for the regions used. */
  readonly feedbackKind?: number;
  readonly isComparison?: boolean;
  readonly hasCounter?: boolean;
  readonly isGloballyCoherent?: boolean;
  readonly isReorderCoherent?: boolean;
  readonly isRasterizerOrdered?: boolean;
}

/** A run of registers. */
export interface Binding {
  readonly class: ResourceClass;
  readonly space: number;
  /** The first one. */
  readonly register: number;
  /** Infinity for an array without a bound. */
  readonly count: number;
}

/** A resource, or an array of them, that the shader declares. */
export interface Resource extends ResourceProperties, Binding {
  /** Its position among those of its class. */
  readonly id: number;
  /** A byte string. Empty if the shader's reflection was stripped. */
  readonly name: string;
  /** False in a library that leaves the register to the linker. `register` and `space` may then be 2^32 - 1. */
  readonly isBound: boolean;
  readonly hasAtomic64?: boolean;
  /** The struct that stands for its HLSL type, without any array around it. */
  readonly type: Type | undefined;
  /** The global that a library's code names it by. */
  readonly variable: GlobalVariable | undefined;
}

/** The operands that every resource's record starts with. */
export const ResourceField = { Id: 0, Symbol: 1, Name: 2, Space: 3, Register: 4, Count: 5 } as const;

/** The tags of the list that ends the record of an SRV or a UAV. */
export const ResourceTag = { ComponentType: 0, Stride: 1, Feedback: 2, Atomic64: 3, ReorderCoherent: 4 } as const;

/** The records of one class. */
export function resourceRecords(module: Module, resourceClass: ResourceClass): MetadataNode[] {
  return nodesOf(module.getNamedMetadata('dx.resources').at(0)?.getNode(RESOURCE_CLASSES.indexOf(resourceClass)));
}

/** The record that a resource was read from. */
export function recordOf(module: Module, resource: Pick<Resource, 'class' | 'id'>): MetadataNode | undefined {
  return resourceRecords(module, resource.class).find((record) => record.getNumber(ResourceField.Id) === resource.id);
}

/** In the order in which containers and Direct3D list them. */
export function readResources(module: Module): Resource[] {
  return (['CBV', 'Sampler', 'SRV', 'UAV'] as const).flatMap((resourceClass) =>
    resourceRecords(module, resourceClass).map((record) => readResource(resourceClass, record)),
  );
}

function readResource(resourceClass: ResourceClass, record: MetadataNode): Resource {
  const [id = 0, , , space = 0, register = 0, count = 1] = numbersOf(record);
  const symbol = record.getValue(ResourceField.Symbol);
  let type = symbol?.type.kind === 'pointer' ? symbol.type.pointee : undefined;
  while (type?.kind === 'array') type = type.element;
  return {
    name: record.getString(ResourceField.Name) ?? '',
    ...readProperties(resourceClass, record, type),
    id,
    space,
    register,
    count: count === ALL_ONES ? Infinity : count,
    isBound: register !== ALL_ONES,
    type,
    variable: variableOf(symbol),
  };
}

/** From model 6.6 the global is a handle, and the record casts it to the HLSL type. */
function variableOf(symbol: Value | undefined): GlobalVariable | undefined {
  const global = symbol?.kind === 'expression' && symbol.opcode === 'bitcast' ? symbol.operand(0) : symbol;
  return global?.kind === 'variable' ? global : undefined;
}

function readProperties(
  resourceClass: ResourceClass,
  record: MetadataNode,
  type: Type | undefined,
): ResourceProperties & Pick<Resource, 'hasAtomic64'> {
  const own = numbersOf(record).slice(6);
  if (resourceClass === 'CBV') return { class: 'CBV', kind: 'CBuffer', size: own[0] ?? 0 };
  if (resourceClass === 'Sampler') return { class: 'Sampler', kind: 'Sampler', isComparison: own[0] === 1 };
  const kind = nameIn(RESOURCE_KINDS, own[0]);
  const tags = new Tags(record.getNode(resourceClass === 'SRV' ? 8 : 10));
  return {
    class: resourceClass,
    kind,
    ...(isTypedKind(kind) && {
      componentType: nameIn(COMPONENT_TYPES, tags.number(ResourceTag.ComponentType)),
      componentCount: scalarCountOf(type?.kind === 'struct' ? type.fields[0] : undefined),
    }),
    ...(kind.startsWith('Texture2DMS') && resourceClass === 'SRV' && { sampleCount: own[1] }),
    ...(kind === 'StructuredBuffer' && { stride: tags.number(ResourceTag.Stride) ?? 0 }),
    ...(kind.startsWith('Feedback') && { feedbackKind: tags.number(ResourceTag.Feedback) ?? 0 }),
    ...(resourceClass === 'UAV' && {
      isGloballyCoherent: Boolean(own[1]),
      hasCounter: Boolean(own[2]),
      isRasterizerOrdered: Boolean(own[3]),
      isReorderCoherent: Boolean(tags.number(ResourceTag.ReorderCoherent)),
      hasAtomic64: Boolean(tags.number(ResourceTag.Atomic64)),
    }),
  };
}

function scalarCountOf(type: Type | undefined): number {
  if (type?.kind === 'struct') return type.fields.reduce((sum, field) => sum + scalarCountOf(field), 0);
  return type?.kind === 'array' || type?.kind === 'vector' ? type.length * scalarCountOf(type.element) : 1;
}

/** The last register, as a container spells it. */
export function lastRegisterOf({ register, count }: Binding): number {
  return count === Infinity ? ALL_ONES : (register + count - 1) >>> 0;
}

/** Whether two bindings have a register in common. */
export function overlap(a: Binding, b: Binding): boolean {
  return (
    a.class === b.class && a.space === b.space && a.register < b.register + b.count && b.register < a.register + a.count
  );
}

/** `t3`, `t3-t6`, or for an array without a bound `t3-`; then ` in space 1`, unless that is 0. */
export function describeBinding(binding: Binding): string {
  const { register, count, space } = binding;
  const letter = REGISTER_LETTERS[binding.class];
  const end = count === 1 ? '' : count === Infinity ? '-' : `-${letter}${register + count - 1}`;
  return `${letter}${register}${end}${space === 0 ? '' : ` in space ${space}`}`;
}
