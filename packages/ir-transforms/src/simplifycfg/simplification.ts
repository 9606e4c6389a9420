/** What the rewrites of `simplifycfg` share while they work on one function. */
import { type CallModel, callModels, isConvergent, isGuard } from '@gpuir/ir-analysis';
import { type BasicBlock, Builder, type Instruction, type IrFunction, type Terminator } from '@gpuir/ir-core';
import type { FunctionPassContext, NoOptions } from '@gpuir/pass-registry';

/** How many instructions behind a condition are searched for a guard. DXC leaves one comparison in between. */
const GUARD_SEARCH = 8;

/** These say how a branch chooses, and so mean nothing on one that does not. */
const CHOICE_METADATA = new Set(['prof', 'unpredictable', 'make.implicit', 'dx.controlflow.hints']);

export class Simplification {
  readonly models: readonly CallModel[];
  private convergent: boolean | undefined = undefined;
  private readonly declined = new Set<Instruction>();

  constructor(
    private readonly fn: IrFunction,
    readonly context: FunctionPassContext<NoOptions>,
  ) {
    this.models = context.extensions(callModels);
  }

  count(statistic: string, amount = 1): void {
    this.context.count(statistic, amount);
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

  /** Whether the branch is there to keep wave operations in their loop. Neither it nor its edges may change. */
  isWaveGuard(terminator: Terminator): boolean {
    if (terminator.opcode !== 'br' && terminator.opcode !== 'switch') return false;
    const { condition } = terminator;
    if (condition === undefined) return false;
    if (terminator.getMetadata('dx.break.br') !== undefined) return true;
    if (condition.kind !== 'instruction') return false;
    const sources = [condition];
    for (const source of sources) {
      if (isGuard(source, this.models)) return true;
      if (source.opcode === 'load' || source.opcode === 'call') continue;
      for (let i = 0; i < Math.min(source.operandCount, GUARD_SEARCH) && sources.length < GUARD_SEARCH; i++) {
        const operand = source.operand(i);
        if (operand.kind === 'instruction') sources.push(operand);
      }
    }
    return false;
  }
}

/** Puts `br label %destination` in the terminator's place. Phis and the old condition are left to the caller. */
export function replaceWithJump(terminator: Terminator, destination: BasicBlock): void {
  const block = terminator.parent;
  // Appending after erasing keeps the debug records that stood before the terminator before the new one.
  const metadata = terminator.allMetadata();
  terminator.erase();
  const jump = Builder.atEnd(block).br(destination);
  for (const [kind, node] of metadata) if (!CHOICE_METADATA.has(kind)) jump.setMetadata(kind, node);
}

/** Where the block goes, if it ends in an unconditional branch. */
export function jumpTargetOf(block: BasicBlock): BasicBlock | undefined {
  const { terminator } = block;
  if (terminator.opcode !== 'br' || terminator.condition !== undefined) return undefined;
  return terminator.operand(0) as BasicBlock;
}
