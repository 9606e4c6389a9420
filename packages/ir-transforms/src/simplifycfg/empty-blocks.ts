/**
 * Sends the edges into an empty block straight on to where it leads. All the empty blocks before one destination
 * are bypassed together and its phis are written once, which keeps a switch of 50,000 empty cases linear.
 */
import {
  type BasicBlock,
  type Incoming,
  type Instruction,
  type InstructionOf,
  isDebugIntrinsic,
  type Terminator,
  type Value,
} from '@gpuir/ir-core';
import { canRedirect, jumpTargetOf, replaceWithJump } from '@gpuir/ir-editing';
import { DebugValuesInTransit } from './debug-values.js';
import type { Simplification } from './simplification.js';

/** Bypassing a join copies the destination's phi entries for each of its edges. More copies than this are not worth it. */
const MOST_NEW_ENTRIES = 1000;

type Phi = InstructionOf<'phi'>;

/** `headers` are the loop headers, which stay, so that loops stay apart. */
export function bypassEmptyPredecessors(
  destination: BasicBlock,
  headers: ReadonlySet<BasicBlock>,
  simplification: Simplification,
): void {
  const pending = destination.predecessors().filter(isEmpty);
  if (pending.length === 0) return;
  const bypass = new Bypass(destination, headers, simplification);
  for (const block of pending) {
    for (const predecessor of bypass.skip(block)) if (isEmpty(predecessor)) pending.push(predecessor);
  }
  bypass.finish();
}

/** Whether the block is only phis, debug info and a branch that says nothing more than where it goes. */
function isEmpty(block: BasicBlock): boolean {
  if (jumpTargetOf(block) === undefined) return false;
  let last = block.last!.previous;
  while (last !== undefined && isDebugIntrinsic(last)) last = last.previous;
  return (last === undefined || last.opcode === 'phi') && block.last!.allMetadata().every(([kind]) => kind === 'dbg');
}

/** The edges from one block, and what they bring to each phi of the destination. */
interface Arrival {
  edges: number;
  readonly values: Value[];
}

class Bypass {
  private readonly phis: Phi[];
  /** Stands for the destination's phis until `finish`. Empty if it has none. */
  private readonly arrivals = new Map<BasicBlock, Arrival>();
  private readonly skipped = new Set<BasicBlock>();
  private readonly conditions: Instruction[] = [];
  private readonly debugValues: DebugValuesInTransit;

  constructor(
    private readonly destination: BasicBlock,
    private readonly headers: ReadonlySet<BasicBlock>,
    private readonly simplification: Simplification,
  ) {
    this.phis = destination.phis();
    this.debugValues = new DebugValuesInTransit(destination);
    this.phis.forEach((phi, column) => {
      for (const { value, block } of phi.incoming()) {
        let arrival = this.arrivals.get(block);
        if (arrival === undefined) this.arrivals.set(block, (arrival = { edges: 0, values: [] }));
        if (column === 0) arrival.edges++;
        arrival.values[column] = value;
      }
    });
  }

  /** Bypasses the empty block if that is safe, and returns the blocks that now lead to the destination instead. */
  skip(block: BasicBlock): Iterable<BasicBlock> {
    const predecessors = block.predecessors();
    if (!this.maySkip(block, predecessors)) return [];
    const arrivals = this.arrivalsThrough(block, predecessors);
    if (arrivals === undefined) return [];
    for (const { user, index } of block.uses()) {
      if (user.kind === 'instruction' && user.opcode !== 'phi') user.setOperand(index, this.destination);
    }
    this.arrivals.delete(block);
    this.skipped.add(block);
    this.debugValues.takeFrom(block);
    for (const [predecessor, arrival] of arrivals) {
      arrival.edges += this.arrivals.get(predecessor)?.edges ?? 0;
      if (this.foldIfPointless(predecessor.terminator)) arrival.edges = 1;
      if (this.phis.length > 0) this.arrivals.set(predecessor, arrival);
    }
    // Its condition may have been all that such a block held.
    if (this.phis.length === 0) this.simplification.deadCode.sweep(this.conditions.splice(0));
    return arrivals.keys();
  }

  finish(): void {
    if (this.skipped.size === 0) return;
    this.phis.forEach((phi, column) => {
      const entries: Incoming[] = [];
      for (const [block, { edges, values }] of this.arrivals) {
        for (let i = 0; i < edges; i++) entries.push({ value: values[column], block });
      }
      phi.setIncoming(entries);
    });
    this.destination.parent.eraseBlocks(this.skipped);
    this.debugValues.arrive();
    this.simplification.deadCode.sweep(this.conditions.splice(0));
    this.simplification.count('empty blocks bypassed', this.skipped.size);
  }

  private maySkip(block: BasicBlock, predecessors: readonly BasicBlock[]): boolean {
    if (predecessors.length === 0 || this.headers.has(block) || block.isAddressTaken) return false;
    const entersLoop = this.headers.has(this.destination);
    if (predecessors.length > 1) {
      // Threads that parted meet again at a join, empty or not, and a loop's one latch is such a join.
      if (entersLoop || this.simplification.hasConvergentCalls) return false;
      if ((predecessors.length - 1) * this.phis.length > MOST_NEW_ENTRIES) return false;
    }
    for (const { terminator } of predecessors) {
      if (!canRedirect(terminator) || this.simplification.isWaveGuard(terminator)) return false;
      // An inner loop's latch would become the outer loop's too, and its `!llvm.loop` would speak for both.
      if (entersLoop && terminator.getMetadata('llvm.loop') !== undefined) return false;
    }
    return DebugValuesInTransit.canLeave(block);
  }

  /** What each predecessor would bring. Undefined if one already brings something else by another edge. */
  private arrivalsThrough(
    block: BasicBlock,
    predecessors: readonly BasicBlock[],
  ): Map<BasicBlock, Arrival> | undefined {
    const passing = this.arrivals.get(block)?.values ?? [];
    const choices = new Map<Value, Map<BasicBlock, Value>>();
    for (const phi of block.phis()) {
      if (!this.onlyPassesOn(phi)) return undefined;
      choices.set(phi, new Map(phi.incoming().map((entry) => [entry.block, entry.value])));
    }
    const arrivals = new Map<BasicBlock, Arrival>();
    for (const predecessor of predecessors) {
      let arrival = arrivals.get(predecessor);
      if (arrival === undefined) {
        const values = passing.map((value) => choices.get(value)?.get(predecessor) ?? value);
        if (this.arrivals.get(predecessor)?.values.some((value, column) => value !== values[column])) return undefined;
        arrivals.set(predecessor, (arrival = { edges: 0, values }));
      }
      arrival.edges++;
    }
    return arrivals;
  }

  /** Whether the phi's value goes nowhere but into the destination's phis, along the edge from its own block. */
  private onlyPassesOn(phi: Phi): boolean {
    return phi.uses().every(({ user, index }) => {
      if (user.kind !== 'instruction' || user.opcode !== 'phi') return false;
      const isOnTheWay = user.parent === this.destination || this.skipped.has(user.parent);
      return isOnTheWay && user.operand(index + 1) === phi.parent;
    });
  }

  /** Folding `br i1 %c, label %a, label %a` at once lets a nest of empty `if`s go in one round. */
  private foldIfPointless(terminator: Terminator): boolean {
    if (terminator.opcode !== 'br') return false;
    const { condition } = terminator;
    if (condition === undefined || terminator.operand(1) !== terminator.operand(2)) return false;
    if (condition.kind === 'instruction') this.conditions.push(condition);
    replaceWithJump(terminator, this.destination);
    this.simplification.count('branches folded');
    return true;
  }
}
