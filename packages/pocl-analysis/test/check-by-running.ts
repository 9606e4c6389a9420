/** Runs a random kernel for a whole group, and compares what the work-items did with what `pocl-vua` said. */
import { analysisPlugin, type Cycle, cycleForest } from '@gpuir/ir-analysis';
import { type BasicBlock, type Instruction, printModule, printName } from '@gpuir/ir-core';
import { runWorkGroup } from '@gpuir/ir-interpreter';
import { parseModule } from '@gpuir/ir-parser';
import transforms from '@gpuir/ir-transforms';
import { AnalysisCache, parsePipeline, Registry, runPipeline } from '@gpuir/pass-registry';
import plugin, { type KernelUniformity, variableUniformity } from '../src/index.js';
import { randomKernel } from './random-kernel.js';

/** Every other kernel states one of these. */
const GROUP_SIZES = [4, 4, 3, 4, 2, 6, 4, 8, 1, 4, 3, 4, 6];
const registry = new Registry([analysisPlugin, transforms, plugin]);

export class Tally {
  /** Times that two work-items computed a value called uniform at one point, and so were compared. */
  comparisons = 0;
  uniformBlocks = 0;
  /** Values that were compared, and that only the stated size shows to be uniform. */
  uniformBySize = 0;
  /** Values and blocks that did differ, and were rightly said to vary. */
  differing = 0;
  irreducibleKernels = 0;
  /** Kernels with a barrier that is not uniform. Their values are not compared, since they may have races. */
  reportedKernels = 0;
}

/** The edges that some work-item took. */
type Edges = Map<BasicBlock | undefined, Set<BasicBlock>>;

interface Frame {
  block?: BasicBlock;
  /** The calls that led here, each with its iterations. */
  readonly context: string;
  iterations: { readonly cycle: Cycle; readonly iteration: number }[];
  point: string;
  calls: number;
}

/** Throws, with the kernel, if something that is called uniform differs. */
export function checkByRunning(seed: number, tally: Tally): void {
  const features = { target: 'spir64', slots: seed % 3 > 0, calls: seed % 5 > 2, barriers: seed % 7 === 0 } as const;
  const groupSize = seed % 2 === 1 ? GROUP_SIZES[seed % GROUP_SIZES.length] : undefined;
  const size = groupSize ?? 4;
  const module = parseModule(randomKernel(seed, { ...features, groupSize }));
  if (seed % 11 > 0) runPipeline(module, parsePipeline('mem2reg', registry));
  const analyses = new AnalysisCache(registry);
  const results = [false, true].map((precise) => {
    return analyses.get(variableUniformity, module, { precise, 'assume-defined': precise })[0];
  });
  const { kernel, functions } = results[0];
  const forests = new Map(functions.map((fn) => [fn, analyses.get(cycleForest, fn)]));
  if ([...forests.values()].some(({ cycles }) => cycles.some((cycle) => !cycle.isReducible)))
    tally.irreducibleKernels++;
  const isSafe = (result: KernelUniformity) => result.barriers().every((barrier) => result.isUniform(barrier.parent));
  const judged = results.filter(isSafe);
  if (judged.length === 0) return void tally.reportedKernels++;

  const cycleOf = (block: BasicBlock) => forests.get(block.parent)?.cycleOf(block);
  const isCalledUniform = (subject: Instruction | BasicBlock) => judged.some((result) => result.isUniform(subject));
  const fail = (what: string) => {
    throw new Error(`seed ${seed}: ${what}\n${printModule(module)}`);
  };
  const differing = new Set<Instruction | BasicBlock>();
  const compared = new Set<Instruction>();
  for (const round of [0, 1, 2]) {
    const stacks = Array.from({ length: size }, (): Frame[] => []);
    const values = new Map<string, string>();
    const edges: Edges = new Map();
    const mismatched = new Set<Instruction>();
    const totals = new Map<BasicBlock, number[]>();
    const visits = new Map<string, { block: BasicBlock; items: number }>();
    const { divergence } = runWorkGroup(kernel, {
      registry,
      localSize: [size],
      groupId: [round],
      groupCount: [3],
      args: [
        new Uint8Array(Int32Array.of(seed, round, 2, 3).buffer),
        ((seed >> 1) % 7) - 2 + round,
        ((seed >> 2) % 5) + 2 * round,
      ],
      observer: {
        block(item, block) {
          const stack = stacks[item];
          const caller = stack.at(-1);
          if (block === block.parent.entry) {
            stack.push({
              context: caller ? `${caller.point}#${caller.calls++}>` : '',
              iterations: [],
              point: '',
              calls: 0,
            });
          }
          const from = stack.at(-1)!.block;
          edges.set(from, (edges.get(from) ?? new Set()).add(block));
          const { point } = enter(stack.at(-1)!, block, forests.get(block.parent)!.cycleOf(block));
          if (!totals.has(block)) totals.set(block, Array<number>(size).fill(0));
          totals.get(block)![item]++;
          visits.set(point, { block, items: (visits.get(point)?.items ?? 0) + 1 });
        },
        value(item, instruction, value) {
          if (instruction.opcode === 'call' && !instruction.calledFunction!.isDeclaration) stacks[item].pop();
          const key = `${stacks[item].at(-1)!.point} ${instruction.name}`;
          const other = values.get(key);
          if (other === undefined) values.set(key, value);
          else if (other !== value) mismatched.add(instruction);
          else if (isCalledUniform(instruction) && compared.add(instruction)) tally.comparisons++;
        },
      },
    });
    if (divergence !== undefined) fail('the work-items part at a barrier that is called uniform');
    for (const value of mismatched) {
      // The second look may find that an irreducible cycle is none, and so count its iterations in another way.
      const isInDoubt = blocksAround(value.parent).some((each) => isInIrreducibleCycle(cycleOf(each)));
      if (!isInDoubt || results[0].isUniform(value) || !isCalledUniform(value)) differing.add(value);
    }
    for (const { block, items } of visits.values()) {
      const isFirm = (each: BasicBlock) => hasFirmIterations(each, cycleOf(each), edges);
      const isEven = new Set(totals.get(block)).size === 1 && !blocksAround(block).every(isFirm);
      if (items !== size && !isEven) differing.add(block);
      else if (isCalledUniform(block)) tally.uniformBlocks++;
    }
  }
  for (const subject of differing)
    if (isCalledUniform(subject)) fail(`${printName(subject)} is called uniform, and differs`);
  if (groupSize !== undefined && groupSize > 1 && judged.includes(results[1])) {
    const run = functions.flatMap((fn) => fn.instructions()).filter((each) => compared.has(each));
    kernel.setMetadata('reqd_work_group_size', undefined);
    const [unsized] = analyses.get(variableUniformity, module, { precise: true, 'assume-defined': true });
    tally.uniformBySize += run.filter((each) => !unsized.isUniform(each)).length;
  }
  tally.differing += differing.size;
}

/**
 * Whether it is beyond doubt which iteration a visit of the block belongs to. In an irreducible cycle that depends on the
 * choice of the header. And if no way back from the block is ever taken, the analysis may know that it is outside the loop.
 */
function hasFirmIterations(block: BasicBlock, innermost: Cycle | undefined, edges: Edges): boolean {
  for (let cycle = innermost; cycle !== undefined; cycle = cycle.parent) {
    const reached = new Set(edges.get(block));
    for (const from of reached) if (cycle.contains(from)) for (const to of edges.get(from) ?? []) reached.add(to);
    if (!cycle.isReducible || !reached.has(cycle.header)) return false;
  }
  return true;
}

/** The block, and those from which its function is called, directly or not. */
function blocksAround(block: BasicBlock): BasicBlock[] {
  const calls = block.parent.users().filter((user) => user.kind === 'instruction');
  return [block, ...calls.flatMap((call) => blocksAround(call.parent))];
}

function isInIrreducibleCycle(cycle: Cycle | undefined): boolean {
  return cycle !== undefined && (!cycle.isReducible || isInIrreducibleCycle(cycle.parent));
}

/** Moves a frame to a block, and names the point: the calls, the iteration of each cycle around the block, the block. */
function enter(frame: Frame, block: BasicBlock, innermost: Cycle | undefined): Frame {
  const iterations: Frame['iterations'] = [];
  for (let cycle = innermost; cycle !== undefined; cycle = cycle.parent) {
    const before = frame.iterations.find((each) => each.cycle === cycle);
    iterations.push({
      cycle,
      iteration: before === undefined ? 0 : before.iteration + (cycle.header === block ? 1 : 0),
    });
  }
  const point = `${frame.context}${block.name}[${iterations.map(({ iteration }) => iteration)}]`;
  return Object.assign(frame, { block, iterations, point, calls: 0 });
}
