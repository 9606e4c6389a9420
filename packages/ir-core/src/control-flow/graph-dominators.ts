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
    const search = depthFirst(graph, root);
    const { nodes } = search;
    const dominators = immediateDominators(graph, search);
    const parents = filled(count, -1);
    const enter = filled(count, -1);
    const size = filled(count, 0);
    // A dominator precedes what it dominates in depth-first order, so two sweeps number the tree.
    for (let i = nodes.length - 1; i >= 0; i--) {
      size[nodes[i]]++;
      if (i > 0) size[(parents[nodes[i]] = nodes[dominators[i]])] += size[nodes[i]];
    }
    const nextFree = filled(count, 0);
    for (const node of nodes) {
      const parent = parents[node];
      enter[node] = parent < 0 ? 0 : nextFree[parent];
      if (parent >= 0) nextFree[parent] += size[node];
      nextFree[node] = enter[node] + 1;
    }
    this.parents = parents;
    this.enter = enter;
    this.size = size;
  }

  isReachable(node: number): boolean {
    return this.size[node] > 0;
  }

  /** Whether every path from the root to `b` passes `a`. A node dominates itself; an unreached one, nothing. */
  dominates(a: number, b: number): boolean {
    const distance = this.enter[b] - this.enter[a];
    return distance >= 0 && distance < this.size[a];
  }
}

function filled(length: number, value: number): number[] {
  const array: number[] = [];
  for (let i = 0; i < length; i++) array.push(value);
  return array;
}

interface Search {
  /** The reached nodes in preorder. The other arrays speak of positions in this one. */
  readonly nodes: number[];
  readonly positions: number[];
  readonly treeParents: number[];
}

function depthFirst(graph: Graph, root: number): Search {
  const search: Search = { nodes: [], positions: filled(graph.successors.length, -1), treeParents: [] };
  const stack = graph.successors.length > 0 ? [-1, root] : [];
  while (stack.length > 0) {
    const node = stack.pop()!;
    const parent = stack.pop()!;
    if (search.positions[node] >= 0) continue;
    const position = (search.positions[node] = search.nodes.push(node) - 1);
    search.treeParents.push(parent);
    const successors = graph.successors[node];
    for (let i = successors.length - 1; i >= 0; i--) stack.push(position, successors[i]);
  }
  return search;
}

function immediateDominators(graph: Graph, { nodes, positions, treeParents }: Search): number[] {
  const count = nodes.length;
  const semi = nodes.map((_, i) => i);
  const best = semi.slice();
  const ancestor = filled(count, -1);
  const dominators = filled(count, 0);
  const bucketHead = filled(count, -1);
  const bucketNext = filled(count, -1);
  const path: number[] = [];

  const evaluate = (start: number): number => {
    if (ancestor[start] < 0) return start;
    for (let v = start; ancestor[ancestor[v]] >= 0; v = ancestor[v]) path.push(v);
    while (path.length > 0) {
      const v = path.pop()!;
      const above = ancestor[v];
      if (semi[best[above]] < semi[best[v]]) best[v] = best[above];
      ancestor[v] = ancestor[above];
    }
    return best[start];
  };

  for (let w = count - 1; w > 0; w--) {
    for (const predecessor of graph.predecessors[nodes[w]]) {
      if (positions[predecessor] >= 0) semi[w] = Math.min(semi[w], semi[evaluate(positions[predecessor])]);
    }
    bucketNext[w] = bucketHead[semi[w]];
    bucketHead[semi[w]] = w;
    const parent = (ancestor[w] = treeParents[w]);
    for (let v = bucketHead[parent]; v >= 0; v = bucketNext[v]) {
      const u = evaluate(v);
      dominators[v] = semi[u] < semi[v] ? u : parent;
    }
    bucketHead[parent] = -1;
  }
  for (let w = 1; w < count; w++) if (dominators[w] !== semi[w]) dominators[w] = dominators[dominators[w]];
  return dominators;
}
