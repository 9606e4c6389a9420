import type { IrFunction } from '../globals/function.js';
import * as Form from '../instructions/form.js';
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
    // The lists are made at their exact size: one that grew by `push` would take 150 bytes.
    for (let i = 0; i < blocks.length; i++) blocks[i]._index = i;
    const counts = new Array<number>(blocks.length).fill(0);
    const successors = blocks.map((block) => successorIndices(block, fn));
    for (const targets of successors) for (const target of targets) counts[target]++;
    const predecessors = counts.map((count) => new Array<number>(count));
    for (let i = blocks.length - 1; i >= 0; i--)
      for (const target of successors[i]) predecessors[target][--counts[target]] = i;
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

/** A branch to a block of another function is the verifier's to report, and is no edge. */
function successorIndices(block: BasicBlock, fn: IrFunction): number[] {
  const last = block._last;
  if (last !== null && last._info.form === Form.Branch) {
    const first = last._operand(last._operandCount >> 1);
    const second = last._operand(last._operandCount - 1);
    if (first.kind === 'block' && first._parent === fn && second.kind === 'block' && second._parent === fn) {
      return last._operandCount === 1 ? [first._index] : [first._index, second._index];
    }
  }
  const indices: number[] = [];
  for (const successor of block.successors()) if (successor._parent === fn) indices.push(successor._index);
  return indices;
}

/** The function's current graph, built again only after its edges have changed. */
export function graphOf(fn: IrFunction): ControlFlowGraph {
  fn._load();
  return (fn._graph ??= new ControlFlowGraph(fn));
}
