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
  /** How many blocks of a cycle branch out of it. */
  private readonly exiting = new Map<Cycle, number>();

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

  /** Whether going only to `destination` leaves a loop with no way out, which DXIL forbids. */
  trapsInLoop(block: BasicBlock, destination: BasicBlock): boolean {
    if (block.parent.module.dialect.family !== 'dxil') return false;
    for (let cycle = this.forest.cycleOf(block); cycle !== undefined; cycle = cycle.parent) {
      const leaves = (each: BasicBlock): boolean => each.successors().some((successor) => !cycle.contains(successor));
      if (!leaves(block)) return false;
      if (!this.exiting.has(cycle)) this.exiting.set(cycle, cycle.blocks().filter(leaves).length);
      if (cycle.contains(destination) && this.exiting.get(cycle) === 1) return true;
    }
    return false;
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
