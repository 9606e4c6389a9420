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
    const successors: number[][] = [];
    for (let i = 0; i < blocks.length; i++) blocks[i]._index = i;
    for (let i = 0; i < blocks.length; i++) successors.push(successorIndices(blocks[i], fn));
    this.blocks = blocks;
    this.successors = successors;
    this.predecessors = reversed(successors);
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

/** Most lists have one or two entries. They are made at that size, as one that grew by `push` would take 150 bytes. */
function reversed(successors: readonly number[][]): number[][] {
  const none: number[] = [];
  const lists: number[][] = [];
  for (let i = 0; i < successors.length; i++) lists.push(none);
  for (let from = 0; from < successors.length; from++) {
    const targets = successors[from];
    for (let i = 0; i < targets.length; i++) {
      const list = lists[targets[i]];
      if (list.length > 1) list.push(from);
      else lists[targets[i]] = list.length === 0 ? [from] : [list[0], from];
    }
  }
  return lists;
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
