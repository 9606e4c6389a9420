import { type BasicBlock, type ControlFlowGraph, GraphDominators } from '@gpuir/ir-core';
import type { Cycle, CycleForest } from './cycle-forest.js';

/**
 * Which blocks every path to an exit must pass. A function may have any number of exits, and a cycle that cannot
 * be left counts as leaving at the end of each trip. It is a snapshot, and covers the blocks that the entry reaches.
 */
export class PostDominatorTree {
  readonly graph: ControlFlowGraph;
  /** The edges that count. The node after the last block is the one exit that all others lead to. */
  private readonly edges: number[][];
  private readonly tree: GraphDominators;
  private childLists: BasicBlock[][] | undefined = undefined;

  /** An edge that `isTaken` refuses is left out, as one into code with undefined behaviour may be. */
  constructor(cycles: CycleForest, isTaken?: (from: BasicBlock, to: BasicBlock) => boolean) {
    const { blocks, successors } = (this.graph = cycles.graph);
    const exit = blocks.length;
    const edges = successors.map((targets, from) =>
      cycles.isReachable(blocks[from]) ? targets.filter((to) => isTaken?.(blocks[from], blocks[to]) ?? true) : [],
    );
    edges.push([]);
    const reversed = (): number[][] => {
      const sources = edges.map((): number[] => []);
      edges.forEach((targets, from) => targets.forEach((to) => sources[to].push(from)));
      return sources;
    };
    for (const cycle of cycles.cycles) if (cycle.depth === 1) this.cutIfEndless(cycle, edges);
    blocks.forEach((block, node) => edges[node].length === 0 && cycles.isReachable(block) && edges[node].push(exit));
    this.edges = edges;
    this.tree = new GraphDominators({ successors: reversed(), predecessors: edges }, exit);
  }

  /** Undefined when the paths from the block have no block in common, and for an unreachable block. */
  immediatePostDominator(block: BasicBlock): BasicBlock | undefined {
    const parent = this.tree.parents[this.indexOf(block)];
    return parent < 0 ? undefined : this.graph.blocks.at(parent);
  }

  /** The blocks that it immediately post-dominates, in the function's order. Without a block, the roots. */
  children(block?: BasicBlock): readonly BasicBlock[] {
    if (this.childLists === undefined) {
      const lists = this.edges.map((): BasicBlock[] => []);
      this.tree.parents.forEach((parent, child) => parent >= 0 && lists[parent].push(this.graph.blocks[child]));
      this.childLists = lists;
    }
    return this.childLists[block ? this.indexOf(block) : this.graph.blocks.length];
  }

  /** Whether every path from `b` to an exit passes `a`. A reachable block post-dominates itself. */
  postDominates(a: BasicBlock, b: BasicBlock): boolean {
    return this.tree.dominates(this.indexOf(a), this.indexOf(b));
  }

  /** The block's successors, but for edges that are not taken and those that end a trip of an endless cycle. */
  successors(block: BasicBlock): BasicBlock[] {
    const { blocks } = this.graph;
    return this.edges[this.indexOf(block)].filter((to) => to < blocks.length).map((to) => blocks[to]);
  }

  private cutIfEndless(cycle: Cycle, edges: number[][]): void {
    const { blocks } = this.graph;
    const members = cycle.blocks().map((block) => this.indexOf(block));
    if (members.some((from) => edges[from].some((to) => !cycle.contains(blocks[to])))) return;
    for (const from of members) edges[from] = edges[from].map((to) => (to === members[0] ? blocks.length : to));
  }

  private indexOf(block: BasicBlock): number {
    const index = this.graph.indexOf(block);
    if (index < 0) throw new Error('this block is newer than the post-dominator tree: ask for the tree again');
    return index;
  }
}
