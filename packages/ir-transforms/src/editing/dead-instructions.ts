/** Erases instructions that have no use and no effect, and then those that only they used. */
import { type CallModel, isTriviallyDead } from '@gpuir/ir-analysis';
import type { Instruction } from '@gpuir/ir-core';

/** Empties `candidates`, last first, and returns how many instructions it erased. Any may be live, or erased already. */
export function eraseIfDead(candidates: Instruction[], models: readonly CallModel[]): number {
  let erased = 0;
  for (let instruction = candidates.pop(); instruction !== undefined; instruction = candidates.pop()) {
    if (instruction.isErased || !isTriviallyDead(instruction, models)) continue;
    for (let i = 0; i < instruction.operandCount; i++) {
      const operand = instruction.operand(i);
      if (operand.kind === 'instruction') candidates.push(operand);
    }
    instruction.erase();
    erased++;
  }
  return erased;
}
