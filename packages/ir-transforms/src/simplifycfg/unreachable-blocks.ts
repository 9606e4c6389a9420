/** Erases the blocks that no path from the entry reaches. */
import { type BasicBlock, Builder, type IrFunction } from '@gpuir/ir-core';
import type { Simplification } from './simplification.js';

export function eraseUnreachableBlocks(
  fn: IrFunction,
  reachable: readonly BasicBlock[],
  simplification: Simplification,
): void {
  const live = new Set(reachable);
  const doomed: BasicBlock[] = [];
  for (const block of fn.blocks()) {
    if (live.has(block)) continue;
    if (!block.isAddressTaken) doomed.push(block);
    else if (block.first!.opcode !== 'unreachable') doomed.push(takeContents(block));
  }
  if (doomed.length === 0) return;
  fn.eraseBlocks(doomed);
  simplification.count('unreachable blocks erased', doomed.length);
}

/** Another function or a global may hold the block's address, so it stays, with only `unreachable` in it. */
function takeContents(block: BasicBlock): BasicBlock {
  const contents = block.parent.addBlock();
  block.moveInstructionsTo(contents);
  for (const { user, index } of block.uses()) {
    if (user.kind === 'instruction') user.setOperand(index, contents);
  }
  Builder.atEnd(block).unreachable();
  return contents;
}
