/**
 * Numbers values so that those which one work-item finds equal get one number. Optimisers copy a computation or a
 * load into both arms of a branch, and the phi that joins the copies does not vary.
 *
 * Two loads of shared memory are equal when nothing synchronizes between them: once two work-items have read an
 * address, a write to it before the next barrier would be a data race.
 */
import type { Cycle, CycleForest } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  type Instruction,
  isBinary,
  isCallSite,
  isCast,
  memoryEffectsOf,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { choosesPointer, isSlot, type PointerRoots } from '../memory/pointer-roots.js';
import type { ModuleContext } from './module-context.js';

/** The instruction or block after which memory last may have changed. */
type Epoch = Instruction | BasicBlock;

export class EqualValues {
  private readonly numbers = new Map<Value | Type | string, number>();
  private readonly homes = new Map<Instruction, Cycle | undefined>();

  /** Without `order`, a reverse post-order, each value equals only itself. */
  constructor(
    private readonly context: ModuleContext,
    private readonly cycles: CycleForest,
    private readonly roots: PointerRoots,
    order: readonly BasicBlock[] = [],
  ) {
    const synchronizing = new Set<Cycle>();
    for (const block of cycles.cycles.length > 0 ? order : []) {
      if (!block.instructions().some((each) => this.synchronizes(each))) continue;
      for (let cycle = cycles.cycleOf(block); cycle && !synchronizing.has(cycle); cycle = cycle.parent) {
        synchronizing.add(cycle);
      }
    }
    const atEnd = new Map<BasicBlock, Epoch>();
    for (const block of order) {
      let epoch = this.epochAtStart(block, atEnd, synchronizing);
      for (let each = block.first; each !== undefined; each = each.next) {
        if (this.synchronizes(each)) epoch = each;
        else this.number(each, epoch);
      }
      atEnd.set(block, epoch);
    }
  }

  numberOf(value: Value | Type | string): number {
    if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size);
    return this.numbers.get(value)!;
  }

  /** The innermost cycle from one iteration of which to the next the value may change. */
  homeOf(value: Instruction): Cycle | undefined {
    return this.homes.has(value) ? this.homes.get(value) : this.cycles.cycleOf(value.parent);
  }

  private epochAtStart(block: BasicBlock, atEnd: ReadonlyMap<BasicBlock, Epoch>, synchronizing: Set<Cycle>): Epoch {
    const { graph } = this.cycles;
    const cycle = this.cycles.cycleOf(block);
    const isQuietLoop = cycle?.header === block && cycle.isReducible && !synchronizing.has(cycle);
    const epochs = graph.predecessors[graph.indexOf(block)]
      .map((index) => graph.blocks[index])
      .filter((from) => this.cycles.isReachable(from) && !(isQuietLoop && cycle.contains(from)))
      .map((from) => atEnd.get(from));
    return epochs.every((epoch) => epoch === epochs[0]) ? (epochs[0] ?? block) : block;
  }

  private synchronizes(instruction: Instruction): boolean {
    if (instruction.opcode === 'load' || instruction.opcode === 'store') return instruction.ordering !== undefined;
    if (!isCallSite(instruction)) return memoryEffectsOf(instruction).writes;
    const kind = this.context.operationOf(instruction)?.kind;
    return kind !== 'pure' && kind !== 'query';
  }

  private number(instruction: Instruction, epoch: Epoch): void {
    if (instruction.opcode === 'phi') {
      const [first, ...others] = instruction.incoming().map(({ value }) => this.numbers.get(value));
      const isHeader = this.cycles.cycleOf(instruction.parent)?.header === instruction.parent;
      const isCopy = first !== undefined && !isHeader && others.every((other) => other === first);
      if (isCopy) this.numbers.set(instruction, first);
      else this.numberOf(instruction);
      return;
    }
    const detail = this.detailOf(instruction);
    if (detail === undefined) return void this.numberOf(instruction);
    const inputs = instruction.operands();
    if (instruction.opcode === 'load') inputs.push(epoch);
    const flags = this.context.options.assumeDefined ? '' : instruction.flags();
    const numbers = [instruction.type, ...inputs].map((input) => this.numberOf(input));
    this.numbers.set(instruction, this.numberOf(`${instruction.opcode} ${detail} ${flags} ${numbers}`));

    const own = this.cycles.cycleOf(instruction.parent);
    let home: Cycle | undefined;
    for (const input of own ? inputs : []) {
      const cycle =
        input.kind === 'instruction'
          ? this.homeOf(input)
          : input.kind === 'block'
            ? this.cycles.cycleOf(input)
            : undefined;
      const candidate = cycle === undefined || cycle.contains(instruction.parent) ? cycle : own;
      if ((candidate?.depth ?? 0) > (home?.depth ?? 0)) home = candidate;
    }
    if (own !== home) this.homes.set(instruction, home);
  }

  /** What tells the instruction from others with its opcode, type and operands. Undefined if it equals no other. */
  private detailOf(instruction: Instruction): string | number | undefined {
    if (isBinary(instruction) || isCast(instruction) || instruction.opcode === 'select') return '';
    if (instruction.opcode === 'icmp' || instruction.opcode === 'fcmp') return instruction.predicate;
    if (instruction.opcode === 'getelementptr') return this.numberOf(instruction.sourceElementType);
    if (instruction.opcode === 'extractvalue') return instruction.indices.join();
    if (instruction.opcode === 'call') {
      const operation = this.context.operationOf(instruction)!;
      const readsNothing = operation.kind === 'query' || !memoryEffectsOf(instruction).reads;
      return readsNothing ? '' : undefined;
    }
    if (instruction.opcode !== 'load' || !instruction.isSimple) return undefined;
    // Only a kernel's arguments are known not to point to a caller's stack.
    const root = this.roots.rootOf(instruction.pointer);
    const isInKernel = this.context.takesKernelArguments(instruction.function);
    const mayBeSlot = choosesPointer(root)
      ? this.roots.hasSlots || !isInKernel
      : root.kind === 'argument' && !isInKernel;
    return isSlot(root) || mayBeSlot ? undefined : '';
  }
}
