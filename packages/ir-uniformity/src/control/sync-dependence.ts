/**
 * The facts that varying branches imply for values: sync dependence at joins, temporal divergence at the exits of cycles,
 * and what becomes of irreducible cycles.
 */
import type { Cycle, CycleForest } from '@gpuir/ir-analysis';
import type { BasicBlock, Instruction, InstructionOf } from '@gpuir/ir-core';
import type { Budget } from '../graph/budget.js';
import { Fact, link } from '../graph/facts.js';
import type { FunctionFacts } from '../graph/function-facts.js';
import { decidingNodes, type Outcome } from './deciding-branches.js';
import type { SkippedIterations } from './skipped-iterations.js';
import { IterationGraph } from './iteration-graph.js';

/** One way into a block, and a number that is the same for ways that bring the same value. */
export type Arrival = readonly [from: BasicBlock, outcome: number];

const [STAYS, LEAVES] = [0, 1];

export class SyncDependence {
  private iterationGraph: IterationGraph | undefined = undefined;
  private anyBranchFact: Fact | undefined = undefined;
  private readonly choices = new Map<string, Fact>();
  private readonly exits = new Map<Cycle, Fact>();
  /** For each cycle in or at an irreducible one, the outermost such, and the fact that work-items fall out of step. */
  private readonly irreducible = new Map<Cycle, { readonly cycle: Cycle; readonly fact: Fact }>();

  constructor(
    private readonly facts: FunctionFacts,
    private readonly cycles: CycleForest,
    private readonly aborting: ReadonlySet<BasicBlock>,
    skippedIterations: SkippedIterations,
    private readonly budget: Budget,
  ) {
    for (const cycle of cycles.cycles) {
      const enclosing =
        (cycle.parent && this.irreducible.get(cycle.parent)) ??
        (cycle.isReducible ? undefined : { cycle, fact: skippedIterations.of(cycle) });
      if (enclosing === undefined) continue;
      this.irreducible.set(cycle, enclosing);
      if (!cycle.isReducible) link(this.entryChoice(cycle), enclosing.fact);
      if (enclosing.cycle === cycle) this.linkBranchesWithin(cycle, enclosing.fact);
    }
  }

  /** Makes the phi vary when work-items may bring it different outcomes in the same iteration. */
  linkJoin(phi: InstructionOf<'phi'>, arrivals: readonly Arrival[]): void {
    if (!differ(arrivals)) return;
    const block = phi.parent;
    const cycle = this.cycles.cycleOf(block);
    const enclosing = cycle && this.irreducible.get(cycle);
    if (enclosing) link(enclosing.fact, this.facts.of(phi), 'irreducible', phi);
    // The first iteration of a loop never meets a later one.
    const isBackEdge = ([from]: Arrival): boolean => cycle?.header === block && cycle.contains(from);
    for (const group of [arrivals.filter(isBackEdge), arrivals.filter((each) => !isBackEdge(each))]) {
      if (!differ(group)) continue;
      const outcomes = group.map(([from, outcome]): Outcome => [this.graph.nodeBefore(from, block), outcome]);
      link(this.choice(outcomes), this.facts.of(phi), 'join', phi);
    }
  }

  /** Makes `result` vary when work-items may end the function in blocks that have different outcomes. */
  linkEnds(result: Fact, ends: readonly Arrival[]): void {
    if (differ(ends))
      link(this.choice(ends.map(([end, outcome]) => [this.cycles.graph.indexOf(end), outcome])), result);
  }

  /** Calls `visit` with the fact "work-items leave at different times" of each cycle from `home` out to `user`. */
  forEachTemporalExit(home: Cycle | undefined, user: BasicBlock, visit: (exit: Fact) => void): void {
    for (let cycle = home; cycle !== undefined && !cycle.contains(user); cycle = cycle.parent) {
      if (!this.budget.spend()) return visit(this.anyBranch);
      if (!this.exits.has(cycle)) this.exits.set(cycle, this.exitChoice(cycle));
      visit(this.exits.get(cycle)!);
    }
  }

  private get graph(): IterationGraph {
    return (this.iterationGraph ??= new IterationGraph(this.cycles, this.budget));
  }

  private get anyBranch(): Fact {
    if (this.anyBranchFact === undefined) {
      this.anyBranchFact = new Fact();
      for (const block of this.cycles.graph.blocks) {
        const branch = this.branchOf(block);
        if (branch) link(this.facts.of(branch), this.anyBranchFact, 'limit', branch);
      }
    }
    return this.anyBranchFact;
  }

  private branchOf(block: BasicBlock | undefined): Instruction | undefined {
    return block && this.cycles.isReachable(block) && block.successors().length > 1 ? block.terminator : undefined;
  }

  /** The fact that work-items which are together may go on to different outcomes. Phis of one block share it. */
  private choice(outcomes: readonly Outcome[]): Fact {
    const key = outcomes.join();
    let fact = this.choices.get(key);
    if (fact !== undefined) return fact;
    const nodes = this.graph.isComplete ? decidingNodes(this.graph, outcomes, this.budget) : undefined;
    this.choices.set(key, (fact = nodes ? new Fact() : this.anyBranch));
    for (const node of nodes ?? []) {
      const branch = this.branchOf(this.cycles.graph.blocks.at(node));
      if (branch) link(this.facts.of(branch), fact);
    }
    return fact;
  }

  private exitChoice(cycle: Cycle): Fact {
    const { graph, budget } = this;
    if (!graph.isComplete) return this.anyBranch;
    const outcomes: Outcome[] = [[graph.laterIterationOf(cycle), STAYS]];
    for (const node of graph.successors[graph.laterIterationOf(cycle)]) {
      // The node of an exit has one successor. Its predecessors are its block, then the cycles it leaves, inner first.
      if (this.aborting.has(this.cycles.graph.blocks[graph.successors[node][0]])) continue;
      for (const inside of graph.predecessors[node]) {
        if (inside === graph.laterIterationOf(cycle)) break;
        if (!budget.spend()) return this.anyBranch;
        outcomes.push([inside, LEAVES]);
      }
    }
    const fact = new Fact();
    link(this.choice(outcomes), fact);
    const enclosing = this.irreducible.get(cycle);
    if (enclosing) link(enclosing.fact, fact);
    return fact;
  }

  private entryChoice(cycle: Cycle): Fact {
    const blocks = cycle.blocks();
    if (!this.budget.spend(blocks.length)) return this.anyBranch;
    const { graph } = this.cycles;
    const outcomes = blocks.flatMap((entry, outcome) =>
      graph.predecessors[graph.indexOf(entry)]
        .map((index) => graph.blocks[index])
        .filter((from) => this.cycles.isReachable(from) && !cycle.contains(from))
        .map((from): Outcome => [this.graph.nodeBefore(from, entry), outcome]),
    );
    return this.choice(outcomes);
  }

  /**
   * An irreducible cycle has no one header to count iterations by, so work-items that part in it are out of step for
   * good, unless they meet again in a region that holds no entry.
   */
  private linkBranchesWithin(cycle: Cycle, outOfStep: Fact): void {
    for (const block of cycle.blocks()) {
      if (new Set(block.successors().filter((successor) => cycle.contains(successor))).size < 2) continue;
      const end = this.graph.isComplete ? this.graph.regionEndOf(block) : undefined;
      if (end === undefined || !cycle.contains(end)) link(this.facts.of(block.terminator), outOfStep);
    }
  }
}

function differ(arrivals: readonly Arrival[]): boolean {
  return arrivals.some(([, outcome]) => outcome !== arrivals[0][1]);
}
