/** Cycles, reducible or not, nested as LLVM's `CycleInfo` nests them. */
import type { BasicBlock, ControlFlowGraph } from '@gpuir/ir-core';
import { findCycles } from './find-cycles.js';

/** A set of blocks that can all reach each other. Its children are the cycles that remain without its header. */
export class Cycle {
  /** The smallest cycle around it. */
  readonly parent: Cycle | undefined;
  readonly children: readonly Cycle[] = [];
  /** 1 for a cycle that no other contains. */
  readonly depth: number;
  /** @internal Its blocks are those from `start` up to `end` in the forest's `members`. */
  start = 0;
  /** @internal */
  end = 0;

  /** @internal */
  constructor(
    private readonly forest: CycleForest,
    /** The entry that a depth-first search meets first. */
    readonly header: BasicBlock,
    /** Whether the header is its only entry, which makes it a natural loop. */
    readonly isReducible: boolean,
    parent: Cycle | undefined,
  ) {
    this.parent = parent;
    this.depth = (parent?.depth ?? 0) + 1;
    (parent?.children as Cycle[] | undefined)?.push(this);
  }

  /** Takes constant time. */
  contains(block: BasicBlock): boolean {
    const position = this.forest.positionOf(block);
    return position >= this.start && position < this.end;
  }

  /** The header first. Those of its children are included. */
  blocks(): BasicBlock[] {
    return this.forest.members.slice(this.start, this.end);
  }

  /** Its blocks that reachable code outside it branches to, the header first. */
  entries(): BasicBlock[] {
    if (this.isReducible) return [this.header];
    const isOutside = (block: BasicBlock): boolean => this.forest.isReachable(block) && !this.contains(block);
    return this.blocks().filter((block) => this.neighbours(block, 'predecessors').some(isOutside));
  }

  /** Its blocks that branch to the header. */
  latches(): BasicBlock[] {
    return [...new Set(this.neighbours(this.header, 'predecessors'))].filter((block) => this.contains(block));
  }

  /** The blocks outside it that it branches to. */
  exits(): BasicBlock[] {
    const targets = new Set(this.blocks().flatMap((block) => this.neighbours(block, 'successors')));
    return [...targets].filter((block) => !this.contains(block));
  }

  private neighbours(block: BasicBlock, side: 'successors' | 'predecessors'): BasicBlock[] {
    const { graph } = this.forest;
    return graph[side][graph.indexOf(block)].map((index) => graph.blocks[index]);
  }
}

/** The cycles among a function's reachable blocks. It is a snapshot of the control-flow graph. */
export class CycleForest {
  /** Every cycle, each before those inside it. */
  readonly cycles: readonly Cycle[];
  /** @internal The blocks that are in cycles, laid out so that each cycle is one run. */
  readonly members: BasicBlock[] = [];
  private readonly innermost: (Cycle | undefined)[];
  private readonly positions: Int32Array;
  private readonly reached: Uint8Array;

  /** With `isBackEdge`, only the edges that it accepts close a cycle: ask for dominance to get natural loops. */
  constructor(
    readonly graph: ControlFlowGraph,
    isBackEdge?: (from: BasicBlock, to: BasicBlock) => boolean,
  ) {
    const { blocks } = graph;
    const found = findCycles(graph, isBackEdge && ((from, to) => isBackEdge(blocks[from], blocks[to])));
    const { preorder, enclosing, isHeader, isIrreducible } = found;
    const sizes = new Int32Array(blocks.length).fill(1);
    for (let i = preorder.length - 1; i >= 0; i--) {
      if (enclosing[preorder[i]] >= 0) sizes[enclosing[preorder[i]]] += sizes[preorder[i]];
    }
    const cycles: Cycle[] = [];
    this.innermost = blocks.map(() => undefined);
    this.positions = new Int32Array(blocks.length).fill(-1);
    this.reached = new Uint8Array(blocks.length);
    let total = 0;
    // A header precedes its cycle in preorder. While the layout is being made, `end` is the next free position.
    for (const node of preorder) {
      this.reached[node] = 1;
      const around = enclosing[node] < 0 ? undefined : this.innermost[enclosing[node]];
      if (around === undefined && !isHeader[node]) continue;
      const position = (this.positions[node] = around?.end ?? total);
      if (around === undefined) total += sizes[node];
      else around.end += sizes[node];
      this.innermost[node] = around;
      if (!isHeader[node]) continue;
      const cycle = (this.innermost[node] = new Cycle(this, blocks[node], !isIrreducible[node], around));
      cycle.start = position;
      cycle.end = position + 1;
      cycles.push(cycle);
    }
    for (let i = 0; i < total; i++) this.members.push(blocks[0]);
    for (const node of preorder) if (this.positions[node] >= 0) this.members[this.positions[node]] = blocks[node];
    this.cycles = cycles;
  }

  /** The smallest cycle that contains the block. */
  cycleOf(block: BasicBlock): Cycle | undefined {
    return this.innermost[this.graph.indexOf(block)];
  }

  isReachable(block: BasicBlock): boolean {
    return this.reached[this.graph.indexOf(block)] === 1;
  }

  /** @internal */
  positionOf(block: BasicBlock): number {
    return this.positions[this.graph.indexOf(block)] ?? -1;
  }
}
