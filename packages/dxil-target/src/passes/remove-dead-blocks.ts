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
import { callModels } from '@gpuir/ir-analysis';
import { type BasicBlock, Builder, type Instruction, printName } from '@gpuir/ir-core';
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
    for (const block of live) mendPhis(block, cache);
    tally(
      'values replaced',
      live.flatMap((block) => block.instructions().filter((each) => replaceIfConstant(each, cache))).length,
    );
    tally('branches folded', live.filter((block) => foldIfDecided(block, cache)).length);
    tally('blocks deleted', dead.length);
    fn.eraseBlocks(dead.map((block) => (block.isAddressTaken ? leaveStub(block) : block)));
    const ineffective = findIneffectiveCode(fn, extensions(callModels));
    tally('instructions deleted', ineffective.length);
    fn.eraseInstructions(ineffective);
  },
});

/** Leaves one entry for each edge that will remain. */
function mendPhis(block: BasicBlock, cache: ValueCache): void {
  for (const phi of block.phis()) {
    const seen = new Set<BasicBlock>();
    const entries = phi.incoming().filter(({ block: source }) => {
      const decided = cache.decidedSuccessorOf(source);
      if (decided === undefined) return !cache.isUnreachable(source);
      return decided === block && !seen.has(source) && seen.add(source);
    });
    if (2 * entries.length < phi.operandCount) phi.setIncoming(entries);
  }
}

function replaceIfConstant(instruction: Instruction, cache: ValueCache): boolean {
  const constant = cache.constantOf(instruction);
  // The `ret` after a `musttail` call must name the call.
  if (constant === undefined || instruction.hasFlag('musttail')) return false;
  instruction.replaceAllUsesWith(constant);
  return true;
}

function foldIfDecided(block: BasicBlock, cache: ValueCache): boolean {
  const successor = cache.decidedSuccessorOf(block);
  if (successor === undefined) return false;
  const old = block.terminator;
  const branch = Builder.atEnd(block).br(successor);
  // Branch weights are one for each successor, and LLVM rejects any other number.
  for (const [kind, node] of old.allMetadata()) if (kind !== 'prof') branch.setMetadata(kind, node);
  old.erase();
  return true;
}

/** A `blockaddress` needs its block, so that stays, holding only `unreachable`. Returns a new block with the rest. */
function leaveStub(block: BasicBlock): BasicBlock {
  const rest = block.splitBefore(block.first!);
  block.terminator.erase();
  Builder.atEnd(block).unreachable();
  return rest;
}

function isStub(block: BasicBlock): boolean {
  return block.first!.opcode === 'unreachable' && block.isAddressTaken;
}
