/** Recognises the branches that are there to keep wave operations in their loop. */
import { type CallModel, isGuard } from '@gpuir/ir-analysis';
import type { Terminator } from '@gpuir/ir-core';

/** How many instructions behind a condition are searched for a guard. DXC leaves one comparison in between. */
const GUARD_SEARCH = 8;

/** Neither such a branch nor its edges may change. */
export function isWaveGuard(terminator: Terminator, models: readonly CallModel[]): boolean {
  if (terminator.opcode !== 'br' && terminator.opcode !== 'switch') return false;
  const { condition } = terminator;
  if (condition === undefined) return false;
  if (terminator.getMetadata('dx.break.br') !== undefined) return true;
  if (condition.kind !== 'instruction') return false;
  const sources = [condition];
  for (const source of sources) {
    if (isGuard(source, models)) return true;
    if (source.opcode === 'load' || source.opcode === 'call') continue;
    for (let i = 0; i < Math.min(source.operandCount, GUARD_SEARCH) && sources.length < GUARD_SEARCH; i++) {
      const operand = source.operand(i);
      if (operand.kind === 'instruction') sources.push(operand);
    }
  }
  return false;
}
