/**
 * Applies what the value cache knows, and deletes what is then left without effect.
 *
 *     %c = icmp sgt i32 3, 2                            br label %live
 *     br i1 %c, label %live, label %dead         =>
 *     ...
 *     %v = phi i32 [ %x, %live ], [ 0, %dead ]          %v = phi i32 [ %x, %live ]
 *
 * The cache is asked with wave guards left unknown. Their edges stay, so what is replaced must hold on them too.
 */
import { callModels, isAllowedAt } from '@gpuir/ir-analysis';
import { type BasicBlock, type Instruction, printName, type Terminator, type Use } from '@gpuir/ir-core';
import { DebugUsers, eraseUnreachableBlocks, removeStaleEntries, replaceWithJump } from '@gpuir/ir-editing';
import { defineFunctionPass } from '@gpuir/pass-registry';
import { findIneffectiveCode } from '../memory/ineffective-code.js';
import { type ValueCache, valueCache } from '../value-cache/value-cache.js';

/** `dxil-remove-dead-blocks`: folds decided branches and known values, and deletes what cannot run or has no effect. */
export const removeDeadBlocks = defineFunctionPass({
  name: 'dxil-remove-dead-blocks',
  description: 'Fold decided branches and known values, then delete unreachable blocks and code without effect',
  run(fn, { analysis, extensions, remark, decline, count }) {
    const cache = analysis(valueCache, { 'keep-wave-guards': true });
    const live = fn.blocks().filter((block) => !cache.isUnreachable(block));
    const dead = fn.blocks().filter((block) => cache.isUnreachable(block) && !isStub(block));

    // Remarks come before any edit, while unnamed blocks still have the numbers that the input gave them.
    for (const block of live) {
      const { terminator } = block;
      const successor = cache.decidedSuccessorOf(block);
      if (successor) remark(() => `this ${terminator.opcode} always goes to ${printName(successor)}`, terminator);
      else if (terminator.getMetadata('dx.break.br')) decline('kept this branch: it is a wave guard', terminator);
    }
    for (const block of dead) remark(() => `${printName(block)} is never reached`, block);

    const tally = (statistic: string, amount: number): void => (amount > 0 ? count(statistic, amount) : undefined);
    tally(
      'values replaced',
      live.flatMap((block) => block.instructions().filter((each) => replaceIfConstant(each, cache))).length,
    );
    const decided = live.filter((block) => cache.decidedSuccessorOf(block));
    const successors = new Set(
      decided.flatMap((block) => block.successors()).filter((block) => !cache.isUnreachable(block)),
    );
    for (const block of decided) jumpTo(cache.decidedSuccessorOf(block)!, block.terminator);
    for (const block of successors) removeStaleEntries(block);
    tally('branches folded', decided.length);
    tally('blocks deleted', eraseUnreachableBlocks(fn, live));
    const ineffective = findIneffectiveCode(fn, extensions(callModels));
    tally('instructions deleted', ineffective.length);
    const debugUsers = new DebugUsers(fn);
    for (let i = ineffective.length - 1; i >= 0; i--) debugUsers.salvage(ineffective[i]);
    fn.eraseInstructions(ineffective);
  },
});

function replaceIfConstant(instruction: Instruction, cache: ValueCache): boolean {
  const constant = cache.constantOf(instruction);
  // The `ret` after a `musttail` call must name the call.
  if (constant === undefined || instruction.hasFlag('musttail')) return false;
  const neverRuns = ({ user }: Use): boolean => user.kind === 'instruction' && cache.isUnreachable(user.parent);
  if (!instruction.uses().every((use) => neverRuns(use) || isAllowedAt(use, constant))) return false;
  instruction.replaceAllUsesWith(constant);
  return true;
}

/** As in DXC, the branch keeps its hint, which may be a loop's `[unroll]` or `[fastopt]`. */
function jumpTo(successor: BasicBlock, terminator: Terminator): void {
  const hints = terminator.getMetadata('dx.controlflow.hints');
  replaceWithJump(terminator, successor).setMetadata('dx.controlflow.hints', hints);
}

/** What `eraseUnreachableBlocks` leaves of a block whose address is taken. */
function isStub(block: BasicBlock): boolean {
  return block.first!.opcode === 'unreachable' && block.isAddressTaken;
}
