import type { IrFunction } from '../globals/function.js';
import type { BasicBlock } from '../values/basic-block.js';

/** A directed graph whose nodes are the numbers from 0. Both lists have one entry for each edge. */
export interface Graph {
  readonly successors: readonly (readonly number[])[];
  readonly predecessors: readonly (readonly number[])[];
}

/** A snapshot of a function's blocks and edges as dense numbers. The entry is node 0. */
export class ControlFlowGraph implements Graph {
  /** In the function's order. */
  readonly blocks: readonly BasicBlock[];
  readonly successors: readonly (readonly number[])[];
  readonly predecessors: readonly (readonly number[])[];
  private indices: Map<BasicBlock, number> | undefined = undefined;

  constructor(fn: IrFunction) {
    const blocks = fn.blocks();
    const successors: number[][] = [];
    const predecessors: number[][] = [];
    for (let i = 0; i < blocks.length; i++) {
      blocks[i]._index = i;
      predecessors.push([]);
    }
    for (let i = 0; i < blocks.length; i++) {
      const targets: number[] = [];
      for (const successor of blocks[i].successors()) {
        if (successor._parent !== fn) continue;
        targets.push(successor._index);
        predecessors[successor._index].push(i);
      }
      successors.push(targets);
    }
    this.blocks = blocks;
    this.successors = successors;
    this.predecessors = predecessors;
  }

  /** The block's number, or -1 if it was not in the function when the snapshot was taken. */
  indexOf(block: BasicBlock): number {
    const hint = block._index;
    if (hint >= 0 && hint < this.blocks.length && this.blocks[hint] === block) return hint;
    this.indices ??= new Map(this.blocks.map((each, index) => [each, index]));
    return this.indices.get(block) ?? -1;
  }

  /** The reachable blocks, each before its successors except along edges that close a cycle. */
  reversePostOrder(): BasicBlock[] {
    if (this.blocks.length === 0) return [];
    const order: BasicBlock[] = [];
    const nextEdge = new Array<number>(this.blocks.length).fill(-1);
    const stack = [0];
    nextEdge[0] = 0;
    while (stack.length > 0) {
      const node = stack[stack.length - 1];
      const successors = this.successors[node];
      if (nextEdge[node] === successors.length) {
        order.push(this.blocks[stack.pop()!]);
        continue;
      }
      const successor = successors[nextEdge[node]++];
      if (nextEdge[successor] < 0) {
        nextEdge[successor] = 0;
        stack.push(successor);
      }
    }
    return order.reverse();
  }
}

/** The function's current graph, built again only after its edges have changed. */
export function graphOf(fn: IrFunction): ControlFlowGraph {
  fn._load();
  return (fn._graph ??= new ControlFlowGraph(fn));
}
