/**
 * Finds the decided branches that hold a convergent call inside a loop.
 *
 *     for (;;) if (mine) { sum = waveSum(x); if (true) break; }
 *
 * While the second `if` stays, `waveSum` is in the loop and runs with the threads of one iteration. Folded, the call
 * is after the loop, where it runs with the threads of every iteration together.
 */
import { type Cycle, cycleForest, type CycleForest, dominatorTree, isConvergent } from '@gpuir/ir-analysis';
import type { BasicBlock, DominatorTree } from '@gpuir/ir-core';
import type { Simplification } from './simplification.js';

/** A snapshot: ask everything before the first edit. */
export class ConvergentCycles {
  private readonly forest: CycleForest;
  private readonly dominators: DominatorTree;
  /** The latches of each cycle that has a convergent call. */
  private readonly latches = new Map<Cycle, readonly BasicBlock[]>();

  constructor({ context, models }: Simplification) {
    this.forest = context.analysis(cycleForest);
    this.dominators = context.analysis(dominatorTree);
    for (const block of this.dominators.graph.blocks) {
      let cycle = this.forest.cycleOf(block);
      if (cycle === undefined || !block.instructions().some((each) => isConvergent(each, models))) continue;
      for (; cycle !== undefined && !this.latches.has(cycle); cycle = cycle.parent) {
        this.latches.set(cycle, cycle.latches());
      }
    }
  }

  /** Whether going only to `destination` takes `block` out of such a cycle, while some threads still go round it. */
  dependOn(block: BasicBlock, destination: BasicBlock): boolean {
    for (let cycle = this.forest.cycleOf(block); cycle && !cycle.contains(destination); cycle = cycle.parent) {
      if (this.latches.get(cycle)?.some((latch) => !this.dominators.dominates(block, latch))) return true;
    }
    return false;
  }
}
