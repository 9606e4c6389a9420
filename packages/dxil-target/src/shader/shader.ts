/** The typed view of a shader. It holds nothing of its own: it reads the module and its container, and edits them. */
import { containerOf } from '@gpuir/ir-analysis';
import type { Builder, InstructionOf, Module, Type, Value } from '@gpuir/ir-core';
import { buildCall, type DxilOperands } from '../operations/build-call.js';
import { type ShaderModel, shaderModelOf } from '../shader-metadata.js';
import { readEntryPoints, type ShaderEntry, stageOf } from './entry-points.js';
import type { Stage } from './enumerations.js';
import { readFlags, type ShaderFlag, writeFlags } from './flags.js';
import { type BindingMove, buildHandle, type HandleOptions, moveBindings } from './handle-edits.js';
import { type HandleSource, traceHandle } from './handles.js';
import { reflectionOf, rootSignatureBytes, writeRootSignature } from './kept-parts.js';
import { type BufferField, readLayout } from './layouts.js';
import { appendResource, type NewResource } from './resource-edits.js';
import { readResources, type Resource } from './resources.js';
import { decodeRootSignature, type RootSignature } from './root-signature.js';
import { readSubobjects, type Subobject, writeSubobjects } from './subobjects.js';

/**
 * A compiled shader or library. What it returns is a snapshot: after an edit, ask again. Until the module is edited,
 * a resource or an entry point is the same object each time.
 */
export interface Shader {
  readonly module: Module;
  readonly model: ShaderModel;
  /** `library` for a library, whose entry points each have their own. */
  readonly stage: Stage;
  readonly entryPoints: readonly ShaderEntry[];
  /** Constant buffers, samplers, SRVs and UAVs, in that order. */
  readonly resources: readonly Resource[];
  readonly flags: ReadonlySet<ShaderFlag>;
  readonly rootSignature: RootSignature | undefined;
  readonly subobjects: readonly Subobject[];
  /** The names of the parts of the container that it came in. */
  readonly parts: readonly string[];

  /** The fields of a constant buffer, or of a structured buffer's element. Undefined if reflection was stripped. */
  fieldsOf(resource: Resource): readonly BufferField[] | undefined;
  /** Every place that the handle may come from. Undefined if one is unknown, as for a function's argument. */
  sourcesOf(handle: Value): readonly HandleSource[] | undefined;
  /** The resource behind a handle, if that is one declared resource on every path. */
  resourceOf(handle: Value): Resource | undefined;

  /** Declares a resource. Throws an `IrError` if its registers are taken. */
  addResource(resource: NewResource): Resource;
  /** Moves resources, all at once, in the metadata and the code. Throws an `IrError` at a clash. */
  moveResources(moves: readonly BindingMove[]): void;
  /** Inserts the calls that make a handle of the resource, in the way of the shader's model. */
  createHandle(builder: Builder, resource: Resource, options?: HandleOptions): Value;
  /**
   * Inserts a call of an operation, as in `call(builder, 'FMax', { a, b })`. Give the overload if no operand has its
   * type and there is a choice.
   */
  call(
    builder: Builder,
    operation: string,
    operands?: DxilOperands,
    overload?: Type | readonly Type[],
  ): InstructionOf<'call'>;
  /** `dxil-finalize` recomputes the flags that follow from the code, and keeps the others. */
  setFlags(flags: Iterable<ShaderFlag>): void;
  /** Replaces the root signature, or with undefined drops it. */
  setRootSignature(signature: RootSignature | undefined): void;
  setSubobjects(subobjects: readonly Subobject[]): void;
}

const views = new WeakMap<Module, Shader>();

/** The view of a module as a shader. Undefined unless its `!dx.shaderModel` names a stage. */
export function shaderOf(module: Module): Shader | undefined {
  if (stageOf(module) === undefined) return undefined;
  if (!views.has(module)) views.set(module, createView(module));
  return views.get(module);
}

function createView(module: Module): Shader {
  const untilEdited = <T>(read: (module: Module) => T): (() => T) => {
    let known: { value: T; editCount: number } | undefined;
    return () => {
      if (known?.editCount !== module.editCount) known = { value: read(module), editCount: module.editCount };
      return known.value;
    };
  };
  const entryPoints = untilEdited(readEntryPoints);
  const resources = untilEdited(namedResources);
  return {
    module,
    get model() {
      return shaderModelOf(module)!;
    },
    get stage() {
      return stageOf(module)!;
    },
    get entryPoints() {
      return entryPoints();
    },
    get resources() {
      return resources();
    },
    get flags() {
      return readFlags(module);
    },
    get rootSignature() {
      const bytes = rootSignatureBytes(module);
      return bytes && decodeRootSignature(module, bytes);
    },
    get subobjects() {
      return readSubobjects(module);
    },
    get parts() {
      return containerOf(module)?.parts.map((part) => part.name) ?? [];
    },
    fieldsOf(resource) {
      const reflection = reflectionOf(module);
      const reflected = reflection && counterpartOf(resource, readResources(reflection));
      return (reflected && readLayout(reflection, reflected)) ?? readLayout(module, resource);
    },
    sourcesOf: (handle) => traceHandle(handle, resources()),
    resourceOf(handle) {
      const found = new Set(traceHandle(handle, resources())?.map((source) => source.resource));
      return found.size === 1 ? [...found][0] : undefined;
    },
    addResource(resource) {
      const id = appendResource(module, resource, resources());
      return resources().find((each) => each.class === resource.class && each.id === id)!;
    },
    moveResources: (moves) => moveBindings(module, resources(), moves),
    createHandle: (builder, resource, options = {}) => buildHandle(builder, resource, options),
    call: (builder, operation, operands = {}, overload) => buildCall(builder, operation, operands, overload),
    setFlags: (flags) => writeFlags(module, flags),
    setRootSignature: (signature) => writeRootSignature(module, signature),
    setSubobjects: (subobjects) => writeSubobjects(module, subobjects),
  };
}

/** The resources, with the names from the container's reflection where the program has none. */
function namedResources(module: Module): Resource[] {
  const resources = readResources(module);
  const reflection = resources.some((resource) => resource.name === '') ? reflectionOf(module) : undefined;
  if (reflection === undefined) return resources;
  const reflected = readResources(reflection);
  return resources.map((resource) => ({
    ...resource,
    name: resource.name || (counterpartOf(resource, reflected)?.name ?? ''),
  }));
}

/** A library's ids change when a resource is dropped, but it keeps its names. */
function counterpartOf(resource: Resource, reflected: readonly Resource[]): Resource | undefined {
  const candidates = reflected.filter((each) => each.class === resource.class && each.kind === resource.kind);
  const named = resource.name === '' ? candidates : candidates.filter((each) => each.name === resource.name);
  return named.find((each) => each.id === resource.id) ?? (resource.name === '' ? undefined : named[0]);
}
