/** What a launch is given, and what it gives back. A launch file says the same things in JSON. */
import type { ElementType, LaunchTarget, Sampler, Scene } from '@gpuir/ir-analysis';
import type { IrFunction } from '@gpuir/ir-core';
import type { Registry, RuleFinding } from '@gpuir/pass-registry';
import type { LaunchRule } from '../checks/finding-log.js';
import type { TypedArray } from '../numbers/element-types.js';

/** A buffer that needs more said of it than a typed array says. It has `data`, or else a `count` and is uninitialized. */
export interface LaunchBuffer {
  /** By default, that of `data`. */
  readonly type?: ElementType;
  readonly data?: TypedArray;
  readonly count?: number;
  /** For a typed buffer, a texture or an image: the values in a texel, and its width, height and depth. */
  readonly channels?: number;
  readonly size?: readonly number[];
  /** What it must hold afterwards: exactly, or to within `ulps` or `epsilon`. */
  readonly expect?: TypedArray;
  readonly ulps?: number;
  readonly epsilon?: number;
}

/** A buffer's name, a number, bytes of group memory, a sampler, a CUDA texture, or the members of a vector or a struct. */
export type LaunchArgument =
  | (string | number | bigint | boolean | null)
  | { readonly local: number }
  | Sampler
  | (Sampler & { readonly texture: string })
  | readonly LaunchArgument[];

/** One run of a kernel. Without `arguments`, `bindings` and `buffers`, the inputs are made up. */
export interface LaunchDescription {
  /** Its name in the IR or in the source. Not needed when the module has one kernel. */
  readonly kernel?: string;
  readonly groups?: readonly number[];
  /** By default, what the module states. */
  readonly groupSize?: readonly number[];
  /** By default what the module asks for, else 32. */
  readonly waveSize?: number;
  /** Bytes of CUDA's `extern __shared__`. */
  readonly sharedMemory?: number;
  readonly buffers?: Readonly<Record<string, TypedArray | LaunchBuffer>>;
  readonly arguments?: readonly LaunchArgument[];
  /** For DXIL: the buffer's name, the sampler or the scene that is bound to each register. */
  readonly bindings?: Readonly<Record<string, string | Sampler | Scene>>;
  /** The buffers that stand in for variables of the module, such as CUDA's `__constant__` arrays. */
  readonly variables?: Readonly<Record<string, string>>;
}

/** How to run a launch. */
export interface LaunchOptions {
  /** Where the work-item models come from. */
  readonly registry: Registry;
  /** The built-ins: from `loadLaunchTargets`, or from plugins' `/launch` entry points. */
  readonly targets: readonly LaunchTarget[];
  /** Whether to look for races, stray accesses and uninitialized values. By default it does. */
  readonly checks?: boolean;
  /** How many iterations of loops the work-items of one group may make in all. */
  readonly maxSteps?: number;
  /** Called as groups finish. */
  readonly onProgress?: (groupsDone: number, groups: number) => void;
}

/** A fault, with the instructions that it is about. */
export interface LaunchFinding extends RuleFinding {
  readonly rule: LaunchRule;
  /** How often it happened at these places. */
  readonly count: number;
}

/** How a launch ended. */
export interface LaunchResult {
  readonly kernel: IrFunction;
  /** How many ran. */
  readonly workItems: number;
  /** What each buffer holds afterwards. The arrays that were given are left as they were. */
  readonly buffers: Record<string, TypedArray>;
  readonly findings: readonly LaunchFinding[];
  /** What the kernel printed. */
  readonly output: string;
  /** What is not a finding but should be shown, such as which inputs were made up. */
  readonly notes: readonly string[];
}
