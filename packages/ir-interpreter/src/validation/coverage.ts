/** Which of a function's changed blocks some input has reached, in its old form or in its new one. */
import { type BasicBlock, isCallSite } from '@gpuir/ir-core';
import type { Block, Code, Step } from '../machine/code.js';
import type { Novelty } from './outline.js';
import type { Scenario } from './scenario.js';

export class Coverage {
  /** Those that a run could reach and get through, for all that their text shows. */
  readonly changed: readonly Block[];
  /** For each block that was reached, the first and the latest scenario that did so. */
  readonly witnesses = new Map<Block, [first: Scenario, latest: Scenario]>();
  private readonly bySource: ReadonlyMap<BasicBlock, Block>;

  constructor(
    readonly code: Code,
    private readonly novelty: Novelty,
  ) {
    this.bySource = new Map(code.blocks.map((block) => [block.source, block]));
    const reachable = new Set([code.blocks[0]]);
    for (const block of reachable) for (const successor of this.exitsOf(block)) reachable.add(successor);
    this.changed = novelty.blocks
      .map((index) => code.blocks[index])
      .filter((block) => reachable.has(block) && !isDeadEnd(block));
  }

  get reachedCount(): number {
    return this.changed.filter((block) => this.witnesses.has(block)).length;
  }

  /** Notes a run that got to its end. */
  add(entered: Iterable<BasicBlock>, scenario: Scenario): void {
    for (const source of entered) {
      const block = this.bySource.get(source);
      if (block !== undefined) this.witnesses.set(block, [this.witnesses.get(block)?.[0] ?? scenario, scenario]);
    }
  }

  /** The edges from a block that was reached to one that was not, and that leads on to a changed one that was not. */
  frontier(): [from: Block, to: Block][] {
    const predecessors = new Map<Block, Block[]>(this.code.blocks.map((block) => [block, []]));
    for (const block of this.code.blocks) for (const exit of this.exitsOf(block)) predecessors.get(exit)!.push(block);
    const wanted = new Set(this.changed.filter((block) => !this.witnesses.has(block)));
    const edges: [Block, Block][] = [];
    for (const block of wanted) {
      for (const from of predecessors.get(block)!) {
        if (this.witnesses.has(from)) edges.push([from, block]);
        else wanted.add(from);
      }
    }
    return edges;
  }

  /** The comparisons that only this form has, in blocks that were reached. */
  changedComparisons(): [Block, Step][] {
    const isChanged = ({ instruction }: Step): boolean =>
      (instruction.opcode === 'icmp' || instruction.opcode === 'fcmp') && this.novelty.instructions.has(instruction);
    return [...this.witnesses.keys()].flatMap((block) =>
      block.steps.filter(isChanged).map((step): [Block, Step] => [block, step]),
    );
  }

  /** A branch on a literal has one way out. */
  private exitsOf({ steps, successors }: Block): readonly Block[] {
    const { instruction, operands, cases } = steps.at(-1)!;
    const condition = operands[0] < 0 ? this.code.constants[~operands[0]] : undefined;
    if (condition?.kind !== 'int') return successors;
    if (cases !== undefined) return [cases.get(condition.unsigned) ?? successors[0]];
    return instruction.opcode === 'br' ? [successors[1 - Number(condition.unsigned)]] : successors;
  }
}

function isDeadEnd({ steps }: Block): boolean {
  return (
    steps.at(-1)!.instruction.opcode === 'unreachable' && !steps.some(({ instruction }) => isCallSite(instruction))
  );
}
