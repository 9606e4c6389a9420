/**
 * Havlak's loop nesting on a numbered graph, without recursion. As Ramalingam proposed, an edge is held back
 * until the search has left the common ancestor of its ends, so that each is looked at once however many
 * irreducible cycles it enters.
 */
import type { Graph } from '@gpuir/ir-core';

export interface FoundCycles {
  /** The nodes that node 0 reaches. */
  readonly preorder: readonly number[];
  /** The header of the smallest cycle that holds the node and is not headed by it, or -1. */
  readonly enclosing: Int32Array;
  readonly isHeader: Uint8Array;
  readonly isIrreducible: Uint8Array;
}

interface Search {
  readonly preorder: number[];
  readonly positions: Int32Array;
  /** For each node, the sources of the edges that lead back to it. */
  readonly backEdges: (number[] | undefined)[];
  /** For each node, the other edges whose ends have it as their nearest common ancestor, as pairs. */
  readonly heldEdges: (number[] | undefined)[];
}

export function findCycles(graph: Graph, isBackEdge?: (from: number, to: number) => boolean): FoundCycles {
  const count = graph.successors.length;
  const { preorder, positions, backEdges, heldEdges } = depthFirst(graph);
  const enclosing = new Int32Array(count).fill(-1);
  const isHeader = new Uint8Array(count);
  const isIrreducible = new Uint8Array(count);
  const collapsed = singletons(count);
  const sources = new Array<number[] | undefined>(count).fill(undefined);
  // The earliest common ancestor of any edge into the node or, for a header, into its cycle.
  const earliest = positions.slice();
  for (const ancestor of preorder) {
    const edges = heldEdges[ancestor] ?? [];
    for (let i = 1; i < edges.length; i += 2) earliest[edges[i]] = Math.min(earliest[edges[i]], positions[ancestor]);
  }

  for (let position = preorder.length - 1; position >= 0; position--) {
    const header = preorder[position];
    const edges = heldEdges[header] ?? [];
    for (let i = 0; i < edges.length; i += 2) (sources[find(collapsed, edges[i + 1])] ??= []).push(edges[i]);
    const pending = (backEdges[header] ?? []).filter((from) => isBackEdge?.(from, header) ?? true);
    if (pending.length > 0) isHeader[header] = 1;
    while (pending.length > 0) {
      const member = find(collapsed, pending.pop()!);
      if (member === header) continue;
      collapsed[member] = enclosing[member] = header;
      if (earliest[member] < position) isIrreducible[header] = 1;
      earliest[header] = Math.min(earliest[header], earliest[member]);
      for (const source of sources[member] ?? []) pending.push(source);
      // A retreating edge that closes no cycle of its own is an ordinary way into the member.
      if (isBackEdge !== undefined) for (const source of backEdges[member] ?? []) pending.push(source);
    }
  }
  return { preorder, enclosing, isHeader, isIrreducible };
}

function depthFirst({ successors }: Graph): Search {
  const count = successors.length;
  const lists = (): (number[] | undefined)[] => new Array<number[] | undefined>(count).fill(undefined);
  const search: Search = {
    preorder: [],
    positions: new Int32Array(count).fill(-1),
    backEdges: lists(),
    heldEdges: lists(),
  };
  if (count === 0) return search;
  // A finished node points at its parent, so `find` gives its nearest ancestor that is still on the stack.
  const ancestors = singletons(count);
  const nextEdge = new Int32Array(count);
  const stack = [0];
  search.positions[0] = search.preorder.push(0) - 1;
  while (stack.length > 0) {
    const from = stack[stack.length - 1];
    if (nextEdge[from] === successors[from].length) {
      stack.pop();
      if (stack.length > 0) ancestors[from] = stack[stack.length - 1];
      continue;
    }
    const to = successors[from][nextEdge[from]++];
    if (search.positions[to] < 0) {
      search.positions[to] = search.preorder.push(to) - 1;
      stack.push(to);
      (search.heldEdges[from] ??= []).push(from, to);
    } else if (ancestors[to] === to) {
      (search.backEdges[to] ??= []).push(from);
    } else {
      (search.heldEdges[find(ancestors, to)] ??= []).push(from, to);
    }
  }
  return search;
}

function singletons(count: number): Int32Array {
  return new Int32Array(count).map((_, node) => node);
}

function find(links: Int32Array, start: number): number {
  let node = start;
  for (; links[node] !== node; node = links[node]) links[node] = links[links[node]];
  return node;
}
