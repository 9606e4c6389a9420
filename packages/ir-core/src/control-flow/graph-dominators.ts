/** Dominators of any graph, by Lengauer and Tarjan's method with path compression. Nothing here recurses. */
import type { Graph } from './control-flow-graph.js';

/** The dominator tree of a numbered graph. Swap the two edge lists to get post-dominators. */
export class GraphDominators {
  /** Each node's immediate dominator; -1 for the root and for nodes that the root does not reach. */
  readonly parents: readonly number[];
  /** A node dominates those whose `enter` is in `[enter, enter + size)`. Unreached nodes have size 0. */
  private readonly enter: number[];
  private readonly size: number[];

  constructor(graph: Graph, root = 0) {
    const count = graph.successors.length;
    const search = new Search(graph, root);
    const parents = filled(count, -1);
    this.parents = parents;
    this.enter = filled(count, -1);
    this.size = filled(count, 0);
    this.number(search.nodes, search.immediateDominators(), parents);
  }

  isReachable(node: number): boolean {
    return this.size[node] > 0;
  }

  /** Whether every path from the root to `b` passes `a`. A node dominates itself; an unreached one, nothing. */
  dominates(a: number, b: number): boolean {
    const distance = this.enter[b] - this.enter[a];
    return distance >= 0 && distance < this.size[a];
  }

  /** A dominator precedes what it dominates in depth-first order, so two sweeps number the tree. */
  private number(nodes: number[], dominators: number[], parents: number[]): void {
    const { enter, size } = this;
    for (let i = nodes.length - 1; i >= 0; i--) {
      size[nodes[i]]++;
      if (i > 0) size[(parents[nodes[i]] = nodes[dominators[i]])] += size[nodes[i]];
    }
    const nextFree = filled(parents.length, 0);
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      const parent = parents[node];
      enter[node] = parent < 0 ? 0 : nextFree[parent];
      if (parent >= 0) nextFree[parent] += size[node];
      nextFree[node] = enter[node] + 1;
    }
  }
}

function filled(length: number, value: number): number[] {
  return new Array<number>(length).fill(value);
}

/** A depth-first search. Its steps are small methods, as V8 took 110 ms to optimise them as one function. */
class Search {
  /** The reached nodes in preorder. The other arrays speak of positions in this one. */
  readonly nodes: number[] = [];
  private readonly treeParents: number[] = [];
  private readonly positions: number[];
  private readonly semi: number[] = [];
  /** The forest of the nodes done so far, and the best semidominator on each one's compressed path. */
  private readonly ancestor: number[] = [];
  private readonly best: number[] = [];
  private readonly path: number[] = [];

  constructor(
    private readonly graph: Graph,
    root: number,
  ) {
    this.positions = filled(graph.successors.length, -1);
    const stack = graph.successors.length > 0 ? [-1, root] : [];
    while (stack.length > 0) this.visit(stack.pop()!, stack.pop()!, stack);
  }

  immediateDominators(): number[] {
    const { semi } = this;
    const count = this.nodes.length;
    const dominators = filled(count, 0);
    const bucketHead = filled(count, -1);
    const bucketNext = filled(count, -1);
    for (let w = count - 1; w > 0; w--) {
      this.findSemidominator(w);
      bucketNext[w] = bucketHead[semi[w]];
      bucketHead[semi[w]] = w;
      const parent = (this.ancestor[w] = this.treeParents[w]);
      for (let v = bucketHead[parent]; v >= 0; v = bucketNext[v]) {
        const u = this.evaluate(v);
        dominators[v] = semi[u] < semi[v] ? u : parent;
      }
      bucketHead[parent] = -1;
    }
    for (let w = 1; w < count; w++) if (dominators[w] !== semi[w]) dominators[w] = dominators[dominators[w]];
    return dominators;
  }

  private visit(node: number, parent: number, stack: number[]): void {
    if (this.positions[node] >= 0) return;
    const position = (this.positions[node] = this.nodes.push(node) - 1);
    this.treeParents.push(parent);
    this.semi.push(position);
    this.best.push(position);
    this.ancestor.push(-1);
    const successors = this.graph.successors[node];
    for (let i = successors.length - 1; i >= 0; i--) stack.push(position, successors[i]);
  }

  private findSemidominator(w: number): void {
    const predecessors = this.graph.predecessors[this.nodes[w]];
    for (let i = 0; i < predecessors.length; i++) {
      const position = this.positions[predecessors[i]];
      if (position >= 0) this.semi[w] = Math.min(this.semi[w], this.semi[this.evaluate(position)]);
    }
  }

  private evaluate(start: number): number {
    const { ancestor, best, semi, path } = this;
    if (ancestor[start] < 0) return start;
    for (let v = start; ancestor[ancestor[v]] >= 0; v = ancestor[v]) path.push(v);
    while (path.length > 0) {
      const v = path.pop()!;
      const above = ancestor[v];
      if (semi[best[above]] < semi[best[v]]) best[v] = best[above];
      ancestor[v] = ancestor[above];
    }
    return best[start];
  }
}
