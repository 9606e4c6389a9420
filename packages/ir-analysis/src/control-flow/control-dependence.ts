import type { BasicBlock } from '@gpuir/ir-core';
import type { PostDominatorTree } from './post-dominator-tree.js';

/**
 * Which branches decide whether a block runs. A block depends on a branch if one way out of the branch always
 * leads to it and another may avoid it. The relation can be quadratic in size, so it is listed only on request.
 */
export class ControlDependence {
  private controllerLists: Map<BasicBlock, BasicBlock[]> | undefined = undefined;

  constructor(private readonly tree: PostDominatorTree) {}

  /** Whether `block` depends directly on the terminator of `branch`. */
  dependsOn(block: BasicBlock, branch: BasicBlock): boolean {
    const { tree } = this;
    if (block !== branch && tree.postDominates(block, branch)) return false;
    return tree.successors(branch).some((successor) => tree.postDominates(block, successor));
  }

  /** The blocks that depend directly on the terminator of `branch`. */
  dependents(branch: BasicBlock): BasicBlock[] {
    const { tree } = this;
    const end = tree.immediatePostDominator(branch);
    const found = new Set<BasicBlock>();
    for (const successor of tree.successors(branch)) {
      let block: BasicBlock | undefined = successor;
      for (; block !== undefined && block !== end && !found.has(block); block = tree.immediatePostDominator(block)) {
        found.add(block);
      }
    }
    return [...found];
  }

  /** The blocks on whose terminators `block` depends directly, in the function's order. */
  controllers(block: BasicBlock): readonly BasicBlock[] {
    if (this.controllerLists === undefined) {
      const { blocks } = this.tree.graph;
      const lists = new Map(blocks.map((each): [BasicBlock, BasicBlock[]] => [each, []]));
      for (const branch of blocks) for (const dependent of this.dependents(branch)) lists.get(dependent)!.push(branch);
      this.controllerLists = lists;
    }
    return this.controllerLists.get(block) ?? [];
  }
}
