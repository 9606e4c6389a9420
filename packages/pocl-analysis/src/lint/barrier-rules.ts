/** The rules that report a barrier which only some work-items of its scope may reach, or which they may call differently. */
import { type BarrierOperation, sourceNameOf, workItemModels, type WorkItemScope } from '@gpuir/ir-analysis';
import type { CallSite, Module } from '@gpuir/ir-core';
import { TraceWriter, Uniformity, type UniformityInfo } from '@gpuir/ir-uniformity';
import { defineLintRule, type LintContext, type LintRule, type RuleFinding } from '@gpuir/pass-registry';
import { uncheckedCodeOf } from './unchecked-code.js';

/** Who must come to a barrier of each scope. */
const MEMBERS: Readonly<Record<WorkItemScope, string>> = {
  quad: 'work-items of a quad',
  subgroup: 'work-items of a sub-group',
  workgroup: 'work-items of a group',
  cluster: 'work-items of a cluster',
  grid: 'work-items of the grid',
};

/** `divergent-barrier`. It reports a barrier once for each kernel that reaches it, with the steps that lead to it. */
export const divergentBarrier: LintRule = defineLintRule({
  name: 'divergent-barrier',
  description: 'A work-group barrier that only some work-items of a group may reach',
  run(module, context) {
    const kernels = checkBarriers(module, context, ['workgroup', 'cluster', 'grid'], 'barrier', (info) =>
      uncheckedCodeOf(info).forEach(context.unchecked),
    );
    if (kernels === 0) context.warn('no kernel was found, so no barrier was checked');
  },
});

/** `divergent-subgroup-barrier`. It is off by default, since CUDA lets the lanes of a warp meet at different calls. */
export const divergentSubgroupBarrier: LintRule = defineLintRule({
  name: 'divergent-subgroup-barrier',
  description: 'A barrier for a whole wave or warp that only some of its lanes may reach',
  optIn: true,
  run: (module, context) => void checkBarriers(module, context, ['subgroup'], 'sub-group barrier'),
});

/** Checks the barriers of these scopes, the narrowest first in the list. Returns how many kernels there are. */
function checkBarriers(
  module: Module,
  { extensions, groupSizeOf, report, checked }: LintContext,
  scopes: readonly WorkItemScope[],
  noun: string,
  afterKernel?: (info: UniformityInfo) => void,
): number {
  const analyses = new Map<WorkItemScope, Uniformity>();
  const analysisFor = (scope: WorkItemScope): Uniformity => {
    const options = { scope, precise: true, assumeDefined: true };
    if (!analyses.has(scope))
      analyses.set(scope, new Uniformity(module, extensions(workItemModels), options, groupSizeOf));
    return analyses.get(scope)!;
  };
  const narrowest = analysisFor(scopes[0]);
  checked('kernel', narrowest.kernels.length);
  checked(noun, 0);
  for (const info of narrowest.each()) {
    const writer = new TraceWriter(narrowest.workItems);
    const infos = new Map([[scopes[0], info]]);
    for (const { call, operation, isForAll } of info.barrierCalls()) {
      const { scope } = operation;
      if (!isForAll || !scopes.includes(scope)) continue;
      checked(noun, 1);
      if (!infos.has(scope)) infos.set(scope, analysisFor(scope).of(info.kernel));
      const finding = findingAt(call, operation, infos.get(scope)!, writer);
      if (finding !== undefined) report(finding);
    }
    afterKernel?.(info);
  }
  return narrowest.kernels.length;
}

function findingAt(
  call: CallSite,
  operation: BarrierOperation,
  info: UniformityInfo,
  writer: TraceWriter,
): RuleFinding | undefined {
  const [members, noun, place] = [MEMBERS[operation.scope], nounFor(call), { at: call, kernel: info.kernel }];
  if (!info.isUniform(call.parent)) {
    return {
      ...place,
      message: `only some ${members} may reach this ${noun}`,
      trace: writer.traceOf(info.explain(call.parent)),
    };
  }
  for (const index of operation.uniformArguments ?? []) {
    const causes = info.explainArgument(call, index);
    if (causes.length === 0) continue;
    const position = call.calledFunction?.name.startsWith('dx.op.') ? index : index + 1;
    const message = `the ${members} may give different values for argument ${position} of this ${noun}`;
    return { ...place, message, trace: writer.traceOf(causes) };
  }
  return undefined;
}

function nounFor({ calledFunction }: CallSite): string {
  const name = calledFunction && sourceNameOf(calledFunction);
  return name === undefined || /barrier|bar\.|sync$/i.test(name)
    ? 'barrier'
    : `call of '${name}', which waits for all of them`;
}
