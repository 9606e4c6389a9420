/**
 * Finds the decided branches that hold a convergent call inside a loop.
 *
 *     for (;;) if (mine) { sum = waveSum(x); if (true) break; }
 *
 * While the second `if` stays, `waveSum` is in the loop and runs with the threads of one iteration. Folded, the call
 * is after the loop, where it runs with the threads of every iteration together.
 */
import { type BasicBlock, DominatorTree, type IrFunction } from '@gpuir/ir-core';
import { type CallModel, NO_MODELS } from '../calls/call-model.js';
import { isConvergent } from '../calls/effects.js';
import { type Cycle, CycleForest } from './cycle-forest.js';

/** The cycles of one function that have a convergent call. A snapshot: ask everything before the first edit. */
export class ConvergentCycles {
  private readonly forest: CycleForest;
  private readonly dominators: DominatorTree;
  /** The latches of each such cycle. */
  private readonly latches = new Map<Cycle, readonly BasicBlock[]>();

  constructor(fn: IrFunction, models: readonly CallModel[] = NO_MODELS) {
    this.dominators = new DominatorTree(fn);
    this.forest = new CycleForest(this.dominators.graph);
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
    const successors = block.successors();
    let inner: Cycle | undefined;
    for (let cycle = this.forest.cycleOf(block); cycle !== undefined; inner = cycle, cycle = cycle.parent) {
      // An inner loop that loses a way out may be left with none that leads round the outer one.
      const losesExit =
        inner?.contains(destination) && successors.some((each) => cycle.contains(each) && !inner!.contains(each));
      if (cycle.contains(destination) && !losesExit) continue;
      if (this.latches.get(cycle)?.some((latch) => !this.dominators.dominates(block, latch))) return true;
    }
    return false;
  }
}
