/** Erases groups of instructions or blocks whose members may use each other, as dead cycles do. */
import type { Instruction, InstructionOf } from '../instructions/instruction-views.js';
import type { BasicBlock } from '../values/basic-block.js';
import type { IrFunction } from './function.js';

export function eraseInstructions(fn: IrFunction, doomed: ReadonlySet<Instruction>): void {
  if (doomed.size === 0) return;
  fn._trackUses();
  for (const instruction of doomed) {
    if (instruction.function !== fn) throw new Error(`${instruction._describe()} is in another function`);
    for (let use = instruction._firstUse; use !== null; use = use.next) {
      if (!doomed.has(use.user as Instruction)) {
        throw new Error(`cannot erase ${instruction._describe()}: it still has uses`);
      }
    }
  }
  for (const instruction of doomed) {
    fn._noteEdit(instruction._info.terminator);
    instruction._discard();
  }
}

export function eraseBlocks(fn: IrFunction, doomed: ReadonlySet<BasicBlock>): void {
  if (doomed.size === 0) return;
  const phis = new Set<InstructionOf<'phi'>>();
  for (const block of doomed) {
    if (block._parent !== fn) throw new Error('cannot erase a block that is not in this function');
    for (const value of [block, ...block.instructions()]) {
      for (const { user, index } of value.uses()) {
        if (user.kind === 'instruction' && doomed.has(user.parent)) continue;
        // A phi's operands are pairs, so `index | 1` is the block of the entry that this use belongs to.
        if (user.kind === 'instruction' && user.opcode === 'phi' && doomed.has(user.operand(index | 1) as BasicBlock)) {
          phis.add(user);
        } else {
          throw new Error(`cannot erase a block: ${value.kind === 'block' ? 'it' : value._describe()} still has uses`);
        }
      }
    }
  }
  fn._noteEdit(true);
  for (const phi of phis) phi.setIncoming(phi.incoming().filter((entry) => !doomed.has(entry.block)));
  for (const block of doomed) {
    while (block._last !== null) block._last._discard();
    fn._releaseName(block._name);
    fn._unlinkBlock(block);
  }
}
