/** Compiles a kernel and the functions that it reaches, each for the allocations that it is called with. */
import type { CallModel, LaunchBuiltIns, WorkItems } from '@gpuir/ir-analysis';
import type { IrFunction } from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import type { Atom } from './code.js';
import { FunctionCompiler } from './function-compiler.js';
import { FunctionFacts } from './function-facts.js';
import type { Globals } from './globals.js';
import type { Program } from './program.js';
import type { Scalar } from './scalars.js';
import { namesOf } from './source-names.js';

/** Calls that lead to a wait are each compiled apart, so a tower of them could grow without end. */
const MOST_FUNCTIONS = 20_000;

/** OpenCL's built-ins are mangled or reserved names, so any other is the program's own. */
const OWN_NAME = /^[A-Za-z]\w*$/;
const INLINE_HINT =
  "\nclang leaves out the body of a function that is 'inline' and not 'static': if that is the cause, compile with -fgnu89-inline";

export interface CompiledFunction {
  readonly name: string;
  /** The widest meeting that it may wait for. Lanes that wait for a sub-group must say where they are. */
  waits: 'never' | 'for-group' | 'for-lanes';
  polls?: boolean;
  isRecursive?: boolean;
  isFinished?: boolean;
}

/** What a function is compiled for. */
export interface Invocation {
  /** For each argument, its allocation if that is known. */
  readonly allocations: readonly (Atom | undefined)[];
  /** How many numbers of a lane's position its callers take up. */
  readonly positionStart: number;
  /** Not so below an indirect call, nor in a recursion. */
  readonly mayPause: boolean;
  /** The site that stands for all its instructions, if they are not to be shown. */
  readonly site?: number;
  /** For the kernel: gives the values of its arguments. */
  readonly given?: (compiler: FunctionCompiler) => readonly (readonly Scalar[])[];
}

export class KernelCompiler {
  /** The built-ins that no target knows. */
  readonly missing = new Set<string>();
  /** By query and dimension, the name of the array that holds each work-item's answer. */
  readonly queryTables = new Map<string, Atom>();
  private readonly facts = new Map<IrFunction, FunctionFacts>();
  private readonly compiled = new Map<IrFunction, Map<string, CompiledFunction>>();
  private count = 0;

  constructor(
    readonly program: Program,
    readonly globals: Globals,
    readonly workItems: WorkItems,
    readonly targets: readonly LaunchBuiltIns[],
    readonly callModels: readonly CallModel[],
    /** Whether the inputs are made up, so that a zero divisor or an overflow says nothing about the kernel. */
    private readonly isLenient: boolean,
  ) {}

  get definesOverflow(): boolean {
    return this.isLenient || this.targets.some((target) => target.definesOverflow);
  }

  get definesDivision(): boolean {
    return this.isLenient || this.targets.some((target) => target.definesDivisionByZero);
  }

  get flushesSubnormals(): boolean {
    return this.targets.some((target) => target.flushesSubnormals);
  }

  compileKernel(kernel: IrFunction, given: Invocation['given']): void {
    this.program.entry = this.compile(kernel, { allocations: [], positionStart: 0, mayPause: true, given }).name;
    this.program.finish();
    if (this.missing.size === 0) return;
    const names = [...this.missing].sort().map((name) => `\n  ${name.replace(/\p{Cc}+/gu, ' ')}`);
    const what = names.length === 1 ? 'a function that has' : `${names.length} functions that have`;
    const isOpenCl = kernel.getMetadata('kernel_arg_addr_space') !== undefined;
    const hint = isOpenCl && [...this.missing].some((name) => OWN_NAME.test(name)) ? INLINE_HINT : '';
    throw new LaunchError(
      `'${namesOf(kernel)[0]}' calls ${what} no body, and that no loaded plugin can run:${names.join('')}${hint}`,
    );
  }

  factsOf(fn: IrFunction): FunctionFacts {
    if (!this.facts.has(fn)) this.facts.set(fn, new FunctionFacts(fn));
    return this.facts.get(fn)!;
  }

  compile(fn: IrFunction, invocation: Invocation): CompiledFunction {
    if (!this.compiled.has(fn)) this.compiled.set(fn, new Map());
    const versions = this.compiled.get(fn)!;
    const key = invocation.given ? 'kernel' : [invocation.mayPause, invocation.site, ...invocation.allocations].join();
    const known = versions.get(key);
    if (known !== undefined) return known.isFinished ? known : Object.assign(known, { isRecursive: true });
    if (this.count === MOST_FUNCTIONS)
      throw new LaunchError('the kernel has too many calls that lead to barriers: inline them');

    const result: CompiledFunction = { name: `f${this.count++}`, waits: 'never' };
    versions.set(key, result);
    const compiler = new FunctionCompiler(this, fn, this.factsOf(fn), invocation, result);
    compiler.compile();
    result.isFinished = true;
    if (result.waits !== 'never') versions.delete(key);
    const isInCycle = [...this.compiled.values()].some((all) =>
      [...all.values()].some((each) => each.isRecursive && !each.isFinished),
    );
    if (
      (result.isRecursive && result.waits !== 'never') ||
      (compiler.hasFrame && (result.isRecursive || (isInCycle && compiler.hasCalls)))
    )
      throw new LaunchError(
        `'${namesOf(fn)[0]}' is recursive and has a barrier or a variable in memory, which cannot be launched`,
      );
    return result;
  }
}
