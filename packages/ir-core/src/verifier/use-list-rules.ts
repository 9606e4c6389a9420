/** Checks use lists against operands, in both directions, for bodies whose lists have been built. */
import type { Instruction } from '../instructions/instruction-views.js';
import type { BasicBlock } from '../values/basic-block.js';
import type { Problem } from './faults.js';

/** Each operand is in the use list of its value. */
export function checkUsesOfOperands(user: Instruction): Problem {
  const uses = user._operandUses!;
  if (uses.length !== user._operandCount) return 'the operands of this instruction and their uses differ in number';
  for (let i = 0; i < uses.length; i++) {
    const use = uses[i];
    const value = user._operand(i);
    const isLinked =
      use === null
        ? !value._keepsUses
        : use.user === user && use.index === i && (use.previous === null ? value._firstUse : use.previous.next) === use;
    if (!isLinked) return `operand ${i} is missing from the use list of its value`;
  }
  return undefined;
}

/** Each entry in the value's use list is an operand that names it. */
export function checkUseList(value: Instruction | BasicBlock): Problem {
  for (let use = value._firstUse; use !== null; use = use.next) {
    const user = use.user;
    if (user.kind !== 'instruction') continue;
    if (user._parent === null || use.index >= user._operandCount || user._operand(use.index) !== value) {
      return 'the use list of this value has an entry that does not use it';
    }
  }
  return undefined;
}
