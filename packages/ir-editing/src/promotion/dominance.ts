/**
 * The dominator tree in the form that placing phis needs. Each reachable block has a rank, its place in a preorder
 * walk of the tree, so that the blocks which it dominates are one run of ranks.
 */
import type { BasicBlock, DominatorTree, IrFunction } from '@gpuir/ir-core';

export class Dominance {
  /** By rank, as are the other lists. */
  readonly blocks: BasicBlock[] = [];
  /** The immediate dominator; -1 for the entry. */
  readonly parents: number[] = [];
  /** One past the last rank that the block dominates. */
  readonly ends: number[] = [];
  private readonly ranks = new Map<BasicBlock, number>();
  private predecessors: BasicBlock[][] | undefined = undefined;
  private cyclic: boolean[] | undefined = undefined;
  private frontiers: (number[] | undefined)[] | undefined = undefined;

  /** A function of one block needs no tree. */
  constructor(
    fn: IrFunction,
    private readonly dominators: () => DominatorTree,
  ) {
    const { blocks, parents, ends, ranks } = this;
    const tree = fn.entry.next === undefined ? undefined : dominators();
    const stack = [fn.entry];
    for (let block = stack.pop(); block !== undefined; block = stack.pop()) {
      ranks.set(block, blocks.length);
      parents.push(blocks.length === 0 ? -1 : ranks.get(tree!.immediateDominator(block)!)!);
      ends.push(blocks.push(block));
      const children = tree?.children(block) ?? [];
      for (let i = children.length - 1; i >= 0; i--) stack.push(children[i]);
    }
    for (let rank = blocks.length - 1; rank > 0; rank--) {
      ends[parents[rank]] = Math.max(ends[parents[rank]], ends[rank]);
    }
  }

  /** -1 for an unreachable block. */
  rankOf(block: BasicBlock): number {
    return this.ranks.get(block) ?? -1;
  }

  /** One for each edge. Kept, since asking a block passes every phi that names it. */
  predecessorsOf(rank: number): readonly BasicBlock[] {
    return (this.predecessors ??= this.blocks.map((block) => block.predecessors()))[rank];
  }

  /** A near block that dominates the ranks from `first` to `last`, and that runs at most once in a call. */
  dominatorOutsideCycles(first: number, last: number): number {
    let rank = first;
    while (this.ends[rank] <= last) rank = this.parents[rank];
    if (rank === 0) return rank;
    const cyclic = (this.cyclic ??= this.findCyclic());
    while (cyclic[rank]) rank = this.parents[rank];
    return rank;
  }

  /** A block of a cycle lies, in reverse post-order, between the ends of some edge that goes back. So may a few others. */
  private findCyclic(): boolean[] {
    const { graph } = this.dominators();
    const order = graph.reversePostOrder();
    const places = graph.blocks.map(() => 0);
    order.forEach((block, place) => (places[graph.indexOf(block)] = place));
    const cyclic = this.blocks.map(() => false);
    for (let place = order.length - 1, earliest = order.length; place > 0; place--) {
      for (const successor of graph.successors[graph.indexOf(order[place])])
        earliest = Math.min(earliest, places[successor]);
      cyclic[this.rankOf(order[place])] = earliest <= place;
    }
    return cyclic;
  }

  /** The blocks, among those that `scope` strictly dominates, where a value from one of `sources` meets another. */
  iteratedFrontier(sources: readonly number[], scope: number): Set<number> {
    const frontiers = (this.frontiers ??= this.findFrontiers());
    const joins = new Set<number>();
    const pending = [...sources];
    for (let rank = pending.pop(); rank !== undefined; rank = pending.pop()) {
      for (const join of frontiers[rank] ?? []) {
        if (join <= scope || join >= this.ends[scope] || joins.has(join)) continue;
        joins.add(join);
        pending.push(join);
      }
    }
    return joins;
  }

  /**
   * Dominance frontiers, less what iterating finds anyway: a block in a loop lists that loop's header, and leaves
   * the headers further out to it. In full they would be quadratic in the depth of a nest.
   */
  private findFrontiers(): (number[] | undefined)[] {
    const { blocks, parents, ends } = this;
    const frontiers = blocks.map((): number[] | undefined => undefined);
    const headers = blocks.map(() => -1);
    for (let join = blocks.length - 1; join > 0; join--) {
      for (const predecessor of this.predecessorsOf(join)) {
        let rank = this.rankOf(predecessor);
        while (rank > parents[join]) {
          if (headers[rank] > join) {
            rank = headers[rank];
            continue;
          }
          const frontier = (frontiers[rank] ??= []);
          if (frontier.at(-1) === join) break;
          frontier.push(join);
          if (join < rank && rank < ends[join]) headers[rank] = join;
          rank = parents[rank];
        }
      }
    }
    return frontiers;
  }
}
