/**
 * Handles, and what the launch binds to them. A handle of a buffer is a pointer to it, one of a sampler or a
 * scene is a null pointer plus its number, and one of an empty register is null. What kind of resource it is, and which
 * buffers it may be, is worked out while the shader is compiled.
 */
import type {
  BoundBuffer,
  ElementType,
  HostPointer,
  LaunchContext,
  Register,
  Sampler,
  Scene,
} from '@gpuir/ir-analysis';
import { fromByteString, type Type } from '@gpuir/ir-core';
import { LaunchError } from '@gpuir/ir-launch';
import { dxilOperationOf } from '../operations/operations.js';
import { REGISTER_LETTERS } from '../shader/enumerations.js';
import { annotationOf, type HandleSource, numberOf } from '../shader/handles.js';
import type { Binding, ResourceProperties } from '../shader/resources.js';
import { type Shader, shaderOf } from '../shader/shader.js';
import type { Implementation, Implementations, OperationCall } from './operation-call.js';
import { Instance } from './ray-traversal.js';
import { type SamplerState, stateOfSampler, stateOfStaticSampler } from './samplers.js';

/** The buffers that a handle may stand for at one operation. */
export interface View {
  readonly properties: ResourceProperties;
  readonly buffers: readonly BoundBuffer[];
  /** To the start of the one that it does stand for. */
  readonly pointer: Register;
  /** An `i32`: that one's position in `buffers`. */
  readonly choice: Register;
  /** Whether the handle is from a heap at a computed index, so that `buffers` may hold some of other kinds. */
  readonly isGuess: boolean;
}

/** What a handle that is no buffer's may stand for at one operation. */
export interface Choice<State> {
  readonly states: readonly State[];
  /** An `i32`: the position of the one that it does stand for. */
  readonly choice: Register;
}

interface SceneState {
  readonly instances: readonly Instance[];
}

type Bound = BoundBuffer | SamplerState | SceneState;

const NOTHING: HostPointer = { allocation: 0, offset: 0 };
const MADE_UP_SAMPLER = stateOfSampler({ filter: 'linear', address: 'clamp' });

const isBuffer = (bound: Bound): bound is BoundBuffer => 'pointer' in bound;
const isScene = (bound: Bound): bound is SceneState => 'instances' in bound;
const isSampler = (bound: Bound): bound is SamplerState => 'isLinear' in bound;

const A_BUFFER = "a buffer's name";
const A_SAMPLER = 'a sampler, such as { "filter": "linear", "address": "clamp" }';
const A_SCENE = 'a scene, such as { "instances": [{ "geometries": [{ "triangles": NAME }] }] }';

function stateOf(given: BoundBuffer | Sampler | Scene<BoundBuffer>): Bound {
  if ('instances' in given) return { instances: given.instances.map((each, index) => new Instance(each, index)) };
  return 'filter' in given ? stateOfSampler(given) : given;
}

function registerName(binding: Pick<Binding, 'class' | 'space'>, register: number): string {
  return `${REGISTER_LETTERS[binding.class]}${register}${binding.space === 0 ? '' : `,space${binding.space}`}`;
}

/** The key in a launch's `bindings` that an index stands for. Undefined if it is outside the resource's array. */
function keyOf({ resource, heap, firstIndex }: HandleSource, index: number): string | undefined {
  if (heap !== undefined) return `${heap === 'sampler' ? 'samplerHeap' : 'heap'}${index}`;
  const element = index - firstIndex;
  return resource && element >= 0 && element < resource.count
    ? registerName(resource, resource.register + element)
    : undefined;
}

const fixedIndexOf = ({ index }: HandleSource): number | undefined => (index === undefined ? 0 : numberOf(index));

function describe(source: HandleSource): string {
  const { resource, heap } = source;
  const key = keyOf(source, fixedIndexOf(source) ?? source.firstIndex);
  const name = resource?.name ? `'${fromByteString(resource.name)}'` : undefined;
  if (fixedIndexOf(source) === undefined)
    return heap ? `the ${heap} heap` : `the array ${name ? `${name} ` : ''}that starts at ${key}`;
  return key === undefined ? `an element beyond the array ${name ?? 'of resources'}` : name ? `${key} (${name})` : key;
}

function elementTypeOf(type: Type): ElementType {
  return `${type.kind === 'float' ? 'f' : 'u'}${'bits' in type ? type.bits : 32}` as ElementType;
}

export class Bindings {
  /** Without the flag, `half` and `i16` are the minimum-precision types, which take four bytes of a buffer. */
  readonly hasNarrowTypes: boolean;
  readonly shader: Shader | undefined;
  private readonly bound = new Map<string, Bound>();
  private readonly states: readonly Bound[];

  constructor(readonly context: LaunchContext) {
    this.shader = shaderOf(context.module);
    this.hasNarrowTypes = this.shader?.flags.has('NativeLowPrecision') ?? false;
    for (const sampler of this.shader?.rootSignature?.staticSamplers ?? [])
      this.bound.set(registerName({ ...sampler, class: 'Sampler' }, sampler.register), stateOfStaticSampler(sampler));
    for (const [key, given] of context.bindings) this.bound.set(key, stateOf(given));
    this.states = [...this.bound.values()].filter((each) => !isBuffer(each));
  }

  /** The result of a call that makes a handle. */
  create({ site, emit, type }: OperationCall): Register {
    const pointerType = emit.zero(type)[0].type;
    const source = this.shader?.sourcesOf(site)?.[0];
    if (source === undefined || this.context.isMadeUp) return emit.pointer(NOTHING, pointerType);
    const handles = new Map([...this.reachedBy(source)].map(([index, each]) => [index, this.handleOf(each)]));
    const find = (index: number): HostPointer => handles.get(index) ?? NOTHING;
    const fixed = fixedIndexOf(source);
    return fixed === undefined
      ? emit.apply(find, pointerType, emit.value(source.index!))
      : emit.pointer(find(fixed), pointerType);
  }

  /** What the call's first operand stands for. `type` is that of the values that the call reads or writes. */
  viewOf(call: OperationCall, type: Type): View {
    const { emit, operation } = call;
    const [name] = operation.operands;
    const [handle] = call.lanes(name);
    const value = call.site.operand(1);
    const sources = this.shader?.sourcesOf(value);
    const properties =
      dxilOperationOf(value)?.name === 'AnnotateHandle' ? annotationOf(value) : sources?.[0]?.properties;
    if (properties === undefined)
      throw new LaunchError(`${operation.name} is given a handle that cannot be traced to a resource`);
    const only = (buffer: BoundBuffer): View => {
      const pointer = emit.pointer(buffer.pointer, handle.type);
      return { properties, buffers: [buffer], pointer, choice: call.int(0), isGuess: false };
    };
    if (this.context.isMadeUp) return only(this.makeUp(sources?.[0], elementTypeOf(type)));

    const buffers = this.candidatesOf(sources, isBuffer, A_BUFFER);
    if (buffers.length === 1 && sources?.every((source) => fixedIndexOf(source) !== undefined)) return only(buffers[0]);
    const positions = new Map(buffers.map(({ pointer }, position) => [pointer.allocation, position]));
    const choice = this.choose(call, handle, sources, ({ allocation }) => positions.get(allocation) ?? -1);
    const isGuess = sources?.some((source) => source.heap && fixedIndexOf(source) === undefined) ?? true;
    return { properties, buffers, pointer: handle, choice, isGuess };
  }

  /** For the call's first operand, a feedback map. No shader can read one, and its layout is the driver's own. */
  requireUnbound({ site }: OperationCall): void {
    const bound = this.shader?.sourcesOf(site.operand(1))?.find((source) => this.reachedBy(source).size > 0);
    if (bound !== undefined && (bound.heap === undefined || fixedIndexOf(bound) !== undefined))
      throw new LaunchError(
        `bindings: ${describe(bound)} is a feedback map, which a launch does not fill: leave it out`,
      );
  }

  samplersOf(call: OperationCall): Choice<SamplerState> {
    return this.statesOf(call, isSampler, A_SAMPLER, MADE_UP_SAMPLER);
  }

  /** A made-up scene is empty. */
  scenesOf(call: OperationCall): Choice<SceneState> {
    return this.statesOf(call, isScene, A_SCENE, { instances: [] });
  }

  /** The counter that goes with a buffer: the one that the launch binds beside it, or else one that starts at zero. */
  counterOf(buffer: BoundBuffer): HostPointer {
    for (const [key, bound] of this.bound) {
      const counter = bound === buffer ? this.bound.get(`${key},counter`) : undefined;
      if (counter !== undefined && isBuffer(counter)) return counter.pointer;
    }
    return this.context.allocate(`the counter of '${buffer.name}'`, new Uint8Array(4));
  }

  /** What the call's second operand stands for. */
  private statesOf<State extends Bound>(
    call: OperationCall,
    fits: (bound: Bound) => bound is State,
    wanted: string,
    madeUp: State,
  ): Choice<State> {
    if (this.context.isMadeUp) return { states: [madeUp], choice: call.int(0) };
    const sources = this.shader?.sourcesOf(call.site.operand(2));
    const states = this.candidatesOf(sources, fits, wanted);
    const position = ({ offset }: HostPointer): number => states.indexOf(this.states[offset - 1] as State);
    return { states, choice: this.choose(call, call.operands[1][0], sources, position) };
  }

  private choose(
    { emit }: OperationCall,
    handle: Register,
    sources: readonly HandleSource[] | undefined,
    position: (handle: HostPointer) => number,
  ): Register {
    const choice = emit.apply(position, emit.types.i32, [handle]);
    const what = sources?.length ? `an element of ${describe(sources[0])}` : 'a handle';
    emit.stop(`uses ${what} to which nothing is bound`, emit.compare('slt', choice, emit.constant(choice.type, 0)));
    return choice;
  }

  /** Each type has a buffer of its own, so that the bits of a made-up float are never taken for a count. */
  private makeUp(source: HandleSource | undefined, type: ElementType): BoundBuffer {
    const { groups, groupSize } = this.context;
    const [x, y, z] = groups.map((count, axis) => count * groupSize[axis]);
    const name = source?.resource ? registerName(source.resource, source.resource.register) : 'heap';
    return this.context.makeUpBuffer(`${name} as ${type}`, { type, size: [x, y, z] });
  }

  private candidatesOf<State extends Bound>(
    sources: readonly HandleSource[] | undefined,
    fits: (bound: Bound) => bound is State,
    wanted: string,
  ): State[] {
    const all = sources?.flatMap((source) => {
      const reached = [...this.reachedBy(source).values()];
      if (reached.length === 0) throw new LaunchError(`bindings: nothing is bound to ${describe(source)}`);
      if (!reached.some(fits)) throw new LaunchError(`bindings: ${describe(source)} needs ${wanted}`);
      return reached;
    });
    return [...new Set(all ?? this.bound.values())].filter(fits);
  }

  /** What is bound, by each index that the source may have. */
  private reachedBy(source: HandleSource): Map<number, Bound> {
    const fixed = fixedIndexOf(source);
    const shift = source.firstIndex - (source.resource?.register ?? 0);
    const reached = new Map<number, Bound>();
    for (const [key, bound] of this.bound) {
      const index = fixed ?? Number(/\d+/.exec(key)) + shift;
      if (keyOf(source, index) === key) reached.set(index, bound);
    }
    return reached;
  }

  private handleOf(bound: Bound): HostPointer {
    return isBuffer(bound) ? bound.pointer : { allocation: 0, offset: this.states.indexOf(bound) + 1 };
  }
}

const create: Implementation = (call, bindings) => [bindings.create(call)];

export const HANDLE_OPERATIONS: Implementations = {
  CreateHandle: create,
  CreateHandleForLib: create,
  CreateHandleFromBinding: create,
  CreateHandleFromHeap: create,
  AnnotateHandle: (call) => call.lanes('res'),
};
