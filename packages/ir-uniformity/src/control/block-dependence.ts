/**
 * Links each branch, and the block that it ends, to the blocks that are control-dependent on it. Those are a path
 * in the post-dominator tree, and all paths together can be quadratic. So a path is covered by a few spans that
 * paths share, laid out as skew-binary jump pointers.
 */
import { type CycleForest, PostDominatorTree } from '@gpuir/ir-analysis';
import type { BasicBlock } from '@gpuir/ir-core';
import { Fact, link } from '../graph/facts.js';
import type { FunctionFacts } from '../graph/function-facts.js';
import type { SkippedIterations } from './skipped-iterations.js';

/** A block in the post-dominator tree. The root stands for the function's end. */
class TreeNode {
  readonly depth: number;
  readonly parent: TreeNode;
  readonly jump: TreeNode;
  private spanFact: Fact | undefined = undefined;

  constructor(
    private readonly block?: Fact,
    parent?: TreeNode,
  ) {
    this.parent = parent ?? this;
    this.depth = parent ? parent.depth + 1 : 0;
    const canMerge = parent && parent.depth - parent.jump.depth === parent.jump.depth - parent.jump.jump.depth;
    this.jump = canMerge ? parent.jump.jump : this.parent;
  }

  /** Makes `from` imply the blocks from this one up to, but not including, its ancestor at `depth`. */
  linkPath(from: Fact, depth: number): void {
    if (this.depth <= depth) return;
    const jumps = this.jump !== this.parent && this.jump.depth >= depth;
    if (jumps) link(from, this.span());
    else link(from, this.block!, 'control', this.block!.place);
    // Both this and `span` recurse only as deep as the logarithm of the path's length.
    (jumps ? this.jump : this.parent).linkPath(from, depth);
  }

  private span(): Fact {
    if (this.spanFact === undefined) {
      link((this.spanFact = new Fact()), this.block!, 'control', this.block!.place);
      this.parent.linkPath(this.spanFact, this.jump.depth);
    }
    return this.spanFact;
  }
}

/** Returns the blocks at which a work-item may end without returning, or stay for ever. */
export function linkBlocks(
  facts: FunctionFacts,
  cycles: CycleForest,
  aborting: ReadonlySet<BasicBlock>,
  skippedIterations: SkippedIterations,
): BasicBlock[] {
  const isTaken = (from: BasicBlock, to: BasicBlock): boolean => aborting.has(from) || !aborting.has(to);
  const tree = new PostDominatorTree(cycles, isTaken);
  const { graph } = cycles;
  const root = new TreeNode();
  const nodes = new Map(tree.children().map((block) => [block, new TreeNode(facts.of(block), root)]));
  for (const [block, node] of nodes) {
    for (const child of tree.children(block)) nodes.set(child, new TreeNode(facts.of(child), node));
  }

  const deadEnds: BasicBlock[] = [];
  for (const [block, node] of nodes) {
    const all = graph.successors[graph.indexOf(block)].map((index) => graph.blocks[index]);
    const kept = tree.successors(block);
    const ends = all.length === 0 || kept.length < all.filter((to) => isTaken(block, to)).length;
    if (ends && block.terminator.opcode !== 'ret' && !aborting.has(block)) deadEnds.push(block);
    if (all.length < 2) continue;
    const decides = new Fact();
    link(facts.of(block.terminator), decides);
    link(facts.of(block), decides);
    skippedIterations.linkBranch(block, decides, tree);
    for (const to of new Set(kept)) nodes.get(to)!.linkPath(decides, node.parent.depth);
    for (const to of all) if (!isTaken(block, to)) nodes.get(to)!.linkPath(decides, 0);
  }
  return deadEnds;
}
