/** How a plugin gives a launch its built-ins. Ids, barriers and collectives come from its work-item model instead. */
import type { Argument, CallSite, IrFunction, Module, Type } from '@gpuir/ir-core';
import { defineExtensionPoint, type ExtensionPoint } from '@gpuir/pass-registry';
import type { GroupSize } from '../work-items/work-item-model.js';
import type { Emitter, Register } from './emitter.js';
import type { ElementType, HostPointer } from './host.js';
import type { Scene } from './scene.js';

/** How an image or a texture is sampled. */
export interface Sampler {
  readonly filter: 'nearest' | 'linear';
  readonly address: 'clamp' | 'repeat' | 'mirror' | 'border';
  /** Whether coordinates run from 0 to 1. By default, as the target has it. */
  readonly normalized?: boolean;
  /** For a comparison: how the shader's value must relate to a texel. By default, `less-equal`. */
  readonly compare?: 'never' | 'less' | 'equal' | 'less-equal' | 'greater' | 'not-equal' | 'greater-equal' | 'always';
}

/** One of the launch's buffers. */
export interface BoundBuffer {
  readonly name: string;
  readonly pointer: HostPointer;
  readonly type: ElementType;
  /** Its size in bytes. A made-up buffer has no bounds: it repeats after that many. */
  readonly bytes: number;
  /** Values in a texel, if the launch file says. */
  readonly channels: number | undefined;
  /** Width, height and depth in texels, if the launch file says. */
  readonly size: GroupSize | undefined;
}

/** What a target may know of a launch. */
export interface LaunchContext {
  readonly module: Module;
  readonly kernel: IrFunction;
  readonly groups: GroupSize;
  readonly groupSize: GroupSize;
  readonly waveSize: number;
  readonly sharedMemory: number;
  /** Whether there is no launch file, so that a target should make up what is bound. */
  readonly isMadeUp: boolean;
  /** By register, spelled as `t0`, `u2,space1`, `u0,counter`, `heap3` or `samplerHeap3`, and without `,space0`. */
  readonly bindings: ReadonlyMap<string, BoundBuffer | Sampler | Scene<BoundBuffer>>;
  /** The buffer that an allocation is, if it is one. */
  bufferAt(allocation: number): BoundBuffer | undefined;
  /** For an integer argument that was given as a texture with a sampler, and is here seen as a pointer: the sampler. */
  samplerAt(handle: HostPointer): Sampler | undefined;
  /** A buffer of seeded values, the same for the same name. Call it only while the kernel is compiled. */
  makeUpBuffer(name: string, shape?: Partial<Pick<BoundBuffer, 'type' | 'channels' | 'size'>>): BoundBuffer;
  /** Memory of the target's own, by default global, the same for the same name. Call it only while the kernel is compiled. */
  allocate(name: string, contents: Uint8Array, kind?: 'global' | 'group'): HostPointer;
}

/** A call that a target may know. */
export interface BuiltInCall {
  readonly site: CallSite;
  /** The callee's name, or '' for inline assembly. */
  readonly name: string;
  /** The type of the result. */
  readonly type: Type;
  /** The registers of each argument. */
  readonly operands: readonly (readonly Register[])[];
}

/** What a target does in one launch. A `UsageError` that it throws ends the launch before it starts. */
export interface LaunchBuiltIns {
  /**
   * Adds the code of a call that has no body, and returns the registers of its result: none for `void`. It returns
   * undefined, having added nothing, for a call that is not its own. It is asked before the work-item model is.
   */
  call(call: BuiltInCall, emit: Emitter): readonly Register[] | undefined;
  /** What to pass for a sampler, or for a buffer that is an image or a texture. By default a buffer is its pointer. */
  argument?(argument: Argument, given: BoundBuffer | Sampler | undefined): HostPointer | undefined;
  /** Whether the language defines overflow and wide shifts, whatever flags its compiler writes. */
  readonly definesOverflow?: boolean;
  /** Whether the language defines integer division by zero, as all ones. */
  readonly definesDivisionByZero?: boolean;
  /** Whether `float` arithmetic takes a subnormal operand or result for a zero of the same sign. */
  readonly flushesSubnormals?: boolean;
}

/** A target's part in launches. A plugin exports it from its `/launch` entry point. */
export interface LaunchTarget {
  readonly name: string;
  /** The wave size for a kernel that states a range of them, where the launch gives none. */
  waveSize?(kernel: IrFunction): number | undefined;
  start(context: LaunchContext): LaunchBuiltIns;
}

/** Where a target's built-ins are. They are large, so only a launch loads them. */
export interface LaunchTargetLoader {
  appliesTo(module: Module): boolean;
  load(): Promise<LaunchTarget>;
}

/** The launch targets of all loaded plugins. Add one with `extensions: [launchTargets.entry(loader)]`. */
export const launchTargets: ExtensionPoint<LaunchTargetLoader> = defineExtensionPoint('ir-analysis/launch-targets');
