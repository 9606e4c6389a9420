/**
 * Control dependence misses one way for a block to vary. Here every work-item comes to `wait` in the end, but each
 * in an iteration of its own, where `i` has another value, so they do not wait equally often:
 *
 *     for (i = 0;; i++) { if (varying(i)) continue; wait(); if (i > n) break; }
 *
 * So when the ways out of a branch meet within a cycle, and one goes round it first, all of its blocks vary.
 */
import type { Cycle, CycleForest, PostDominatorTree } from '@gpuir/ir-analysis';
import type { BasicBlock } from '@gpuir/ir-core';
import type { Budget } from '../graph/budget.js';
import { Fact, link } from '../graph/facts.js';
import type { FunctionFacts } from '../graph/function-facts.js';

export class SkippedIterations {
  private readonly outOfStep = new Map<Cycle, Fact>();
  private readonly outermost = new Map<Cycle, Cycle>();

  constructor(
    facts: FunctionFacts,
    private readonly cycles: CycleForest,
    private readonly budget: Budget,
  ) {
    for (const cycle of cycles.cycles) {
      this.outOfStep.set(cycle, new Fact());
      this.outermost.set(cycle, cycle.parent ? this.outermost.get(cycle.parent)! : cycle);
      if (cycle.parent) link(this.of(cycle.parent), this.of(cycle));
    }
    for (const block of cycles.cycles.length > 0 ? cycles.graph.blocks : []) {
      const cycle = cycles.cycleOf(block);
      if (cycle) link(this.of(cycle), facts.of(block), 'control', block);
    }
  }

  /** The fact that makes every block of the cycle vary. */
  of(cycle: Cycle): Fact {
    return this.outOfStep.get(cycle)!;
  }

  /** `decides` is the fact that work-items go different ways at the end of `block`. */
  linkBranch(block: BasicBlock, decides: Fact, tree: PostDominatorTree): void {
    const meeting = tree.immediatePostDominator(block);
    if (meeting === undefined || this.cycles.cycleOf(block) === undefined) return;
    const successors = tree.successors(block);
    for (let cycle = this.cycles.cycleOf(meeting); cycle !== undefined; cycle = cycle.parent) {
      if (!this.budget.spend(successors.length)) return link(decides, this.of(this.outermost.get(cycle)!));
      const { header } = cycle;
      if (header === meeting || !cycle.contains(block) || !tree.postDominates(meeting, header)) continue;
      if (successors.some((successor) => tree.postDominates(header, successor))) link(decides, this.of(cycle));
    }
  }
}
