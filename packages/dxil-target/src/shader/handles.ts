/** Traces a handle back to the call that made it, and so to its resource. */
import { pointerSourceOf } from '@gpuir/ir-analysis';
import { elementOf, type InstructionOf, isOpcode, type Value } from '@gpuir/ir-core';
import { dxilOperandOf, dxilOperationOf } from '../operations/operations.js';
import { COMPONENT_TYPES, isTypedKind, nameIn, RESOURCE_CLASSES, RESOURCE_KINDS } from './enumerations.js';
import type { Resource, ResourceProperties } from './resources.js';

/** One place that a handle may come from. */
export interface HandleSource {
  /** The call of `CreateHandle`, `CreateHandleFromBinding`, `CreateHandleForLib` or `CreateHandleFromHeap`. */
  readonly creation: InstructionOf<'call'>;
  /** Undefined for a handle from a descriptor heap, or one that a library function was handed. */
  readonly resource: Resource | undefined;
  /** The descriptor heap that it indexes, if any. */
  readonly heap: 'resource' | 'sampler' | undefined;
  /**
   * Chooses the element of the array or the heap: the element is `index - firstIndex`. Undefined for a library's
   * resource that is no array.
   */
  readonly index: Value | undefined;
  readonly firstIndex: number;
  /** Whether the source says `NonUniformResourceIndex`. */
  readonly isNonUniform: boolean;
  /** What an `AnnotateHandle` on the way says, or else the resource's own. */
  readonly properties: ResourceProperties | undefined;
}

/** All places, through annotations, phis and selects. Undefined if one is unknown, as an argument is. */
export function traceHandle(handle: Value, resources: readonly Resource[]): HandleSource[] | undefined {
  const sources: HandleSource[] = [];
  // A map visits what is added while it is being walked.
  const reached = new Map<Value, ResourceProperties | undefined>([[handle, undefined]]);
  for (const [value, annotated] of reached) {
    const follow = (next: Value, properties = annotated): unknown => reached.has(next) || reached.set(next, properties);
    const inner = dxilOperationOf(value)?.name === 'AnnotateHandle' ? dxilOperandOf(value, 'res') : undefined;
    if (inner !== undefined) follow(inner, annotated ?? annotationOf(value));
    else if (isOpcode(value, 'phi')) value.incoming().forEach((each) => follow(each.value));
    else if (isOpcode(value, 'select')) [value.trueValue, value.falseValue].forEach((each) => follow(each));
    else if (value.kind !== 'undef' && value.kind !== 'poison') {
      const source = handleCreatedBy(value, resources);
      if (source === undefined) return undefined;
      sources.push({ ...source, properties: annotated ?? source.properties });
    }
  }
  return sources;
}

/** What the value makes a handle of, if it is a call that makes one. */
export function handleCreatedBy(creation: Value, resources: readonly Resource[]): HandleSource | undefined {
  if (!isOpcode(creation, 'call')) return undefined;
  const number = (name: string): number | undefined => numberOf(dxilOperandOf(creation, name));
  const of = (resource: Resource | undefined): HandleSource => ({
    creation,
    resource,
    heap: undefined,
    index: dxilOperandOf(creation, 'index'),
    firstIndex: resource?.register ?? 0,
    isNonUniform: number('nonUniformIndex') === 1,
    properties: resource,
  });
  switch (dxilOperationOf(creation)?.name) {
    case 'CreateHandle': {
      const [resourceClass, id] = [RESOURCE_CLASSES[number('resourceClass') ?? -1], number('rangeId')];
      return of(resources.find((each) => each.class === resourceClass && each.id === id));
    }
    case 'CreateHandleFromBinding': {
      const [register, , space, classNumber = -1] = fieldsOf(dxilOperandOf(creation, 'bind'), 4);
      const resourceClass = RESOURCE_CLASSES[classNumber];
      return of(
        resources.find((each) => each.class === resourceClass && each.space === space && each.register === register),
      );
    }
    case 'CreateHandleFromHeap':
      return { ...of(undefined), heap: number('samplerHeap') === 1 ? 'sampler' : 'resource' };
    case 'CreateHandleForLib': {
      const { base, index, isNonUniform } = libraryAccessOf(dxilOperandOf(creation, 'Resource'));
      const resource = base && resources.find((each) => each.variable === base);
      return { ...of(resource), index, firstIndex: 0, isNonUniform };
    }
    default:
      return undefined;
  }
}

/** A library loads a resource from its global, through a GEP if that is an array. */
function libraryAccessOf(loaded: Value | undefined): { base?: Value; index?: Value; isNonUniform: boolean } {
  if (loaded === undefined || !isOpcode(loaded, 'load')) return { isNonUniform: false };
  let [base, index, isNonUniform]: [Value, Value | undefined, boolean] = [loaded.pointer, undefined, false];
  const seen = new Set<Value>();
  for (let next; !seen.has(base) && (next = pointerSourceOf(base)) !== undefined; base = next) {
    seen.add(base);
    if ((base.kind !== 'instruction' && base.kind !== 'expression') || base.opcode !== 'getelementptr') continue;
    index ??= base.operand(base.operandCount - 1);
    isNonUniform ||= base.kind === 'instruction' && base.getMetadata('dx.nonuniform') !== undefined;
  }
  return { base, index, isNonUniform };
}

/** The value of an integer constant. */
export function numberOf(value: Value | undefined): number | undefined {
  return value?.kind === 'int' ? Number(value.unsigned) : undefined;
}

function fieldsOf(struct: Value | undefined, count: number): (number | undefined)[] {
  return Array.from({ length: count }, (_, index) => struct && numberOf(elementOf(struct, index)));
}

/** The bits of an annotation's first word, above the kind. */
const Bit = {
  Uav: 1 << 12,
  RasterizerOrdered: 1 << 13,
  Coherent: 1 << 14,
  CounterOrComparison: 1 << 15,
  Reorder: 1 << 16,
};

/** What a call of `AnnotateHandle` says of its handle. */
export function annotationOf(call: Value): ResourceProperties | undefined {
  const [first, second = 0] = fieldsOf(dxilOperandOf(call, 'props'), 2);
  if (first === undefined) return undefined;
  const kind = nameIn(RESOURCE_KINDS, first & 0xff);
  const has = (bit: number): boolean => (first & bit) !== 0;
  if (kind === 'CBuffer') return { class: 'CBV', kind, size: second };
  if (kind === 'Sampler') return { class: 'Sampler', kind, isComparison: has(Bit.CounterOrComparison) };
  return {
    class: has(Bit.Uav) ? 'UAV' : 'SRV',
    kind,
    ...(isTypedKind(kind) && {
      componentType: nameIn(COMPONENT_TYPES, second & 0xff),
      componentCount: (second >> 8) & 0xff,
    }),
    ...(kind.startsWith('Texture2DMS') && { sampleCount: (second >> 16) & 0xff }),
    ...(kind === 'StructuredBuffer' && { stride: second }),
    ...(kind.startsWith('Feedback') && { feedbackKind: second }),
    ...(has(Bit.Uav) && {
      isGloballyCoherent: has(Bit.Coherent),
      hasCounter: has(Bit.CounterOrComparison),
      isRasterizerOrdered: has(Bit.RasterizerOrdered),
      isReorderCoherent: has(Bit.Reorder),
    }),
  };
}

/** The two words with which `AnnotateHandle` says this. */
export function annotationFor(properties: ResourceProperties): [number, number] {
  const { kind, componentType = 'unknown', componentCount = 0, sampleCount = 0 } = properties;
  const first =
    RESOURCE_KINDS.indexOf(kind) |
    (properties.class === 'UAV' ? Bit.Uav : 0) |
    (properties.isRasterizerOrdered ? Bit.RasterizerOrdered : 0) |
    (properties.isGloballyCoherent ? Bit.Coherent : 0) |
    (properties.hasCounter || properties.isComparison ? Bit.CounterOrComparison : 0) |
    (properties.isReorderCoherent ? Bit.Reorder : 0);
  const typed = COMPONENT_TYPES.indexOf(componentType) | (componentCount << 8) | (sampleCount << 16);
  return [first, properties.size ?? properties.stride ?? properties.feedbackKind ?? typed];
}
