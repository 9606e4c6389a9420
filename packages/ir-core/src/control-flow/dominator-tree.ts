import type { IrFunction } from '../globals/function.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { BasicBlock } from '../values/basic-block.js';
import type { Value } from '../values/value.js';
import { type ControlFlowGraph, graphOf } from './control-flow-graph.js';
import { GraphDominators } from './graph-dominators.js';

/**
 * Which blocks every path from the entry must pass. It is a snapshot of the control-flow graph, and stays
 * right while only instructions change. As in LLVM, anything dominates unreachable code.
 */
export class DominatorTree {
  readonly graph: ControlFlowGraph;
  private readonly tree: GraphDominators;
  private childLists: BasicBlock[][] | undefined = undefined;

  constructor(fn: IrFunction) {
    this.graph = graphOf(fn);
    this.tree = new GraphDominators(this.graph);
  }

  isReachable(block: BasicBlock): boolean {
    return this.tree.isReachable(this.indexOf(block));
  }

  /** Undefined for the entry and for unreachable blocks. */
  immediateDominator(block: BasicBlock): BasicBlock | undefined {
    const parent = this.tree.parents[this.indexOf(block)];
    return parent < 0 ? undefined : this.graph.blocks[parent];
  }

  /** The blocks that it immediately dominates, in the function's order. */
  children(block: BasicBlock): readonly BasicBlock[] {
    if (this.childLists === undefined) {
      const lists = this.graph.blocks.map((): BasicBlock[] => []);
      this.tree.parents.forEach((parent, child) => parent >= 0 && lists[parent].push(this.graph.blocks[child]));
      this.childLists = lists;
    }
    return this.childLists[this.indexOf(block)];
  }

  /** A block dominates itself. */
  dominates(a: BasicBlock, b: BasicBlock): boolean {
    const target = this.indexOf(b);
    return this.tree.dominates(this.indexOf(a), target) || !this.tree.isReachable(target);
  }

  /** Whether `value` is defined on every path to just before `position`. For a phi, that is its block's start. */
  isAvailableAt(value: Value, position: Instruction): boolean {
    if (value.kind !== 'instruction') return true;
    const block = position.parent;
    if (value._parent !== block || value._info.terminator) return this.reachesStart(value, block);
    return (position.opcode !== 'phi' && value.comesBefore(position)) || !this.isReachable(block);
  }

  /** Whether `value` could be operand `index` of `user`. A phi uses a value on the edge that it comes by. */
  dominatesUse(value: Value, user: Instruction, index: number): boolean {
    if (value.kind !== 'instruction') return true;
    if (user.opcode !== 'phi') return this.isAvailableAt(value, user);
    const from = user.operand(index | 1) as BasicBlock;
    if (value._parent !== from) return this.reachesStart(value, from);
    return value.opcode !== 'invoke' || value.normalDestination === user._parent || !this.isReachable(from);
  }

  private reachesStart(value: Instruction, block: BasicBlock): boolean {
    if (!this.isReachable(block)) return true;
    if (value.opcode === 'invoke') return this.edgeDominates(value.parent, value.normalDestination, block);
    return value._parent !== block && this.dominates(value.parent, block);
  }

  /** An edge dominates what its end dominates, if every other way into its end has been through the end before. */
  private edgeDominates(from: BasicBlock, to: BasicBlock, block: BasicBlock): boolean {
    if (!this.dominates(to, block)) return false;
    const { blocks, predecessors } = this.graph;
    const others = predecessors[this.indexOf(to)].map((index) => blocks[index]);
    others.splice(others.indexOf(from), 1);
    return others.every((other) => other !== from && this.dominates(to, other));
  }

  private indexOf(block: BasicBlock): number {
    const index = this.graph.indexOf(block);
    if (index < 0) throw new Error('this block is newer than the dominator tree: ask for the tree again');
    return index;
  }
}
