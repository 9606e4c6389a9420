/** Turns a terminator that can only go one way into a plain branch. */
import { ConvergentCycles } from '@gpuir/ir-analysis';
import type { BasicBlock, Instruction, IrFunction, Terminator } from '@gpuir/ir-core';
import { removeStaleEntries, replaceWithJump } from '@gpuir/ir-editing';
import type { Simplification } from './simplification.js';

export function foldDecidedBranches(fn: IrFunction, simplification: Simplification): void {
  const decided = new Map<Terminator, BasicBlock>();
  const isDxil = fn.module.dialect.family === 'dxil';
  let cycles: ConvergentCycles | undefined;
  for (let block: BasicBlock | undefined = fn.entry; block !== undefined; block = block.next) {
    const { terminator } = block;
    const destination = onlyDestinationOf(terminator);
    if (destination === undefined) continue;
    if (simplification.isWaveGuard(terminator)) {
      simplification.decline('the branch is a wave guard', terminator);
    } else if (
      simplification.hasConvergentCalls &&
      (cycles ??= new ConvergentCycles(fn, simplification.models)).dependOn(block, destination)
    ) {
      simplification.decline('the branch may keep a convergent call inside its loop', terminator);
    } else if (isDxil && (cycles ??= new ConvergentCycles(fn, simplification.models)).trapsInLoop(block, destination)) {
      simplification.decline('DXIL forbids a loop with no way out', terminator);
    } else {
      decided.set(terminator, destination);
    }
  }
  if (decided.size === 0) return;

  const conditions: Instruction[] = [];
  const successors = new Set<BasicBlock>();
  for (const [terminator, destination] of decided) {
    simplification.context.remark('folded a decided branch', terminator);
    for (const successor of terminator.successors()) successors.add(successor);
    const condition = terminator.operand(0);
    if (condition.kind === 'instruction') conditions.push(condition);
    replaceWithJump(terminator, destination);
  }
  // Each phi is mended once, however many of its edges went.
  for (const successor of successors) removeStaleEntries(successor);
  simplification.deadCode.sweep(conditions);
  simplification.count('branches folded', decided.size);
}

/** A branch on `undef` is not decided: DXIL gives it a meaning, and which way it goes is the driver's choice. */
function onlyDestinationOf(terminator: Terminator): BasicBlock | undefined {
  switch (terminator.opcode) {
    case 'br': {
      const { condition } = terminator;
      if (condition === undefined) return undefined;
      if (condition.kind === 'int') return terminator.operand(condition.unsigned === 0n ? 2 : 1) as BasicBlock;
      return terminator.operand(1) === terminator.operand(2) ? (terminator.operand(1) as BasicBlock) : undefined;
    }
    case 'switch': {
      const { condition, defaultDestination } = terminator;
      const cases = terminator.cases();
      if (condition.kind === 'int')
        return cases.find(({ value }) => value === condition)?.destination ?? defaultDestination;
      return cases.every(({ destination }) => destination === defaultDestination) ? defaultDestination : undefined;
    }
    case 'indirectbr': {
      const { pointer } = terminator;
      if (pointer.kind !== 'block-address') return undefined;
      return terminator.successors().includes(pointer.block) ? pointer.block : undefined;
    }
    default:
      return undefined;
  }
}
