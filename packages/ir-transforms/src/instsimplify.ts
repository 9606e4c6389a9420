/**
 * `instsimplify`: replaces an instruction with a constant, or with a value that is already there.
 *
 *     %six = mul i32 2, 3                 %sum = add i32 %x, 6
 *     %same = or i32 %x, 0           =>
 *     %sum = add i32 %same, %six
 *
 * It makes no instruction and changes no edge. In reverse post-order every operand is final before its user is
 * seen, so only what a replacement reaches through a loop's phi is seen twice. Unreachable code, in which an
 * instruction may be its own operand, is not simplified.
 */
import { callModels, dominatorTree, isRemovable, Simplifier } from '@gpuir/ir-analysis';
import { type BasicBlock, ControlFlowGraph, type Instruction, type IrFunction } from '@gpuir/ir-core';
import { DeadCode } from '@gpuir/ir-editing';
import { defineFunctionPass } from '@gpuir/pass-registry';
import { mayReplace } from './dxil-literals.js';

export const instsimplify = defineFunctionPass({
  name: 'instsimplify',
  description: 'Replace instructions with constants, or with values that already exist',
  run(fn, { analysis, extensions, count }) {
    const models = extensions(callModels);
    const sweep = new Sweep(fn, new Simplifier({ models, dominators: () => analysis(dominatorTree) }));
    sweep.visitAll();
    sweep.revisit();
    if (sweep.replaced > 0) count('instructions simplified', sweep.replaced);
    const erased = new DeadCode(fn, (each) => isRemovable(each, models)).sweep(sweep.unused);
    if (erased > 0) count('instructions erased', erased);
  },
});

class Sweep {
  replaced = 0;
  /** Instructions that were seen without a use, or that lost their uses. */
  readonly unused: Instruction[] = [];
  private readonly blocks: readonly BasicBlock[];
  /** Phis wait apart until nothing else does, so that a wide one is not read again for each entry that changes. */
  private readonly stalePhis = new Set<Instruction>();
  private readonly staleOthers: Instruction[] = [];
  private isRevisiting = false;

  constructor(
    fn: IrFunction,
    private readonly simplifier: Simplifier,
  ) {
    this.blocks = fn.entry.next === undefined ? [fn.entry] : new ControlFlowGraph(fn).reversePostOrder();
  }

  visitAll(): void {
    for (const block of this.blocks) {
      for (let each = block.first; each !== undefined; each = each.next) {
        if (each.opcode === 'phi') this.stalePhis.delete(each);
        if (each.type.kind !== 'void') this.visit(each);
        else if (each.opcode === 'call') this.unused.push(each);
      }
    }
  }

  revisit(): void {
    if (this.stalePhis.size === 0) return;
    this.isRevisiting = true;
    const reachable = new Set(this.blocks);
    for (const phi of this.stalePhis) {
      this.stalePhis.delete(phi);
      for (let each: Instruction | undefined = phi; each !== undefined; each = this.staleOthers.pop()) {
        if (each.hasUses && reachable.has(each.parent)) this.visit(each);
      }
    }
  }

  /** An unused instruction is simplified too, so that a debug value which names it keeps its value. */
  private visit(instruction: Instruction): void {
    const simpler = this.simplifier.simplify(instruction);
    if (simpler !== undefined && !isPinned(instruction) && mayReplace(instruction, simpler)) {
      for (const { user } of instruction.uses()) {
        if (user.kind !== 'instruction') continue;
        if (user.opcode === 'phi') this.stalePhis.add(user);
        else if (this.isRevisiting) this.staleOthers.push(user);
      }
      instruction.replaceAllUsesWith(simpler);
      this.replaced++;
    }
    if (!instruction.hasUses) this.unused.push(instruction);
  }
}

/** A token must stay tied to what made it, and `ret` must name a `musttail` call itself. */
export function isPinned(instruction: Instruction): boolean {
  return instruction.type.kind === 'token' || instruction.hasFlag('musttail');
}
