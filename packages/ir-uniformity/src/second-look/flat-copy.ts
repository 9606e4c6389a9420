/**
 * A kernel copied into a module of its own, with every call inlined and its stack slots turned into values. There a
 * helper is judged anew at each call, and a struct field by field, as it would be after optimisation.
 */
import type { WorkItemOperation } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  Builder,
  type CallSite,
  type GlobalVariable,
  type Instruction,
  type IrFunction,
  isCallSite,
  isDebugIntrinsic,
  Module,
  type Value,
} from '@gpuir/ir-core';
import { inlineCall, Mapper, obstacleToInlining } from '@gpuir/ir-editing';
import { ModuleContext, type Target } from '../linking/module-context.js';
import { calleesOf } from '../linking/module-linker.js';
import type { LaunchShape } from '../uniformity-info.js';
import { cleanUp } from './clean-up.js';

/** How many instructions inlining may add, besides a few copies of each function. */
const MOST_GROWTH = 50_000;
const FREE_COPIES = 4;

export class FlatCopy {
  readonly kernel: IrFunction;
  readonly context: ModuleContext;
  /** Copies that are gone because they are constant, or never run. */
  readonly settled: ReadonlySet<Instruction>;
  private readonly origins = new Map<Value, Value>();
  private readonly copies = new Map<Value, Instruction[]>();
  /** The functions that some call still enters, so that the copies in the kernel are not all there are. */
  private readonly outOfLine = new Set<IrFunction>();

  /** `functions` are the kernel and all that it reaches. */
  constructor(
    functions: readonly IrFunction[],
    private readonly original: ModuleContext,
    shape: LaunchShape,
  ) {
    const { dialect, triple, dataLayout } = functions[0].module;
    const module = new Module({ dialect, triple, dataLayout: dataLayout.text });
    const mapper: Mapper = new Mapper(module, {
      node: () => null,
      instruction: (instruction) => (isDebugIntrinsic(instruction) ? null : undefined),
      global: (global) => {
        const copy = mapper.declare(global);
        this.origins.set(copy, global);
        return copy;
      },
    });
    const bodies = functions.map((fn) => mapper.constant(fn) as IrFunction);
    functions.forEach((fn, i) => mapper.define(fn, bodies[i]));
    for (const fn of functions) this.track(fn, mapper);
    this.kernel = bodies[0];
    this.context = new ModuleContext(module, this.targetFor(functions[0]), new Set([this.kernel]), original.options);
    this.inlineAll(new Map(bodies.map((fn) => [fn, fn.instructions()])));
    this.settled = cleanUp(this.kernel, this.context, shape);
  }

  /**
   * The instructions that stand for an instruction, or that mark the places where a block runs. Undefined if it also
   * runs somewhere else.
   */
  copiesOf(subject: Instruction | BasicBlock): readonly Instruction[] | undefined {
    const fn = subject.kind === 'block' ? subject.parent : subject.function;
    return this.outOfLine.has(fn) ? undefined : this.copies.get(subject);
  }

  /** Blocks are split and merged, so each is followed by calls of `llvm.donothing`: at its end, and before each call. */
  private track(fn: IrFunction, mapper: Mapper): void {
    const { target } = mapper;
    const marker = target.declareFunction('llvm.donothing', target.types.function(target.types.void, []));
    for (const block of fn.blocks()) {
      for (const instruction of block.instructions()) {
        const copy = mapper.lookup(instruction);
        if (copy?.kind !== 'instruction') continue;
        this.origins.set(copy, instruction);
        const entersBody = isCallSite(instruction) && this.original.targetsOf(instruction).length > 0;
        const isEnd = instruction === block.last && instruction.opcode !== 'unreachable';
        if (entersBody || isEnd) this.origins.set(Builder.before(copy).call(marker, []), block);
      }
    }
  }

  private inlineAll(bodies: ReadonlyMap<IrFunction, readonly Instruction[]>): void {
    let room = MOST_GROWTH;
    for (const body of bodies.values()) room += FREE_COPIES * body.length;
    const pending: { readonly call: CallSite; readonly callers: readonly IrFunction[] }[] = [];
    const adopt = (copy: Instruction, origin: Value | undefined, callers: readonly IrFunction[]): void => {
      if (origin === undefined) return;
      this.origins.set(copy, origin);
      if (!this.copies.has(origin)) this.copies.set(origin, []);
      this.copies.get(origin)!.push(copy);
      if (isCallSite(origin) && isCallSite(copy) && this.original.targetsOf(origin).length > 0)
        pending.push({ call: copy, callers });
    };
    for (const each of bodies.get(this.kernel)!) adopt(each, this.origins.get(each), [this.kernel]);

    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const { call, callers } = next;
      const callee = call.calledFunction;
      const body = callee && !callers.includes(callee) ? bodies.get(callee) : undefined;
      // Whatever is called around an `invoke` gets made anew, and could not be followed.
      if (
        !callee ||
        !body ||
        body.length + callers.length > room ||
        call.opcode !== 'call' ||
        obstacleToInlining(call)
      ) {
        for (const target of this.original.targetsOf(this.origins.get(call) as CallSite)) this.outOfLine.add(target);
        continue;
      }
      room -= body.length + callers.length;
      const [mapper, chain] = [inlineCall(call), [...callers, callee]];
      for (const each of body) {
        const copy = mapper.lookup(each);
        if (copy?.kind === 'instruction' && !this.origins.has(copy)) adopt(copy, this.origins.get(each), chain);
      }
    }
    for (const fn of this.outOfLine) for (const callee of calleesOf(fn, this.original)) this.outOfLine.add(callee);
  }

  /** The models are asked about the originals, which have their module's metadata and their callees' bodies. */
  private targetFor(kernel: IrFunction): Target {
    const { original, origins } = this;
    const { target } = original;
    return {
      memoryKind: (addressSpace) => target.memoryKind(addressSpace),
      isKernelBody: () => false,
      argument: ({ index }) => target.argument(kernel.arguments[index]),
      variable(copy): WorkItemOperation {
        const variable = origins.get(copy) as GlobalVariable;
        const reason = original.whyPerThread(variable);
        const operation = target.variable(variable);
        return operation?.kind === 'query'
          ? operation
          : reason === undefined
            ? { kind: 'pure' }
            : { kind: 'varying', reason };
      },
      call(copy) {
        const origin = origins.get(copy);
        if (origin === undefined || !isCallSite(origin)) return target.call(copy);
        const operation = target.call(origin);
        // These name their operands, which may since have become constants.
        const hasOperands =
          operation?.kind === 'query' || operation?.kind === 'barrier' || operation?.kind === 'collective';
        return hasOperands ? target.call(copy) : operation;
      },
    };
  }
}
