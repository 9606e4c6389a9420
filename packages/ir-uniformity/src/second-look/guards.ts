/**
 * Sees through jump threading. It turns
 *
 *     if (id < 4) { ...; if (n > 3) a(); }
 *     if (n > 3) barrier();
 *
 * into code that tests `n > 3` once in each arm of the varying branch, so that the barrier depends on that branch. Yet
 * whatever `n` is, all work-items reach the barrier or none does. So take the uniform conditions case by case.
 */
import { computeComparison, type Cycle, CycleForest } from '@gpuir/ir-analysis';
import { type BasicBlock, DominatorTree, type InstructionOf, isConstant, isOpcode, type Value } from '@gpuir/ir-core';
import { FeasibleGraph } from '../control/feasible-graph.js';
import { Budget } from '../graph/budget.js';
import type { FunctionFacts } from '../graph/function-facts.js';

/** A branch's condition, and whether it held. */
type Outcome = readonly [condition: Value, holds: boolean];

/** The ways from one block to another that do not come back to the first, within one iteration of `cycle`. */
interface Region {
  readonly start: BasicBlock;
  readonly goal: BasicBlock;
  readonly cycle: Cycle | undefined;
}

/** How many conditions one case may fix. */
const MOST_CONDITIONS = 8;

export class Guards {
  private readonly graph: FeasibleGraph;
  private readonly cycles: CycleForest;
  private readonly tree: DominatorTree;
  private readonly budget: Budget;
  private readonly known = new Map<BasicBlock, boolean>();

  /** `isUniform` gives the verdicts so far on the kernel whose facts these are. */
  constructor(
    private readonly facts: FunctionFacts,
    private readonly isUniform: (value: Value) => boolean,
  ) {
    this.graph = new FeasibleGraph(facts.fn, true);
    this.cycles = new CycleForest(this.graph);
    this.tree = new DominatorTree(facts.fn);
    this.budget = new Budget(10 * this.graph.blocks.length);
  }

  /** Whether all work-items run the block equally often. */
  isUniformBlock(block: BasicBlock): boolean {
    if (this.isUniform(block)) return true;
    if (this.facts.summary!.stops !== undefined) return false;
    if (!this.known.has(block)) this.known.set(block, this.prove(block));
    return this.known.get(block)!;
  }

  private prove(goal: BasicBlock): boolean {
    const own = this.cycles.cycleOf(goal);
    if (own !== undefined && (!own.isReducible || own.depth > MOST_CONDITIONS)) return false;
    // A header is uniform if all enter the loop or none does, and in each iteration all go round or none does.
    const isHeader = own?.header === goal;
    const cycle = isHeader ? own.parent : own;
    const start = this.startFor(goal, cycle);
    if (start === undefined || !this.isAllOrNone({ start, goal, cycle }, [])) return false;
    return this.isUniformBlock(start) && (!isHeader || this.isAllOrNone({ start: goal, goal, cycle: own }, []));
  }

  /** The nearest dominator in the same iteration that is uniform, or else the header. */
  private startFor(goal: BasicBlock, cycle: Cycle | undefined): BasicBlock | undefined {
    for (
      let each = this.tree.immediateDominator(goal);
      each && this.budget.spend();
      each = this.tree.immediateDominator(each)
    ) {
      if (each === cycle?.header || (this.cycles.cycleOf(each) === cycle && this.isUniform(each))) return each;
    }
    return cycle?.header;
  }

  private isAllOrNone(region: Region, given: readonly Outcome[]): boolean {
    const undecided = this.undecidedBlocks(region, given);
    if (undecided === undefined) return false;
    if (!undecided.includes(region.start)) return true;
    // The condition nearest to the goal is the likeliest to matter.
    const condition = undecided.map((block) => this.openConditionOf(block, region, given)).findLast(Boolean);
    if (condition === undefined || given.length === MOST_CONDITIONS) return false;
    return [true, false].every((holds) => this.isAllOrNone(region, [...given, [condition, holds]]));
  }

  /** The blocks from which a work-item may reach the goal, and may miss it. Undefined if the budget ran out. */
  private undecidedBlocks(region: Region, given: readonly Outcome[]): BasicBlock[] | undefined {
    const { start, goal, cycle } = region;
    const predecessors = new Map<BasicBlock, BasicBlock[]>([[start, []]]);
    const [hits, misses] = [new Set<BasicBlock>(), new Set<BasicBlock>()];
    for (const block of predecessors.keys()) {
      const successors = this.successorsOf(block, region, given);
      if (!this.budget.spend(1 + successors.length)) return undefined;
      if (block.successors().length === 0) misses.add(block);
      for (const next of successors) {
        if (next === goal) hits.add(block);
        else if (cycle !== undefined && (next === cycle.header || !cycle.contains(next))) misses.add(block);
        else if (predecessors.has(next)) predecessors.get(next)!.push(block);
        else predecessors.set(next, [block]);
      }
    }
    for (const set of [hits, misses])
      for (const block of set) for (const before of predecessors.get(block)!) set.add(before);
    return [...predecessors.keys()].filter((block) => hits.has(block) && misses.has(block));
  }

  private successorsOf(block: BasicBlock, region: Region, given: readonly Outcome[]): BasicBlock[] {
    const condition = this.fixedConditionOf(block, region);
    return block.successors().filter((next, side) => {
      if (!this.graph.hasEdge(block, next) || (this.facts.aborting.has(next) && next !== region.goal)) return false;
      return condition === undefined || !given.some((outcome) => contradict(outcome, [condition, side === 0]));
    });
  }

  private openConditionOf(block: BasicBlock, region: Region, given: readonly Outcome[]): Value | undefined {
    return this.successorsOf(block, region, given).length === 2 ? this.fixedConditionOf(block, region) : undefined;
  }

  /** The block's condition, if it has one value for all work-items throughout the region. */
  private fixedConditionOf({ terminator }: BasicBlock, { start, cycle }: Region): Value | undefined {
    if (terminator.opcode !== 'br' || terminator.condition === undefined || !this.isUniform(terminator))
      return undefined;
    const isFixed = (value: Value): boolean => {
      const home = value.kind === 'instruction' ? this.cycles.cycleOf(value.parent) : undefined;
      return this.isUniform(value) && (home === undefined || home === cycle || home.contains(start));
    };
    const { condition } = terminator;
    return isFixed(condition) || (isOpcode(condition, 'icmp') && condition.operands().every(isFixed))
      ? condition
      : undefined;
  }
}

function contradict([first, firstHolds]: Outcome, [second, secondHolds]: Outcome): boolean {
  if (first === second) return firstHolds !== secondHolds;
  if (!isOpcode(first, 'icmp') || !isOpcode(second, 'icmp') || first.left !== second.left) return false;
  const { type } = first.left;
  if (type.kind !== 'integer' || isConstant(first.left)) return false;
  const gives = ({ predicate }: InstructionOf<'icmp'>, left: bigint, right: bigint): boolean =>
    computeComparison(predicate, type, BigInt.asUintN(type.bits, left), BigInt.asUintN(type.bits, right)) === 1n;
  // A comparison changes its answer only next to its bound, or where signed or unsigned numbers wrap.
  const canAgree = (a: bigint, b: bigint): boolean =>
    [a, b, 0n, 1n << BigInt(type.bits - 1)]
      .flatMap((near) => [near - 1n, near, near + 1n])
      .some((left) => gives(first, left, a) === firstHolds && gives(second, left, b) === secondHolds);
  if (first.right.kind === 'int' && second.right.kind === 'int')
    return !canAgree(first.right.unsigned, second.right.unsigned);
  return first.right === second.right && ![1n, -2n, 0n, -1n].some((right) => canAgree(right, right));
}
