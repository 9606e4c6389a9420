/** Joins, guards and erases blocks. */
import {
  type BasicBlock,
  Builder,
  ControlFlowGraph,
  type Instruction,
  type IrFunction,
  poison,
  type Value,
} from '@gpuir/ir-core';
import { jumpTargetOf, removeStaleEntries } from './edges.js';

/** Joins the block to its predecessor, if neither can run without the other. Says whether it did. */
export function mergeIntoPredecessor(block: BasicBlock): boolean {
  const [predecessor, other] = block.predecessors();
  if (predecessor === undefined || other !== undefined || predecessor === block) return false;
  if (jumpTargetOf(predecessor) !== block || block.isAddressTaken || startsIteration(block)) return false;
  for (const phi of block.phis()) {
    phi.replaceAllUsesWith(phi.operand(0) === phi ? poison(phi.type) : phi.operand(0));
    phi.erase();
  }
  predecessor.terminator.erase();
  block.moveInstructionsTo(predecessor);
  block.replaceAllUsesWith(predecessor);
  block.erase();
  return true;
}

/** The intrinsic that marks an iteration must be its block's first convergent call, even once the loop is gone. */
function startsIteration(block: BasicBlock): boolean {
  const marker = block.parent.module.getFunction('llvm.experimental.convergence.loop');
  return marker !== undefined && block.instructions().some((each) => each.opcode === 'call' && each.callee === marker);
}

/** The blocks of an `if` that `insertIf` made. Each arm holds only its branch to `rest`. */
export interface InsertedIf {
  readonly whenTrue: BasicBlock;
  /** Undefined unless it was asked for. */
  readonly whenFalse: BasicBlock | undefined;
  /** It starts with the instruction before which the block was split. */
  readonly rest: BasicBlock;
}

/** Splits the block before `instruction`, and puts there an empty `if`, or with `withElse` an `if`-`else`. */
export function insertIf(condition: Value, instruction: Instruction, withElse = false): InsertedIf {
  const head = instruction.parent;
  const rest = head.splitBefore(instruction);
  const arm = (): BasicBlock => {
    const block = head.parent.addBlock('', rest);
    Builder.atEnd(block).br(rest).setDebugLocation(instruction.debugLocation);
    return block;
  };
  const [whenTrue, whenFalse] = [arm(), withElse ? arm() : undefined];
  const jump = head.terminator;
  Builder.before(jump).condBr(condition, whenTrue, whenFalse ?? rest);
  jump.erase();
  return { whenTrue, whenFalse, rest };
}

/** Puts `unreachable` in the place of the instruction and of all that follows it in its block. */
export function changeToUnreachable(instruction: Instruction): void {
  const block = instruction.parent;
  const successors = new Set(block.successors());
  const end = Builder.before(instruction).unreachable();
  while (block.last !== end) {
    const last = block.last!;
    if (last.hasUses) last.replaceAllUsesWith(poison(last.type));
    for (const record of last.debugRecords()) block.parent.setDebugRecord(record, undefined);
    last.erase();
  }
  for (const successor of successors) removeStaleEntries(successor);
}

/** Erases the blocks that no path from the entry reaches, and returns how many. Pass those that one does, if known. */
export function eraseUnreachableBlocks(
  fn: IrFunction,
  reachable: Iterable<BasicBlock> = new ControlFlowGraph(fn).reversePostOrder(),
): number {
  const live = new Set(reachable);
  const doomed: BasicBlock[] = [];
  for (const block of fn.blocks()) {
    if (live.has(block)) continue;
    if (!block.isAddressTaken) doomed.push(block);
    else if (block.first!.opcode !== 'unreachable') doomed.push(takeContents(block));
  }
  fn.eraseBlocks(doomed);
  return doomed.length;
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
