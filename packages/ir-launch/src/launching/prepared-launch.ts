/** A launch in three steps, so that threads can share it: compile it, run some of its groups, and gather the results. */
import { callModels, workItemModels, WorkItems } from '@gpuir/ir-analysis';
import {
  debugPositionOf,
  type GlobalVariable,
  inputLocationOf,
  type IrFunction,
  type Module,
  type Type,
} from '@gpuir/ir-core';
import { Ordering } from '../checks/ordering.js';
import { counted, Wording } from '../checks/wording.js';
import { Globals } from '../compiler/globals.js';
import { KernelCompiler } from '../compiler/kernel-compiler.js';
import { Program } from '../compiler/program.js';
import { namesOf } from '../compiler/source-names.js';
import { LaunchError } from '../launch-error.js';
import { type Allocation, Layout } from '../memory/layout.js';
import { createStorage, type Storage } from '../memory/storage.js';
import { ELEMENT_TYPES } from '../numbers/element-types.js';
import { runGroups } from '../running/grid-scheduler.js';
import { GroupRunner } from '../running/group-runner.js';
import { Machine, OutOfSteps } from '../running/machine.js';
import type { LaunchDescription, LaunchFinding, LaunchOptions, LaunchResult } from './description.js';
import { differenceIn } from './expectations.js';
import { holdsForAnyInput, loggedFindingsOf, mergeFindings, type ThreadReport } from './findings.js';
import { Inputs, MADE_UP_LIMIT } from './inputs.js';
import { KernelArguments, UNBOUNDED_SHARED } from './kernel-arguments.js';
import { chooseKernel, shapeOf, volumeOf } from './shape.js';

const DEFAULT_STEPS = 200_000_000;
const MOST_STEPS = 2 ** 31 - 1;

/** What a further thread needs in order to join a launch. It can be posted to a worker. */
export interface LaunchShare {
  /** That of the launch, whose buffers are now views of the storage. */
  readonly description: LaunchDescription;
  readonly storage: Storage;
  /** The number of the next group that nobody has taken, and how many are done. */
  readonly counters: ArrayBufferLike;
  readonly threads: number;
  readonly ownBytes: number;
}

/** A compiled launch. Most callers want `launchKernel`. */
export class PreparedLaunch {
  readonly kernel: IrFunction;
  readonly groupCount: number;
  private readonly program: Program;
  private readonly inputs: Inputs;
  private readonly madeUpNumbers: readonly string[];
  private readonly anywhere: Allocation | undefined;
  private readonly isJoining: boolean;

  /** To join as a further thread, give the same module, the share's description, the share and a number from 1. */
  constructor(
    module: Module,
    private readonly description: LaunchDescription,
    private readonly options: LaunchOptions,
    joining?: { readonly share: LaunchShare; readonly thread: number },
  ) {
    if (module.dataLayout.bigEndian) throw new LaunchError('a big-endian module cannot be launched');
    const workItems = new WorkItems(module, options.registry.extensions(workItemModels));
    const isMadeUp = !description.arguments && !description.bindings && !description.buffers;
    this.isJoining = joining !== undefined;
    this.kernel = chooseKernel(module, workItems, description.kernel);
    const waveSize = options.targets.reduce(
      (size, target) => size ?? target.waveSize?.(this.kernel),
      description.waveSize,
    );
    const shape = shapeOf(this.kernel, workItems, { ...description, waveSize }, isMadeUp);
    this.groupCount = volumeOf(shape.groups);
    const layout = new Layout(volumeOf(shape.groupSize), joining ? joining.thread * joining.share.ownBytes : 0);
    const isGroupPointer = (type: Type): boolean =>
      type.kind === 'pointer' && workItems.memoryKind(type.addressSpace) === 'group';
    const program = (this.program = new Program(shape, layout, options.checks ?? true, isGroupPointer));
    const inputs = (this.inputs = new Inputs(program, this.kernel, description, isMadeUp));
    this.anywhere = isMadeUp ? inputs.makeUpBuffer('').allocation : undefined;

    const dynamicShared =
      isMadeUp && description.sharedMemory === undefined ? UNBOUNDED_SHARED : { size: inputs.sharedMemory };
    const globals = new Globals(program, workItems, {
      dynamicShared,
      replaced: replacedVariables(description, inputs),
    });
    const targets = options.targets.map((target) => target.start(inputs));
    const compiler = new KernelCompiler(
      program,
      globals,
      workItems,
      targets,
      options.registry.extensions(callModels),
      isMadeUp,
    );
    const kernelArguments = new KernelArguments(compiler, inputs, description.arguments);
    compiler.compileKernel(this.kernel, (entry) => kernelArguments.scalarsFor(entry));
    this.madeUpNumbers = kernelArguments.madeUp;
  }

  /**
   * Whether a run on several threads must be made again on one. A thread knows only its own releases, so a race that it
   * reports may have been ordered by another's.
   */
  mustRepeatAlone(reports: readonly ThreadReport[]): boolean {
    const hasRace = reports.some(({ findings }) => findings.some(({ rule }) => rule === 'data-race'));
    return reports.length > 1 && this.program.hasReleases && !this.program.hasGridBarrier && hasRace;
  }

  /** Makes the launch's memory. */
  share(threads = 1): LaunchShare {
    const { layout, hasChecks } = this.program;
    const counters = threads > 1 ? new SharedArrayBuffer(8) : new ArrayBuffer(8);
    const storage = createStorage(layout, threads, hasChecks);
    const buffers = [...this.inputs.buffers.values()].map(({ name, type, bytes, channels, size, allocation }) => {
      const data = allocation.plan.initialize && new Uint8Array(storage.bytes, allocation.base, bytes);
      return [name, { type, channels, size, data, count: bytes / ELEMENT_TYPES[type].bytes }] as const;
    });
    const description = {
      ...this.description,
      ...(this.description.buffers && { buffers: Object.fromEntries(buffers) }),
    };
    return { description, storage, counters, threads, ownBytes: layout.ownBytes };
  }

  /** Runs groups until none is left. Throws a `LaunchError` if one does not end. */
  run({ storage, counters, threads }: LaunchShare): ThreadReport {
    const { program, groupCount, anywhere } = this;
    // The groups that meet at a barrier for the grid must be on one thread.
    if (this.isJoining && program.hasGridBarrier) return { findings: [], racedBeforeWritten: [], output: [] };
    const { layout, shape, hasChecks, origins, updates } = program;
    const hasWaveBarriers = program.places.some(({ scope, fences }) => scope === 'subgroup' && fences !== 0);
    const ordering = new Ordering(program.size, shape.waveSize, hasWaveBarriers, program.hasReleases);
    const wording = new Wording(shape.groups, shape.groupSize);
    const machine = new Machine({
      layout,
      storage,
      ordering,
      wording,
      hasChecks,
      isShared: threads > 1,
      origins,
      updates,
      anywhere,
    });
    const maxSteps = Math.min(this.options.maxSteps ?? DEFAULT_STEPS, MOST_STEPS);
    const runner = new GroupRunner(program, machine, maxSteps);
    const shared = new Int32Array(counters);
    const output: [number, string][] = [];
    try {
      runGroups(runner, machine, {
        count: groupCount,
        take: () => Atomics.add(shared, 0, 1),
        afterTurn: (group, hasEnded) => {
          if (machine.output !== '') output.push([group, machine.output]);
          machine.output = '';
          if (!hasEnded) return;
          const done = Atomics.add(shared, 1, 1) + 1;
          this.options.onProgress?.(done, groupCount);
        },
      });
    } catch (error) {
      Atomics.store(shared, 0, groupCount);
      if (error instanceof OutOfSteps) throw this.endlessLoop(machine.who(), error, maxSteps);
      if (error instanceof RangeError && /call stack/.test(error.message))
        throw new LaunchError(`${machine.who()} recurses too deeply`);
      throw error;
    }
    return {
      findings: [...machine.log.findings.values()],
      racedBeforeWritten: [...machine.log.racedBeforeWritten],
      output,
    };
  }

  /** The results, once every thread has reported. */
  finish({ storage }: LaunchShare, reports: readonly ThreadReport[]): LaunchResult {
    const { program, kernel, inputs } = this;
    const logged = loggedFindingsOf(reports);
    const findings: LaunchFinding[] = mergeFindings(
      logged.filter((each) => !inputs.isMadeUp || holdsForAnyInput(each, program)),
      program,
      kernel,
    );
    const isComplete = !findings.some(({ rule }) => rule === 'divergent-barrier' || rule === 'undefined-behavior');
    const buffers = [...(inputs.isMadeUp ? [] : inputs.buffers.values())].map((buffer) => {
      const { base, plan } = buffer.allocation;
      const contents = new ELEMENT_TYPES[buffer.type].array(
        new Uint8Array(storage.bytes, base, plan.size).slice().buffer,
      );
      const difference = isComplete ? differenceIn(buffer, contents) : undefined;
      if (difference) findings.push({ rule: 'unexpected-result', kernel, at: kernel, trace: [], ...difference });
      return [buffer.name, contents] as const;
    });
    const output = reports.flatMap((report) => report.output).sort(([a], [b]) => a - b);
    const stopped = logged.find(({ rule }) => rule === 'undefined-behavior');
    const notes = inputs.isMadeUp
      ? [this.describeMadeUp(), ...(stopped ? [`with these inputs, a group ended early: ${stopped.message}`] : [])]
      : [];
    return {
      kernel,
      workItems: this.groupCount * program.size,
      buffers: Object.fromEntries(buffers),
      findings,
      output: output.map(([, text]) => text).join(''),
      notes,
    };
  }

  private describeMadeUp(): string {
    const { groups, groupSize, dimensions } = this.program.shape;
    const [count, size] = [groups, groupSize].map((each) => each.slice(0, dimensions).join('x'));
    const buffers = `buffers without bounds, of seeded floats below 1 or integers below ${MADE_UP_LIMIT}`;
    const all = [`${counted(count, 'group')} of ${size}`, buffers, ...this.madeUpNumbers].join('; ');
    return `the inputs were made up (${all}), so only faults of group-shared memory and of barriers are reported`;
  }

  private endlessLoop(who: string, { site, isSpin }: OutOfSteps, steps: number): LaunchError {
    const branch = this.program.instructions[site >> 1]!;
    const place = debugPositionOf(branch.debugLocation) ?? inputLocationOf(branch);
    const where = place ? `at ${place.file}:${place.line}` : `in '${namesOf(branch.function)[0]}'`;
    const why = isSpin
      ? 'and waits for a value that nobody writes'
      : `after its group has made ${counted(steps, 'iteration')}`;
    return new LaunchError(`${who} is still in the loop ${where} ${why}; if it does end, raise --max-steps`);
  }
}

function replacedVariables({ variables = {} }: LaunchDescription, inputs: Inputs): Map<GlobalVariable, Allocation> {
  return new Map(
    Object.entries(variables).map(([name, buffer]) => {
      const variable = inputs.module.variables().find((each) => namesOf(each).includes(name));
      if (variable === undefined) throw new LaunchError(`variables: the module has no variable '${name}'`);
      return [variable, inputs.named(buffer, `variables.${name}`).allocation];
    }),
  );
}
