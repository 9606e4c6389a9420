/** Drops the flags that a release lacks on an opcode. All of these only let a result be poison, or less exact. */
import { allowsFlag, type Flag, type Instruction, type Release, releasesOf } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';

const HINTS: readonly Flag[] = [
  ...(['nuw', 'nsw', 'nusw', 'nneg', 'disjoint', 'samesign'] as const),
  ...(['reassoc', 'nnan', 'ninf', 'nsz', 'arcp', 'contract', 'afn'] as const),
];

/** `inbounds` implies `nusw`, and `fast` is older than some of its parts. */
function isImplied(instruction: Instruction, flag: Flag, release: Release): boolean {
  if (flag === 'nusw') return instruction.hasFlag('inbounds');
  return instruction.hasFlag('fast') && releasesOf.flag(instruction.opcode, 'fast').since <= release;
}

export function dropLackingFlags(conversion: Conversion): void {
  const { release } = conversion;
  for (const opcode of conversion.opcodes()) {
    const lacking = HINTS.filter((flag) => allowsFlag(opcode, flag) && releasesOf.flag(opcode, flag).since > release);
    if (lacking.length === 0) continue;
    const flagged = conversion.instructions(opcode).filter((each) => lacking.some((flag) => each.hasFlag(flag)));
    for (const flag of lacking) {
      const having = flagged.filter((each) => each.hasFlag(flag) && !isImplied(each, flag, release));
      if (having.length > 0) conversion.dropHint(`'${flag}' on ${opcode}`, having[0], having.length);
      for (const instruction of having) instruction.setFlag(flag, false);
    }
  }
}
