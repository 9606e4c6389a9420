/**
 * Recognizes cooperative groups' `grid.sync()`, which is always inlined. It is a barrier for the block, after which one
 * thread adds to a counter in such a way that its top bit flips when every block has come.
 */
import { type CallSite, type Instruction, isCallSite } from '@gpuir/ir-core';

/** Unoptimised code gets from the barrier to the addition within this many blocks. */
const MOST_BLOCKS = 12;
/** The first block adds `0x80000000 - (blocks - 1)`, which an optimiser turns into `0x80000001 - blocks`. */
const FLIPPING = [0x80000000n, 0x80000001n];

export function startsGridSync(barrier: CallSite): boolean {
  let [flips, adds] = [false, false];
  const blocks = new Set([barrier.parent]);
  for (const block of blocks) {
    let each = block === barrier.parent ? barrier.next : block.first;
    for (; each !== undefined && !isAnotherBarrier(each); each = each.next) {
      flips ||= each.opcode === 'sub' && each.left.kind === 'int' && FLIPPING.includes(each.left.unsigned);
      adds ||= isAtomicAddition(each);
    }
    if (each !== undefined) continue;
    for (const next of block.successors()) if (blocks.size <= MOST_BLOCKS) blocks.add(next);
  }
  return flips && adds;
}

function isAnotherBarrier(instruction: Instruction): boolean {
  return isCallSite(instruction) && /^llvm\.nvvm\.bar|__barrier_sync/.test(instruction.calledFunction?.name ?? '');
}

function isAtomicAddition(instruction: Instruction): boolean {
  if (!isCallSite(instruction)) return instruction.opcode === 'atomicrmw' && instruction.operation === 'add';
  const { callee, calledFunction } = instruction;
  return callee.kind === 'asm' ? /^atom\.add\./.test(callee.assembly) : /atomicAdd/i.test(calledFunction?.name ?? '');
}
