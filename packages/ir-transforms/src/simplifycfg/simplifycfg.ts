/**
 * `simplifycfg`: removes the blocks and edges that decide nothing.
 *
 *     br i1 %c, label %then, label %join       %next = add i32 %x, 1
 *   then:                                      %r = select i1 %c, i32 %next, i32 %x
 *     %next = add i32 %x, 1               =>   ret i32 %r
 *     br label %join
 *   join:
 *     %r = phi i32 [ %next, %then ], [ %x, %entry ]
 *     ret i32 %r
 *
 * Nothing is duplicated, sunk or threaded, and only what is safe on any path is hoisted, so a convergent call
 * runs with the threads that it ran with before. The larger rewrites each have a file in this folder.
 */
import { type BasicBlock, ControlFlowGraph, type IrFunction } from '@gpuir/ir-core';
import { eraseTrivialPhis, eraseUnreachableBlocks, mergeIntoPredecessor } from '@gpuir/ir-editing';
import { defineFunctionPass } from '@gpuir/pass-registry';
import { keepLiteralsAllowed } from '../dxil-literals.js';
import { foldDecidedBranches } from './decided-branches.js';
import { bypassEmptyPredecessors } from './empty-blocks.js';
import { replaceBranchWithSelects } from './selects.js';
import { Simplification } from './simplification.js';

/** Real code settles in two or three rounds. The limit keeps the pass linear where each round only exposes one more. */
const MOST_ROUNDS = 32;

export const simplifycfg = defineFunctionPass({
  name: 'simplifycfg',
  description: 'Fold decided branches, and remove unreachable, empty and needlessly split blocks',
  run(fn, context) {
    if (fn.entry.next === undefined) return;
    const simplification = new Simplification(fn, context);
    keepLiteralsAllowed(fn, () => {
      for (let round = 0, edits = -1; edits !== fn.editCount; round++) {
        if (round === MOST_ROUNDS) return context.decline(`stopped after ${MOST_ROUNDS} rounds: run it again`, fn);
        edits = fn.editCount;
        runRound(fn, simplification);
      }
    });
  },
});

function runRound(fn: IrFunction, simplification: Simplification): void {
  foldDecidedBranches(fn, simplification);
  const graph = new ControlFlowGraph(fn);
  const order = graph.reversePostOrder();
  const headers = loopHeadersOf(graph, order);
  if (order.length < graph.blocks.length) {
    simplification.count('unreachable blocks erased', eraseUnreachableBlocks(fn, order));
  }

  // Forwards, so that each instruction of a chain of blocks moves once.
  for (const block of order) {
    if (block.isErased) continue;
    if (block.first!.opcode === 'phi') simplification.count('trivial phis erased', eraseTrivialPhis(block.phis()));
    let predecessors = block.predecessors();
    if (predecessors.length === 2 && replaceBranchWithSelects(block, predecessors, simplification)) {
      predecessors = block.predecessors();
    }
    if (predecessors.length === 1 && mergeIntoPredecessor(block)) simplification.count('blocks merged');
  }
  // Backwards, so that each edge into a chain of empty blocks moves once.
  for (let i = order.length - 1; i > 0; i--) {
    if (!order[i].isErased) bypassEmptyPredecessors(order[i], headers, simplification);
  }
}

/** The blocks at which an edge closes a cycle. */
function loopHeadersOf(graph: ControlFlowGraph, order: readonly BasicBlock[]): Set<BasicBlock> {
  const headers = new Set<BasicBlock>();
  const isSeen = graph.blocks.map(() => false);
  for (const block of order) {
    const index = graph.indexOf(block);
    isSeen[index] = true;
    for (const successor of graph.successors[index]) if (isSeen[successor]) headers.add(graph.blocks[successor]);
  }
  return headers;
}
