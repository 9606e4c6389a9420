/** Erases instructions that have no use and no effect, and then those that only they used. */
import {
  type Instruction,
  type IrFunction,
  isCallSite,
  isExceptionPad,
  isTerminator,
  memoryEffectsOf,
} from '@gpuir/ir-core';
import { DebugUsers } from './debug-info/debug-users.js';

/** Erases the dead code of one function. Keep one for a whole run of a pass: it indexes the debug info once. */
export class DeadCode {
  private readonly debugUsers: DebugUsers;

  /** By default no call is removable. Pass `isRemovable` of `@gpuir/ir-analysis` to go by attributes and targets. */
  constructor(
    fn: IrFunction,
    private readonly isRemovable: (instruction: Instruction) => boolean = hasNoEffect,
  ) {
    this.debugUsers = new DebugUsers(fn);
  }

  /**
   * Erases those of the candidates that are dead, last first, and salvages their debug values. Any may be live, or
   * erased already. Returns how many instructions went.
   */
  sweep(candidates: readonly Instruction[]): number {
    let erased = 0;
    const pending = candidates.slice();
    for (let instruction = pending.pop(); instruction !== undefined; instruction = pending.pop()) {
      if (instruction.isErased || instruction.hasUses || !this.isRemovable(instruction)) continue;
      for (let i = 0; i < instruction.operandCount; i++) {
        const operand = instruction.operand(i);
        if (operand.kind === 'instruction') pending.push(operand);
      }
      this.debugUsers.salvage(instruction);
      instruction.erase();
      erased++;
    }
    return erased;
  }
}

function hasNoEffect(instruction: Instruction): boolean {
  if (isCallSite(instruction) || isTerminator(instruction) || isExceptionPad(instruction)) return false;
  return !memoryEffectsOf(instruction).writes;
}
