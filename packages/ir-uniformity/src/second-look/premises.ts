/** What the reasoning about ids may take from the graph of facts. */
import type { Instruction, Value } from '@gpuir/ir-core';
import type { Link } from '../graph/facts.js';
import type { Verdicts } from '../verdicts.js';

/** Whether the link carries an operand's verdict, or says that its instruction is an id. Only those can be refuted. */
export function isThroughData({ kind }: Link): boolean {
  return kind === 'operand' || kind === 'load' || kind === 'source';
}

export class Premises {
  constructor(private readonly verdicts: Verdicts) {}

  isUniform(value: Value): boolean {
    return this.verdicts.isUniform(value);
  }

  /**
   * Whether nothing but its operands makes the instruction vary: no sync dependence, no temporal divergence and no
   * write to a slot. Then all work-items compute it from the same instances of those operands.
   */
  followsOperands(instruction: Instruction): boolean {
    const facts = this.verdicts.factsAround(instruction)!;
    const fact = facts.facts.get(instruction);
    for (let each = fact?.incoming; each !== undefined; each = each.nextIncoming) {
      const { place } = each.from!;
      const isOperand =
        isThroughData(each) && place?.kind !== 'block' && facts.facts.get(place as Instruction) === each.from;
      if (!isOperand && this.verdicts.causes.has(each.from!)) return false;
    }
    return fact !== undefined;
  }

  /** Whether it varies whatever its operands are. */
  isSource(instruction: Instruction): boolean {
    return this.verdicts.factsAround(instruction)!.facts.get(instruction)?.source !== undefined;
  }
}
