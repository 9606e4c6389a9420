/** What both shader rules do: walk each entry point, knowing what its waves or its quads agree on. */
import { workItemModels } from '@gpuir/ir-analysis';
import type { Instruction, Module } from '@gpuir/ir-core';
import { type Cause, TraceWriter, Uniformity, type UniformityInfo } from '@gpuir/ir-uniformity';
import type { LintContext } from '@gpuir/pass-registry';
import { dxilWorkItemModel } from '../work-item-model.js';

/** One kind of instruction that must be uniform in some way. */
export interface Requirement {
  readonly scope: 'subgroup' | 'quad';
  /** What the summary calls such an instruction. */
  readonly noun: string;
  /** What to say of the instruction if it fails. Undefined if it is not of this kind. */
  messageFor(instruction: Instruction): string | undefined;
  /** Why it fails. Empty if it does not. */
  causesOf(instruction: Instruction, info: UniformityInfo): Cause[];
}

export function checkShaders(module: Module, context: LintContext, requirement: Requirement): void {
  const { scope, noun } = requirement;
  const { checked, report } = context;
  checked('kernel', 0);
  if (!dxilWorkItemModel.appliesTo!(module)) return;
  const options = { scope, precise: true, assumeDefined: true };
  const uniformity = new Uniformity(module, context.extensions(workItemModels), options);
  checked('kernel', uniformity.kernels.length);
  const writer = new TraceWriter(
    uniformity.workItems,
    scope === 'quad' ? 'the lanes of a quad' : 'the lanes of a wave',
  );
  for (const info of uniformity.each()) {
    for (const at of info.functions.flatMap((fn) => fn.instructions())) {
      const message = requirement.messageFor(at);
      if (message === undefined) continue;
      checked(noun, 1);
      const causes = requirement.causesOf(at, info);
      if (causes.length > 0) report({ message, at, kernel: info.kernel, trace: writer.traceOf(causes) });
    }
  }
}
