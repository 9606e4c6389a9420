/** Interprets a kernel for one work-group, under the scheduler that a launch uses, so that every value can be watched. */
import {
  answerQuery,
  RETURNED,
  runScheduledGroup,
  workItemModels,
  type WorkItemOperation,
  WorkItems,
} from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  floatFromNumber,
  type GlobalVariable,
  type Instruction,
  type IrFunction,
  isCallSite,
  type Type,
} from '@gpuir/ir-core';
import { type Registry, UsageError } from '@gpuir/pass-registry';
import { Process } from '../c-library/process.js';
import type { OutsideCall } from '../calls/calls.js';
import type { Code } from '../machine/code.js';
import { ExecutionError, unsupported } from '../machine/execution-error.js';
import { type Environment, type Limits, Machine } from '../machine/machine.js';
import { CurrentProgram } from '../machine/program.js';
import { Thread } from '../machine/thread.js';
import type { Allocation, AllocationPlan } from '../memory/allocation.js';
import { type Contents, uniformBacking } from '../memory/contents.js';
import { byteOf, settled } from '../memory/encoding.js';
import { showDatum } from '../values/datum-text.js';
import { type Datum, filled, Pointer } from '../values/datum.js';

/** Watches every work-item. `item` is its linear id in the group. */
export interface WorkItemObserver {
  /** On entering a block of the kernel or of a function that it calls, before the block's phis. */
  block?(item: number, block: BasicBlock): void;
  /** For each result, as text: `7`, `undef`, `@table+4`. A stack slot has the same name in every work-item. */
  value?(item: number, instruction: Instruction, value: string): void;
}

/** How to run a work-group. `maxSteps` is for each work-item. */
export interface WorkGroupOptions extends Limits {
  /** Where work-item models and the meanings of calls come from. */
  readonly registry: Registry;
  /** The size of the group, in one to three dimensions. */
  readonly localSize: readonly number[];
  readonly groupId?: readonly number[];
  /** By default, just enough groups to hold this one. */
  readonly groupCount?: readonly number[];
  /** One for each parameter. A `Uint8Array` is a buffer that the group shares; it is updated when the run ends. */
  readonly args?: readonly (bigint | number | Uint8Array)[];
  readonly observer?: WorkItemObserver;
}

/** How a work-group's run ended. */
export interface WorkGroupResult {
  /** How many barriers the whole group passed. */
  readonly barriers: number;
  /** Set if the work-items stopped in different places: for each, the barrier it waits at, or none if it returned. */
  readonly divergence: readonly { readonly item: number; readonly barrier: Instruction | undefined }[] | undefined;
}

/** Runs the kernel until all work-items have returned or they disagree on a barrier. Throws an `ExecutionError`. */
export function runWorkGroup(kernel: IrFunction, options: WorkGroupOptions): WorkGroupResult {
  const { localSize, args = [] } = options;
  if (kernel.isDeclaration) throw new UsageError(`@${kernel.name} has no body`);
  if (
    localSize.length === 0 ||
    localSize.length > 3 ||
    !localSize.every((size) => Number.isInteger(size) && size > 0)
  ) {
    throw new UsageError(
      `a work-group has one to three sizes, each a whole number from 1, not [${localSize.join(', ')}]`,
    );
  }
  if (args.length !== kernel.arguments.length)
    throw new UsageError(`@${kernel.name} takes ${kernel.arguments.length} arguments, not ${args.length}`);
  return new WorkGroup(kernel, options).run(args);
}

/** A function that a model gives a meaning to is left to the environment, even if it has a body. */
class KernelProgram extends CurrentProgram {
  readonly builtIns = new Set<IrFunction>();

  override codeOf(fn: IrFunction): Code | undefined {
    return this.builtIns.has(fn) ? undefined : super.codeOf(fn);
  }
}

class WorkGroup implements Environment {
  private readonly model: WorkItems;
  private readonly process = new Process(undefined);
  private readonly machine: Machine;
  /** The globals that each work-item has a copy of, with the copies. */
  private readonly privates = new Map<
    Allocation,
    { variable: GlobalVariable; plan: AllocationPlan; copies: Contents[] }
  >();
  /** The places that work-items have waited at, by number: the calls that lead there, and then the barrier. */
  private readonly paths: (readonly Instruction[])[] = [[]];
  private place = RETURNED;
  private item = 0;

  constructor(
    private readonly kernel: IrFunction,
    private readonly options: WorkGroupOptions,
  ) {
    const { module } = kernel;
    this.model = new WorkItems(module, options.registry.extensions(workItemModels));
    const program = new KernelProgram(module, options.registry);
    for (const call of module.definitions().flatMap((fn) => fn.instructions().filter(isCallSite))) {
      const kind = this.model.call(call)?.kind;
      if (kind === 'query' || kind === 'barrier') program.builtIns.add(call.calledFunction!);
    }
    this.machine = new Machine(program, this, options);
  }

  run(args: NonNullable<WorkGroupOptions['args']>): WorkGroupResult {
    const { machine, options, paths } = this;
    const code = machine.program.codeOf(this.kernel)!;
    const buffers = new Map<Uint8Array, Pointer>();
    const shared = code.parameters.map(({ source, label }, i) => this.argumentOf(args[i], source.type, label, buffers));
    const threads = Array.from({ length: answerQuery('subgroup-size', 0, 0, options) }, (_, item) => {
      const { block, value } = options.observer ?? {};
      const thread = new Thread(machine, {
        block: (entered) => block?.call(options.observer, item, entered),
        value: (instruction, result) =>
          value?.call(options.observer, item, instruction, showDatum(result, instruction.type)),
      });
      this.item = item;
      thread.enter(
        code,
        code.parameters.map(({ source }, i) => this.queried(this.model.argument(source), source.type, 0) ?? shared[i]),
      );
      return thread;
    });
    let barriers = 0;
    const places = new Int32Array(threads.length);
    const resume = (item: number): number => this.takeTurn(threads[item], item);
    const agree = runScheduledGroup({ size: threads.length, resume, passBarrier: () => void barriers++ }, places);
    for (const [bytes, { allocation }] of buffers) {
      bytes.set(bytes.map((_, offset) => byteOf(settled(allocation.contents.at(offset)), machine)));
    }
    const divergence = Array.from(places, (place, item) => ({ item, barrier: paths[place].at(-1) }));
    return { barriers, divergence: agree ? undefined : divergence };
  }

  private takeTurn(thread: Thread, item: number): number {
    this.item = item;
    this.place = RETURNED;
    for (const allocation of this.privates.keys()) this.switchCopy(allocation);
    thread.resume();
    for (const [allocation, { copies }] of this.privates) copies[item] = allocation.contents;
    return this.place;
  }

  private switchCopy(allocation: Allocation): void {
    const { variable, plan, copies } = this.privates.get(allocation)!;
    const { machine } = this;
    if (copies[this.item] !== undefined) {
      allocation.contents = copies[this.item];
      return;
    }
    allocation.contents = machine.memory.allocate(plan).contents;
    const value = this.queried(this.model.variable(variable), variable.valueType, 0);
    if (value !== undefined) machine.store(new Pointer(allocation, 0n), value, variable.valueType);
  }

  allocateVariable(variable: GlobalVariable, given: AllocationPlan, machine: Machine): Allocation | undefined {
    const kind = this.model.variable(variable)?.kind;
    if (kind !== 'query' && kind !== 'varying' && variable.threadLocal === undefined) return undefined;
    const plan = kind === 'query' ? { ...given, isConstant: false, backing: uniformBacking(0) } : given;
    const allocation = machine.memory.allocate(plan);
    this.privates.set(allocation, { variable, plan, copies: [] });
    this.switchCopy(allocation);
    return allocation;
  }

  call(call: OutsideCall, args: readonly Datum[], thread: Thread): Datum | undefined {
    const { site, label } = call;
    const operation = this.model.call(site);
    if (operation?.kind === 'abort') throw new ExecutionError('trap', `the kernel called ${label}`);
    if (operation?.kind === 'query') {
      const given = typeof operation.dimension === 'object' ? args[site.arguments().indexOf(operation.dimension)] : 0n;
      return this.queried(operation, site.type, Number(this.machine.decide(given, 'a dimension that is')));
    }
    if (operation?.kind !== 'barrier') return this.process.call(call, args, thread);
    if (site.type.kind !== 'void') unsupported(`${label} is a barrier with a result, which cannot be run`);
    const { path } = thread;
    this.place = this.paths.findIndex(
      (known) => known.length === path.length && known.every((each, i) => each === path[i]),
    );
    if (this.place < 0) this.place = this.paths.push(path) - 1;
    thread.pause();
    return undefined;
  }

  /** The running work-item's answer, if the operation is a query. A vector holds that for each dimension. */
  private queried(operation: WorkItemOperation | undefined, type: Type, given: number): Datum | undefined {
    if (operation?.kind !== 'query') return undefined;
    let dimension = typeof operation.dimension === 'number' ? operation.dimension : given;
    return filled(type, (lane) =>
      BigInt.asUintN(
        this.machine.layout.bitSizeOf(lane),
        BigInt(answerQuery(operation.query, dimension++, this.item, this.options)),
      ),
    );
  }

  private argumentOf(
    given: bigint | number | Uint8Array,
    type: Type,
    label: string,
    buffers: Map<Uint8Array, Pointer>,
  ): Datum {
    if (typeof given !== 'object') {
      const { layout } = this.machine;
      return filled(type, (lane) =>
        lane.kind === 'float'
          ? floatFromNumber(lane.format, Number(given))
          : BigInt.asUintN(layout.bitSizeOf(lane), BigInt(given)),
      );
    }
    if (type.kind !== 'pointer') throw new UsageError(`${label} is ${type}, so it cannot be a buffer`);
    const backing = { identity: given, cellAt: (offset: number): number => given[offset] };
    const plan = { kind: 'buffer', origin: label, label, size: given.length, alignment: 128, backing } as const;
    if (!buffers.has(given)) buffers.set(given, new Pointer(this.machine.memory.allocate(plan), 0n));
    return buffers.get(given)!;
  }
}
