import type { ControlFlowGraph } from '../control-flow/control-flow-graph.js';
import type { Instruction } from '../instructions/instruction-views.js';
import { printName } from '../printer/print.js';
import { accepts, describeAbsence } from '../releases/dialect.js';
import { FEATURES } from '../releases/features.js';
import type { Value } from '../values/value.js';
import type { Problem } from './faults.js';
import { checkFastMath, requireType } from './operation-rules.js';

const NO_PHI_TYPES = ['token', 'label', 'metadata', 'void', 'function'];

/** Matches phis with the edges into their blocks, in time linear in the number of entries. */
export class PhiChecker {
  /** For each block: how many of its edges the phi in hand has yet to list, and the value listed so far. */
  private readonly unlisted: number[];
  private readonly values: (Value | null)[];

  constructor(private readonly graph: ControlFlowGraph) {
    this.unlisted = graph.blocks.map(() => 0);
    this.values = graph.blocks.map((): Value | null => null);
  }

  check(phi: Instruction, blockIndex: number): Problem {
    const predecessors = this.graph.predecessors[blockIndex];
    if (NO_PHI_TYPES.includes(phi.type.kind)) return `a phi cannot have the type ${phi.type}`;
    const { dialect } = phi.type.types.module;
    if (phi._operandCount + predecessors.length === 0 && !accepts(dialect, FEATURES.emptyPhis)) {
      return describeAbsence(dialect, 'phi without entries', FEATURES.emptyPhis);
    }
    for (const predecessor of predecessors) this.unlisted[predecessor]++;
    let problem = this.checkEntries(phi);
    for (const predecessor of predecessors) {
      if (this.unlisted[predecessor] > 0) {
        problem ??= `this phi lacks an entry for an edge from ${printName(this.graph.blocks[predecessor])}`;
      }
      this.unlisted[predecessor] = 0;
      this.values[predecessor] = null;
    }
    return problem ?? checkFastMath(phi);
  }

  private checkEntries(phi: Instruction): Problem {
    for (let i = 0; i < phi._operandCount; i += 2) {
      const value = phi._operand(i);
      const block = phi._operand(i + 1);
      if (value.type !== phi.type) return requireType('an incoming value', value.type, phi.type);
      const from = block.kind === 'block' ? this.graph.indexOf(block) : -1;
      if (from < 0 || this.unlisted[from] === 0) {
        const isRepeat = from >= 0 && this.values[from] !== null;
        return `this phi has ${isRepeat ? 'more entries than edges from' : 'an entry, but no edge, from'} ${printName(block)}`;
      }
      if ((this.values[from] ?? value) !== value) return `this phi has different values for ${printName(block)}`;
      this.unlisted[from]--;
      this.values[from] = value;
    }
    return undefined;
  }
}
