/** Makes handles, and moves a resource to other registers in the code that makes its handles. */
import {
  Builder,
  type Constant,
  constantAggregate,
  constantInt,
  type InstructionOf,
  isOpcode,
  type Module,
  type Value,
} from '@gpuir/ir-core';
import { buildCall } from '../operations/build-call.js';
import { fixedStruct } from '../operations/operation-types.js';
import { dxilOperandOf } from '../operations/operations.js';
import { shaderModelOf } from '../shader-metadata.js';
import { shaderError } from './bytes.js';
import { RESOURCE_CLASSES } from './enumerations.js';
import { annotationFor, handleCreatedBy, type HandleSource } from './handles.js';
import { requireFree, requireWholeRecords, setNumber } from './resource-edits.js';
import { type Binding, lastRegisterOf, recordOf, type Resource, ResourceField } from './resources.js';
import { word } from './tuples.js';

/** Which element of an array of resources a handle is for. */
export interface HandleOptions {
  /** Counted from the array's start. By default 0. */
  readonly index?: Value | number;
  /** Whether the index may differ within a wave. */
  readonly isNonUniform?: boolean;
}

/** One resource's new place. */
export interface BindingMove {
  readonly resource: Resource;
  readonly register: number;
  readonly space: number;
}

/** Makes a handle in the way that the shader's model demands. */
export function buildHandle(builder: Builder, resource: Resource, options: HandleOptions): Value {
  const { module } = builder.block.parent;
  const { index = 0, isNonUniform: nonUniformIndex = false } = options;
  const annotates = (shaderModelOf(module)?.minor ?? 0) >= 6;
  let handle: Value;
  if (resource.variable !== undefined && shaderModelOf(module)?.stage === 'lib') {
    const { variable } = resource;
    let [pointer, type]: [Value, typeof variable.valueType] = [variable, variable.valueType];
    if (type.kind === 'array') {
      const element = builder.getelementptr(type, variable, [0, index], { flags: ['inbounds'] });
      if (nonUniformIndex) element.setMetadata('dx.nonuniform', module.metadataTuple([word(module, 1)]));
      [pointer, type] = [element, type.element];
    }
    handle = buildCall(builder, 'CreateHandleForLib', { Resource: builder.load(type, pointer, { alignment: 4 }) });
  } else {
    const register =
      typeof index === 'number'
        ? resource.register + index
        : builder.binary('add', index, word(module, resource.register));
    const place = { index: register, nonUniformIndex };
    const id = { resourceClass: RESOURCE_CLASSES.indexOf(resource.class), rangeId: resource.id };
    handle = annotates
      ? buildCall(builder, 'CreateHandleFromBinding', { bind: bindingConstant(module, resource), ...place })
      : buildCall(builder, 'CreateHandle', { ...id, ...place });
  }
  if (!annotates) return handle;
  const words = annotationFor(resource).map((each) => word(module, each));
  const props = constantAggregate(fixedStruct(module, 'ResourceProperties'), words);
  return buildCall(builder, 'AnnotateHandle', { res: handle, props });
}

function bindingConstant(module: Module, binding: Binding): Constant {
  return constantAggregate(fixedStruct(module, 'ResBind'), [
    ...[binding.register, lastRegisterOf(binding), binding.space].map((each) => word(module, each)),
    constantInt(module.types.i8, RESOURCE_CLASSES.indexOf(binding.class)),
  ]);
}

/** Makes all the moves at once, so resources may swap. If any cannot be made, it throws and changes nothing. */
export function moveBindings(module: Module, resources: readonly Resource[], moves: readonly BindingMove[]): void {
  requireWholeRecords(module);
  const places = new Map<Resource, Resource>();
  for (const { resource, register, space } of moves) {
    const current = resources.find((each) => each.class === resource.class && each.id === resource.id);
    if (current === undefined) throw new Error(`the shader has no ${resource.class} with the id ${resource.id}`);
    places.set(current, { ...current, register, space, isBound: true });
  }
  const after = resources.map((resource) => places.get(resource) ?? resource);
  for (const place of places.values()) {
    const others = after.filter((other) => other !== place);
    requireFree(module, place, others);
  }
  const sources = module
    .definitions()
    .flatMap((fn) => fn.instructions())
    .flatMap((instruction) => handleCreatedBy(instruction, resources) ?? [])
    .filter(({ creation }) => dxilOperandOf(creation, 'nonUniformIndex') && !dxilOperandOf(creation, 'samplerHeap'));
  if (places.size > 0 && sources.some((source) => source.resource === undefined)) {
    throw shaderError(module, 'cannot move a binding: the code makes a handle that names none of the resources');
  }

  for (const [resource, place] of places) {
    const own = sources.filter((source) => source.resource === resource);
    shiftIndices(module, own, place.register - resource.register);
    for (const { creation } of own) {
      const binding = dxilOperandOf(creation, 'bind');
      if (binding !== undefined) creation.replaceOperand(binding, bindingConstant(module, place));
    }
    const record = recordOf(module, resource)!;
    setNumber(module, record, ResourceField.Space, place.space);
    setNumber(module, record, ResourceField.Register, place.register);
  }
}

/** A handle's index counts from register 0, so DXC adds the first register to it. That sum is edited if it can be. */
function shiftIndices(module: Module, sources: readonly HandleSource[], distance: number): void {
  if (distance === 0) return;
  const creations = new Set<Value>(sources.map((source) => source.creation));
  const shifted = new Set<Value>();
  const plus = (constant: { unsigned: bigint }): Constant => word(module, (Number(constant.unsigned) + distance) >>> 0);
  for (const { creation, index } of sources) {
    if (index === undefined || shifted.has(index)) continue;
    if (index.kind === 'int') {
      setIndex(creation, plus(index));
    } else if (
      isOpcode(index, 'add') &&
      index.right.kind === 'int' &&
      index.users().every((user) => creations.has(user))
    ) {
      index.setOperand(1, plus(index.right));
      for (const flag of index.flags()) index.setFlag(flag, false);
      shifted.add(index);
    } else {
      setIndex(creation, Builder.before(creation).binary('add', index, word(module, distance >>> 0)));
    }
  }
}

/** In both calls that take an index, only the non-uniform flag follows it. */
function setIndex(creation: InstructionOf<'call'>, index: Value): void {
  creation.setOperand(creation.argumentCount - 2, index);
}
