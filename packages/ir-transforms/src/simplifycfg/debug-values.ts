/**
 * Keeps variables truthful when a block that gives them values is removed. Without its debug values a debugger would
 * go on showing the old ones, so each variable is marked as optimized out where the block led, unless it gets a new
 * value right there. Keeping the block instead would make the code depend on `-g`.
 */
import {
  type BasicBlock,
  Builder,
  type Instruction,
  isDebugIntrinsic,
  type MetadataNode,
  poison,
} from '@gpuir/ir-core';
import { debugExpression, debugStatementsOf, fragmentOf } from '@gpuir/ir-editing';

/** A debug value that is complete enough to restate. */
interface Assignment {
  readonly variable: MetadataNode;
  readonly expression: MetadataNode;
  readonly location: MetadataNode;
}

export class DebugValuesInTransit {
  private readonly lost: Assignment[] = [];

  constructor(private readonly destination: BasicBlock) {}

  /** A declaration holds for the whole function, and an assignment marker is tied to a store: those must stay. */
  static canLeave(block: BasicBlock): boolean {
    return debugStatementsOf(block.instructions()).every(({ kind }) => kind === 'value' || kind === 'label');
  }

  /** Call this before the block is erased. */
  takeFrom(block: BasicBlock): void {
    for (const assignment of assignmentsOf(block.instructions())) this.lost.push(assignment);
  }

  /** Call this once, after the last block. */
  arrive(): void {
    if (this.lost.length === 0) return;
    const start = this.destination.firstInsertionPoint!;
    const opening = [start];
    while (isDebugIntrinsic(opening.at(-1)!)) opening.push(opening.at(-1)!.next!);
    const stated = new PieceSet();
    for (const assignment of assignmentsOf(opening)) stated.add(assignment);
    const { module } = this.destination.parent;
    // After those that are there, in either dialect.
    const builder = Builder.before(opening.at(-1)!);
    for (const assignment of this.lost) {
      if (!stated.add(assignment)) continue;
      const { variable, expression, location } = assignment;
      const piece = debugExpression(module, [], fragmentOf(expression));
      builder.debugValue(poison(module.types.i1), variable, piece, location);
    }
  }
}

/** A set of fragments of variables. Each inlined copy of a variable is another variable. */
class PieceSet {
  private readonly pieces = new Map<MetadataNode, Map<MetadataNode | undefined, Set<string>>>();

  /** Says whether the piece was new. */
  add({ variable, expression, location }: Assignment): boolean {
    const copies = this.pieces.get(variable) ?? new Map<MetadataNode | undefined, Set<string>>();
    const inlinedAt = location.getNode('inlinedAt');
    const fragments = copies.get(inlinedAt) ?? new Set<string>();
    this.pieces.set(variable, copies.set(inlinedAt, fragments));
    const known = fragments.size;
    return fragments.add(JSON.stringify(fragmentOf(expression) ?? null)).size > known;
  }
}

function assignmentsOf(instructions: readonly Instruction[]): Assignment[] {
  return debugStatementsOf(instructions).flatMap(({ kind, variable, expression, location }) =>
    kind === 'value' && variable && expression && location ? [{ variable, expression, location }] : [],
  );
}
