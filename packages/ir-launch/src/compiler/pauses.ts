/** Lets a loop that waits for another work-item pause, so that the other can run. */
import type { Cycle } from '@gpuir/ir-analysis';
import type { BasicBlock, Instruction } from '@gpuir/ir-core';
import type { FunctionCompiler } from './function-compiler.js';

export class Pauses {
  private readonly pollingCycles = new Set<Cycle>();

  constructor(private readonly compiler: FunctionCompiler) {}

  /** Call it for each instruction that polls, or calls a function that does. */
  notePoll(instruction: Instruction): void {
    for (const cycle of this.compiler.facts.cyclesAround(instruction.parent)) this.pollingCycles.add(cycle);
  }

  /** Call it before a block's terminator. A loop pauses at the end of an iteration that polled nothing new. */
  atEndOf(block: BasicBlock): void {
    const { compiler, pollingCycles } = this;
    const { code } = compiler;
    const repeats = (cycle: Cycle): boolean => pollingCycles.has(cycle) && block.successors().includes(cycle.header);
    if (pollingCycles.size === 0 || !compiler.facts.cyclesAround(block).some(repeats)) return;
    const [lastSum, lastPolled, idle] = [code.variable('i'), code.variable('i'), code.variable('i')];
    const sum = code.evaluate('i', 'machine.polls.sums[item]');
    const polled = code.define('i', `(${sum} - ${lastSum}) | 0`);
    code.assign(idle, `${polled} !== 0 && ${polled} === ${lastPolled} ? (${idle} + 1) | 0 : 0`);
    code.assign(lastSum, sum);
    code.assign(lastPolled, polled);
    const isDue = code.evaluate('i', `machine.polls.isDue(${idle}) ? 1 : 0`);
    compiler.wait({ scope: 'pause', fences: 0, hasMask: false }, `${isDue} !== 0`);
  }
}
