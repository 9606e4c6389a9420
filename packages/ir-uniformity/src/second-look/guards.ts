/**
 * A second look at a block that is guarded by uniform conditions. Jump threading sends a path that has found
 * `n > 0` false straight past a later `if (n > 3) barrier()`. If that path starts under a varying branch, the barrier
 * depends on the branch, yet whenever anyone reaches the barrier no one takes the path.
 *
 * So leave out the edges that contradict the block's guards, and ask again what it depends on.
 */
import { computeComparison, CycleForest } from '@gpuir/ir-analysis';
import { type BasicBlock, DominatorTree, type InstructionOf, isConstant, isOpcode, type Value } from '@gpuir/ir-core';
import { linkBlocks } from '../control/block-dependence.js';
import { FeasibleGraph } from '../control/feasible-graph.js';
import { SkippedIterations } from '../control/skipped-iterations.js';
import { Budget } from '../graph/budget.js';
import { propagate } from '../graph/facts.js';
import { FunctionFacts } from '../graph/function-facts.js';

/** A branch's condition, and whether it held. */
type Outcome = readonly [condition: Value, holds: boolean];

/** The nearest guards are the ones that count. */
const MOST_GUARDS = 8;

/** `known` is the block's function, and `isUniform` the verdicts so far. */
export function isUniformUnderGuards(
  block: BasicBlock,
  known: FunctionFacts,
  isUniform: (value: Value) => boolean,
): boolean {
  const { fn } = known;
  if (!isUniform(fn.entry) || known.summary!.stops !== undefined) return false;
  const guards = guardsOf(block, isUniform);
  if (guards.length === 0) return false;
  const graph = new FeasibleGraph(fn, true, ({ terminator }) => {
    if (terminator.opcode !== 'br' || !terminator.condition) return undefined;
    const { condition } = terminator;
    const side = [false, true].findIndex((holds) => guards.some((guard) => contradict(guard, [condition, holds])));
    return side < 0 ? undefined : new Set([terminator.successors()[side]]);
  });
  const cycles = new CycleForest(graph);
  if (cycles.cycles.some((cycle) => !cycle.isReducible)) return false;
  const facts = new FunctionFacts(fn);
  linkBlocks(facts, cycles, known.aborting, new SkippedIterations(facts, cycles, new Budget(graph.blocks.length)));
  for (const { terminator } of graph.blocks)
    if (!isUniform(terminator)) facts.addSource(facts.of(terminator), terminator, 'varies');
  return !propagate(facts.sources).has(facts.of(block));
}

/** What must be so for the block to run, of values that are uniform and that no loop changes. */
function guardsOf(block: BasicBlock, isUniform: (value: Value) => boolean): Outcome[] {
  const tree = new DominatorTree(block.parent);
  const { graph } = tree;
  const cycles = new CycleForest(graph);
  const isFixed = (value: Value): boolean =>
    isUniform(value) && (value.kind !== 'instruction' || cycles.cycleOf(value.parent) === undefined);
  const guards: Outcome[] = [];
  for (let each = block, above; guards.length < MOST_GUARDS && (above = tree.immediateDominator(each)); each = above) {
    const { terminator } = above;
    if (terminator.opcode !== 'br' || !terminator.condition) continue;
    const ways = graph.predecessors[graph.indexOf(each)].filter((from) => !tree.dominates(each, graph.blocks[from]));
    if (ways.length !== 1 || graph.blocks[ways[0]] !== above) continue;
    const { condition } = terminator;
    if (isFixed(condition) || (isOpcode(condition, 'icmp') && condition.operands().every(isFixed))) {
      guards.push([condition, terminator.successors()[0] === each]);
    }
  }
  return guards;
}

function contradict([first, firstHolds]: Outcome, [second, secondHolds]: Outcome): boolean {
  if (first === second) return firstHolds !== secondHolds;
  if (!isOpcode(first, 'icmp') || !isOpcode(second, 'icmp') || first.left !== second.left) return false;
  const { type } = first.left;
  if (type.kind !== 'integer' || isConstant(first.left)) return false;
  const gives = ({ predicate }: InstructionOf<'icmp'>, left: bigint, right: bigint): boolean =>
    computeComparison(predicate, type, BigInt.asUintN(type.bits, left), BigInt.asUintN(type.bits, right)) === 1n;
  // A comparison changes its answer only next to its bound, or where signed or unsigned numbers wrap.
  const canAgree = (a: bigint, b: bigint): boolean =>
    [a, b, 0n, 1n << BigInt(type.bits - 1)]
      .flatMap((near) => [near - 1n, near, near + 1n])
      .some((left) => gives(first, left, a) === firstHolds && gives(second, left, b) === secondHolds);
  if (first.right.kind === 'int' && second.right.kind === 'int')
    return !canAgree(first.right.unsigned, second.right.unsigned);
  return first.right === second.right && ![1n, -2n, 0n, -1n].some((right) => canAgree(right, right));
}
