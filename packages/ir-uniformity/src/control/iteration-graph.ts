/**
 * The control-flow graph with its cycles opened, so that a path in it stays within one iteration of each. A back edge
 * leads to a node that stands for "a later iteration", and that node leads to each edge by which the cycle is left.
 */
import type { Cycle, CycleForest } from '@gpuir/ir-analysis';
import { type BasicBlock, GraphDominators } from '@gpuir/ir-core';
import type { Budget } from '../graph/budget.js';

/** Blocks keep their numbers. After them come the later iterations, the edges that leave cycles, and one common end. */
export class IterationGraph {
  readonly successors: number[][];
  readonly predecessors: number[][];
  /** Each node's place in a topological order. */
  readonly ranks: Int32Array;
  /** False if the budget ran out, which leaves the graph useless. */
  readonly isComplete: boolean = true;
  private readonly laterIterations = new Map<Cycle, number>();
  private readonly exitNodes = new Map<number, number>();
  private readonly dominators: GraphDominators;
  private readonly postDominators: GraphDominators;

  constructor(
    private readonly cycles: CycleForest,
    budget: Budget,
  ) {
    const { blocks, successors } = cycles.graph;
    this.successors = blocks.map(() => []);
    this.predecessors = blocks.map(() => []);
    for (const cycle of cycles.cycles) this.laterIterations.set(cycle, this.addNode());
    for (let from = 0; from < blocks.length; from++) {
      if (!cycles.isReachable(blocks[from])) continue;
      for (const to of new Set(successors[from])) if (!this.addBranch(from, to, budget)) this.isComplete = false;
    }
    const end = this.addNode();
    for (let node = 0; node < end; node++) if (this.successors[node].length === 0) this.addEdge(node, end);
    this.ranks = this.rank();
    this.dominators = new GraphDominators(this);
    this.postDominators = new GraphDominators({ successors: this.predecessors, predecessors: this.successors }, end);
  }

  laterIterationOf(cycle: Cycle): number {
    return this.laterIterations.get(cycle)!;
  }

  /** The last node on the way from one block to the next: the edge itself if it leaves a cycle, or else `from`. */
  nodeBefore(from: BasicBlock, to: BasicBlock): number {
    const { graph } = this.cycles;
    return this.exitNodes.get(this.keyOf(graph.indexOf(from), graph.indexOf(to))) ?? graph.indexOf(from);
  }

  /** The start of a region with one way in that ends at `node` and has no other way out, or -1. */
  regionStartOf(node: number): number {
    const start = this.dominators.parents[node];
    return start >= 0 && this.postDominators.dominates(node, start) ? start : -1;
  }

  /** The block where all ways out of `block` meet within one iteration, if nothing else leads there. */
  regionEndOf(block: BasicBlock): BasicBlock | undefined {
    const start = this.cycles.graph.indexOf(block);
    const end = this.postDominators.parents[start];
    return this.dominators.dominates(start, end) ? this.cycles.graph.blocks.at(end) : undefined;
  }

  private addBranch(from: number, to: number, budget: Budget): boolean {
    const { blocks } = this.cycles.graph;
    const entered = this.cycles.cycleOf(blocks[to]);
    const isBackEdge = entered?.header === blocks[to] && entered.contains(blocks[from]);
    let last = from;
    let left = this.cycles.cycleOf(blocks[from]);
    if (left !== undefined && !left.contains(blocks[to])) {
      this.exitNodes.set(this.keyOf(from, to), (last = this.addNode()));
      this.addEdge(from, last);
    }
    this.addEdge(last, isBackEdge ? this.laterIterationOf(entered) : to);
    for (; left !== undefined && !left.contains(blocks[to]); left = left.parent) {
      if (!budget.spend()) return false;
      this.addEdge(this.laterIterationOf(left), last);
    }
    return true;
  }

  private rank(): Int32Array {
    const ranks = new Int32Array(this.successors.length);
    const waiting = this.predecessors.map((list) => list.length);
    const order = [...waiting.keys()].filter((node) => waiting[node] === 0);
    for (let i = 0; i < order.length; i++) {
      ranks[order[i]] = i;
      for (const successor of this.successors[order[i]]) if (--waiting[successor] === 0) order.push(successor);
    }
    return ranks;
  }

  private keyOf(from: number, to: number): number {
    return from * this.cycles.graph.blocks.length + to;
  }

  private addNode(): number {
    this.predecessors.push([]);
    return this.successors.push([]) - 1;
  }

  private addEdge(from: number, to: number): void {
    this.successors[from].push(to);
    this.predecessors[to].push(from);
  }
}
