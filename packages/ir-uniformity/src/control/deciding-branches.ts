/**
 * Finds the branches that choose between outcomes: those with two disjoint paths to different ones. Work-items
 * that part at any other branch meet again before the choice is made.
 *
 * Labels spread backwards from the outcomes, latest node first. A node whose successors bring it different labels
 * decides, and passes on a label of its own. The search ends when one label is left.
 */
import type { Budget } from '../graph/budget.js';
import type { IterationGraph } from './iteration-graph.js';

/** A node of the iteration graph, and the number of the outcome that it leads to directly. */
export type Outcome = readonly [node: number, outcome: number];

/** The deciding nodes, or undefined if the budget ran out. */
export function decidingNodes(
  graph: IterationGraph,
  outcomes: readonly Outcome[],
  budget: Budget,
): number[] | undefined {
  const deciding: number[] = [];
  const queue = new LatestFirst(graph.ranks);
  // An outcome's label is negative, and a deciding node's is the node.
  const labels = new Map<number, number>();
  const pending = new Map<number, number>();
  const count = (label: number, change: number): void => {
    const total = (pending.get(label) ?? 0) + change;
    if (total === 0) pending.delete(label);
    else pending.set(label, total);
  };
  const offer = (node: number, label: number): void => {
    const old = labels.get(node);
    if (old === label || old === node) return;
    if (old === undefined) {
      queue.push(node);
    } else {
      deciding.push(node);
      count(old, -1);
    }
    labels.set(node, old === undefined ? label : node);
    count(labels.get(node)!, 1);
  };

  for (const [node, outcome] of outcomes) offer(node, ~outcome);
  while (pending.size > 1) {
    const node = queue.pop();
    const label = labels.get(node)!;
    count(label, -1);
    const start = graph.regionStartOf(node);
    const before = start < 0 ? graph.predecessors[node] : [start];
    if (!budget.spend(1 + before.length)) return undefined;
    for (const predecessor of before) offer(predecessor, label);
  }
  return deciding;
}

/** A binary heap of nodes, the one of highest rank on top. */
class LatestFirst {
  private readonly nodes: number[] = [];

  constructor(private readonly ranks: Int32Array) {}

  push(node: number): void {
    const { nodes, ranks } = this;
    let hole = nodes.length;
    for (; hole > 0 && ranks[nodes[(hole - 1) >> 1]] < ranks[node]; hole = (hole - 1) >> 1) {
      nodes[hole] = nodes[(hole - 1) >> 1];
    }
    nodes[hole] = node;
  }

  pop(): number {
    const { nodes, ranks } = this;
    const top = nodes[0];
    const last = nodes.pop()!;
    let hole = 0;
    for (let child = 1; child < nodes.length; child = 2 * hole + 1) {
      if (child + 1 < nodes.length && ranks[nodes[child + 1]] > ranks[nodes[child]]) child++;
      if (ranks[nodes[child]] <= ranks[last]) break;
      nodes[hole] = nodes[child];
      hole = child;
    }
    if (nodes.length > 0) nodes[hole] = last;
    return top;
  }
}
