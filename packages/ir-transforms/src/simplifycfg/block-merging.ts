/** Joins a block to the one before it, when neither can run without the other. */
import { intrinsicNameOf } from '@gpuir/ir-analysis';
import type { BasicBlock } from '@gpuir/ir-core';
import { jumpTargetOf, type Simplification } from './simplification.js';

/** `predecessor` has the only edge into `block`, whose phis are gone. */
export function mergeIntoPredecessor(block: BasicBlock, predecessor: BasicBlock, simplification: Simplification): void {
  if (jumpTargetOf(predecessor) !== block || block.isAddressTaken || startsIteration(block)) return;
  predecessor.terminator.erase();
  block.moveInstructionsTo(predecessor);
  block.replaceAllUsesWith(predecessor);
  block.erase();
  simplification.count('blocks merged');
}

/** The intrinsic that marks an iteration must be its block's first convergent call, even once the loop is gone. */
function startsIteration(block: BasicBlock): boolean {
  if (block.parent.module.getFunction('llvm.experimental.convergence.loop') === undefined) return false;
  return block.instructions().some((each) => intrinsicNameOf(each) === 'experimental.convergence.loop');
}
