/**
 * Keeps out of a finished shader the literals that Direct3D's validator refuses, such as `undef` or a divisor of zero.
 * Promoting a slot, flattening a branch or inlining a call may uncover one. `undef` then becomes zero, and a number
 * is passed through a `select`, which the validator does not look behind.
 */
import { isAllowedAt } from '@gpuir/ir-analysis';
import {
  Builder,
  constantInt,
  type Instruction,
  type IrFunction,
  isConstant,
  nullValue,
  type Value,
} from '@gpuir/ir-core';

/** The operands that each instruction had before the edit, which are left as they are. */
export type FormerOperands = Map<Instruction, readonly Value[]>;

/** Whether every use of the instruction may have `value` in its place. */
export function mayReplace(instruction: Instruction, value: Value): boolean {
  if (!isConstant(value) || value.type.types.module.dialect.family !== 'dxil') return true;
  return instruction.uses().every((use) => isAllowedAt(use, value));
}

/** Runs `edit`, which is given no map unless the function is part of a finished shader. */
export function keepLiteralsAllowed(fn: IrFunction, edit: (former?: FormerOperands) => void): void {
  const { module, editCount } = fn;
  if (module.dialect.family !== 'dxil' || module.getNamedMetadata('dx.entryPoints').length === 0) return edit();
  const former: FormerOperands = new Map(fn.instructions().map((each) => [each, each.operands()]));
  edit(former);
  for (const user of fn.editCount === editCount ? [] : fn.instructions()) {
    user.operands().forEach((operand, index) => {
      const isNumber = operand.type.kind === 'integer' || operand.type.kind === 'float';
      if (!isNumber || former.get(user)?.[index] === operand || isAllowedAt({ user, index }, operand)) return;
      const number = operand.kind === 'undef' ? nullValue(operand.type) : operand;
      const always = constantInt(module.types.i1, 1);
      user.setOperand(
        index,
        isAllowedAt({ user, index }, number) ? number : Builder.before(user).select(always, number, number),
      );
    });
  }
}
