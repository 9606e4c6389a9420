/** A read that the optimiser moved ahead of its condition is watched only where a `select` chooses its value. */
import type { WorkItems } from '@gpuir/ir-analysis';
import { type BasicBlock, type Instruction, type InstructionOf, isCallSite } from '@gpuir/ir-core';
import { type SpeculatedLoad, speculationOf } from './access-intent.js';
import type { Atom, Code } from './code.js';

interface DeferredRead extends SpeculatedLoad {
  /** 1 while the values on the way to the `select` come from the load. */
  readonly isMade: Atom;
  readonly watches: string[];
}

export class DeferredReads {
  /** Each read under its load, its `select`s and the phis between them. */
  private readonly reads = new Map<Instruction, DeferredRead[]>();

  /** `blocks` are in the order in which they are compiled. */
  constructor(
    private readonly code: Code,
    blocks: readonly BasicBlock[],
    workItems: WorkItems,
  ) {
    const mayWait = (each: Instruction): boolean =>
      each.opcode === 'fence' ||
      (isCallSite(each) &&
        (each.calledFunction?.isDeclaration !== true ||
          /barrier|collective|fence/.test(workItems.call(each)?.kind ?? '')));
    const passed = new Set<Instruction>();
    for (const instruction of code.program.hasChecks ? blocks.flatMap((block) => block.instructions()) : []) {
      passed.add(instruction);
      const found =
        instruction.opcode === 'load' && instruction.isSimple ? speculationOf(instruction, mayWait) : undefined;
      if (found === undefined || found.choices.some(([select]) => passed.has(select))) continue;
      const read = { ...found, isMade: code.variable('i'), watches: [] };
      for (const each of new Set([...found.derived, ...found.choices.map(([select]) => select)] as Instruction[]))
        this.reads.set(each, [...(this.reads.get(each) ?? []), read]);
    }
  }

  /** For a load that is to be deferred: what takes the code that watches it. */
  atLoad(load: InstructionOf<'load'>): ((watch: string) => void) | undefined {
    const [read] = this.reads.get(load) ?? [];
    if (read === undefined) return undefined;
    this.code.assign(read.isMade, '1');
    return (watch) => void read.watches.push(watch);
  }

  atEdge(phi: InstructionOf<'phi'>, from: BasicBlock): void {
    for (const { derived, isMade } of this.reads.get(phi) ?? [])
      if (!derived.has(phi.incomingValueFor(from)!)) this.code.assign(isMade, '0');
  }

  atSelect(select: InstructionOf<'select'>, condition: Atom): void {
    for (const { choices, isMade, watches } of this.reads.get(select) ?? []) {
      for (const [, operand] of choices.filter(([each]) => each === select))
        for (const watch of watches) this.code.run(`if (${isMade} !== 0 && ${condition} === ${2 - operand}) ${watch}`);
    }
  }
}
