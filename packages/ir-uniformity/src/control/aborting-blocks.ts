/** Finds the blocks that no work-item enters in a run that counts. A branch that avoids one splits nothing. */
import type { BasicBlock, Instruction } from '@gpuir/ir-core';

/**
 * `order` is a reverse post-order. A block that holds only `unreachable` is always aborting. With `aborts`, so is one
 * that holds an instruction which it accepts, and one that leads only to aborting blocks.
 */
export function abortingBlocks(
  order: readonly BasicBlock[],
  aborts: ((instruction: Instruction) => boolean) | undefined,
): Set<BasicBlock> {
  const aborting = new Set<BasicBlock>();
  for (const block of order.toReversed()) {
    const successors = block.successors();
    const isAborting =
      successors.length === 0
        ? block.first!.opcode === 'unreachable' || (aborts !== undefined && block.instructions().some(aborts))
        : aborts !== undefined && successors.every((successor) => aborting.has(successor));
    if (isAborting) aborting.add(block);
  }
  return aborting;
}
