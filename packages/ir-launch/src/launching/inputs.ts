/** The buffers of a launch, given or made up, and what targets may ask about them. */
import type {
  BoundBuffer,
  ElementType,
  GroupSize,
  HostPointer,
  LaunchContext,
  Sampler,
  Scene,
  SceneGeometry,
} from '@gpuir/ir-analysis';
import type { IrFunction, Module } from '@gpuir/ir-core';
import type { Program } from '../compiler/program.js';
import { LaunchError } from '../launch-error.js';
import type { Allocation } from '../memory/layout.js';
import {
  bytesOf,
  ELEMENT_TYPE_NAMES,
  ELEMENT_TYPES,
  sizeOfElement,
  type TypedArray,
} from '../numbers/element-types.js';
import { fillSeeded } from '../numbers/seeded.js';
import type { LaunchBuffer, LaunchDescription } from './description.js';

/** A made-up buffer repeats after this many bytes, and its integers are below the limit, so that they index little. */
const MADE_UP_BYTES = 2 ** 16;
export const MADE_UP_LIMIT = 16;

export interface Buffer extends BoundBuffer, Pick<LaunchBuffer, 'expect' | 'ulps' | 'epsilon'> {
  readonly allocation: Allocation;
}

/** By name rather than by `instanceof`, since a test runner's arrays may be of another realm. */
function typeOfArray(array: TypedArray): ElementType | undefined {
  return ELEMENT_TYPE_NAMES.find((type) => ELEMENT_TYPES[type].array.name === array[Symbol.toStringTag]);
}

function registerOf(spelling: string): string {
  const match = /^(?:([tubs])(\d+)(?:,space(\d+))?|(heap|samplerheap)(\d+))(,counter)?$/.exec(
    spelling.replace(/\s/g, '').toLowerCase(),
  );
  if (match === null)
    throw new LaunchError(
      `bindings: '${spelling}' is not a register such as t0, "u2,space1", b0, s0, heap3 or samplerHeap3`,
    );
  const [, letter, number, space, heap, entry, counter = ''] = match;
  if (heap) return (heap === 'heap' ? heap : 'samplerHeap') + Number(entry) + counter;
  return letter + Number(number) + (Number(space) ? `,space${Number(space)}` : '') + counter;
}

export class Inputs implements LaunchContext {
  readonly module: Module;
  readonly groups: GroupSize;
  readonly groupSize: GroupSize;
  readonly waveSize: number;
  readonly sharedMemory: number;
  readonly buffers = new Map<string, Buffer>();
  readonly bindings = new Map<string, BoundBuffer | Sampler | Scene<BoundBuffer>>();
  private readonly byAllocation = new Map<number, Buffer>();
  private readonly samplers: Sampler[] = [];
  private readonly targetMemory = new Map<string, HostPointer>();

  constructor(
    private readonly program: Program,
    readonly kernel: IrFunction,
    description: LaunchDescription,
    readonly isMadeUp: boolean,
  ) {
    this.module = kernel.module;
    ({ groups: this.groups, groupSize: this.groupSize, waveSize: this.waveSize } = program.shape);
    this.sharedMemory = description.sharedMemory ?? 0;
    for (const [name, given] of Object.entries(description.buffers ?? {}))
      this.addBuffer(name, ArrayBuffer.isView(given) ? { data: given } : given);
    for (const [spelling, bound] of Object.entries(description.bindings ?? {}))
      this.bindings.set(registerOf(spelling), this.resolve(bound, `bindings.${spelling}`));
  }

  named(name: string, asker: string): Buffer {
    const buffer = this.buffers.get(name);
    if (buffer !== undefined) return buffer;
    const known = [...this.buffers.keys()].join(', ') || 'none';
    throw new LaunchError(`${asker}: there is no buffer '${name}' (the launch has ${known})`);
  }

  bufferAt(allocation: number): BoundBuffer | undefined {
    return this.byAllocation.get(allocation);
  }

  /** A texture's handle is the address of its buffer, plus the number of its sampler. */
  handleOf(texture: Sampler & { readonly texture: string }, asker: string): HostPointer {
    return { ...this.named(texture.texture, asker).pointer, offset: this.samplers.push(texture) };
  }

  samplerAt({ offset }: HostPointer): Sampler | undefined {
    return this.samplers[offset - 1];
  }

  makeUpBuffer(name: string, { type, channels, size }: Parameters<LaunchContext['makeUpBuffer']>[1] = {}): Buffer {
    const seed = this.buffers.size;
    const initialize = (bytes: Uint8Array, { floatBytes }: Allocation): void =>
      fillSeeded(bytes, type ?? (floatBytes > 0 ? (`f${8 * floatBytes}` as ElementType) : 'u32'), seed, MADE_UP_LIMIT);
    return (
      this.buffers.get(name) ??
      this.register(
        { name, type: type ?? 'u32', bytes: MADE_UP_BYTES, channels, size },
        { initialize, isUnbounded: true },
      )
    );
  }

  allocate(name: string, contents: Uint8Array, kind: 'global' | 'group' = 'global'): HostPointer {
    if (!this.targetMemory.has(name)) {
      const { id } = this.program.layout.add({
        kind,
        label: name,
        size: contents.length,
        initialize: (bytes) => bytes.set(contents),
      });
      this.targetMemory.set(name, { allocation: id, offset: 0 });
    }
    return this.targetMemory.get(name)!;
  }

  private resolve(bound: string | Sampler | Scene, asker: string): BoundBuffer | Sampler | Scene<BoundBuffer> {
    const find = (name: string): BoundBuffer => this.named(name, asker);
    if (typeof bound === 'string') return find(bound);
    if (!('instances' in bound)) return bound;
    const resolveGeometry = (given: SceneGeometry): SceneGeometry<BoundBuffer> =>
      'boxes' in given
        ? { ...given, boxes: find(given.boxes) }
        : {
            ...given,
            triangles: find(given.triangles),
            indices: given.indices === undefined ? undefined : find(given.indices),
          };
    return {
      instances: bound.instances.map((each) => ({ ...each, geometries: each.geometries.map(resolveGeometry) })),
    };
  }

  private addBuffer(name: string, given: LaunchBuffer): void {
    const { data, count, expect, ulps, epsilon, channels } = given;
    const refuse = (problem: string): never => {
      throw new LaunchError(`buffers.${name}: ${problem}`);
    };
    const type =
      given.type ?? (data && typeOfArray(data)) ?? (expect && typeOfArray(expect)) ?? refuse('give its type');
    const unit = sizeOfElement(type);
    const bytes = data?.byteLength ?? (count ?? refuse('give its contents, or a count')) * unit;
    if (!Number.isInteger(bytes / unit) || bytes < 0) refuse(`${bytes} bytes are not a whole number of ${type} values`);
    if (expect && expect.byteLength !== bytes)
      refuse(`it has ${bytes / unit} values, but ${expect.byteLength / unit} are expected`);
    const size = given.size && ([given.size[0], given.size[1] ?? 1, given.size[2] ?? 1] as const);
    const needed = size ? size[0] * size[1] * size[2] * (channels ?? 1) : 0;
    if (needed > bytes / unit) refuse(`its size and channels need ${needed} values, but it has ${bytes / unit}`);
    const initialize = data && ((memory: Uint8Array): void => memory.set(bytesOf(data)));
    this.register({ name, type, bytes, channels, size, expect, ulps, epsilon }, { initialize });
  }

  private register(facts: Omit<Buffer, 'allocation' | 'pointer'>, plan: Partial<Allocation['plan']>): Buffer {
    const { name, bytes, type } = facts;
    const allocation = this.program.layout.add({
      kind: 'buffer',
      label: `the buffer '${name}'`,
      size: bytes,
      elementBytes: sizeOfElement(type),
      ...plan,
    });
    const buffer = { ...facts, allocation, pointer: { allocation: allocation.id, offset: 0 } };
    this.buffers.set(name, buffer);
    this.byAllocation.set(allocation.id, buffer);
    return buffer;
  }
}
