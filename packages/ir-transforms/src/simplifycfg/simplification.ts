/** What the rewrites of `simplifycfg` share while they work on one function. */
import { type CallModel, callModels, isConvergent, isRemovable } from '@gpuir/ir-analysis';
import type { Instruction, IrFunction, Terminator } from '@gpuir/ir-core';
import { DeadCode } from '@gpuir/ir-editing';
import type { FunctionPassContext, NoOptions } from '@gpuir/pass-registry';
import { isWaveGuard } from '../wave-guards.js';

export class Simplification {
  readonly models: readonly CallModel[];
  readonly deadCode: DeadCode;
  private convergent: boolean | undefined = undefined;
  private readonly declined = new Set<Instruction>();

  constructor(
    private readonly fn: IrFunction,
    readonly context: FunctionPassContext<NoOptions>,
  ) {
    this.models = context.extensions(callModels);
    this.deadCode = new DeadCode(fn, (each) => isRemovable(each, this.models));
  }

  count(statistic: string, amount = 1): void {
    if (amount > 0) this.context.count(statistic, amount);
  }

  /** Says so once, however many rounds meet the instruction. */
  decline(reason: string, at: Instruction): void {
    if (!this.declined.has(at)) this.context.decline(reason, at);
    this.declined.add(at);
  }

  /** Whether the function has a call that depends on which threads run it together. */
  get hasConvergentCalls(): boolean {
    return (this.convergent ??= this.fn.instructions().some((each) => isConvergent(each, this.models)));
  }

  isWaveGuard(terminator: Terminator): boolean {
    return isWaveGuard(terminator, this.models);
  }
}
