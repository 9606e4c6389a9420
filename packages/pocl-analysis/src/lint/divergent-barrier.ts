/** `divergent-barrier`: a barrier that only some work-items of its scope may reach, or that they may call differently. */
import { type BarrierOperation, sourceNameOf, workItemModels, type WorkItemScope } from '@gpuir/ir-analysis';
import type { CallSite } from '@gpuir/ir-core';
import { TraceWriter, Uniformity, type UniformityInfo } from '@gpuir/ir-uniformity';
import { defineLintRule, type LintRule, type RuleFinding } from '@gpuir/pass-registry';
import { uncheckedCodeOf } from './unchecked-code.js';

/** The scopes that are checked, and who must come to a barrier of each. */
const MEMBERS: Partial<Record<WorkItemScope, string>> = {
  workgroup: 'work-items of a group',
  cluster: 'work-items of a cluster',
  grid: 'work-items of the grid',
};

/** Reports each such barrier once for each kernel that reaches it, with the steps that lead to it from an id. */
export const divergentBarrier: LintRule = defineLintRule({
  name: 'divergent-barrier',
  description: 'A work-group barrier that only some work-items of a group may reach',
  run(module, { extensions, groupSizeOf, report, warn, checked, unchecked }) {
    const analyses = new Map<WorkItemScope, Uniformity>();
    const analysisFor = (scope: WorkItemScope): Uniformity => {
      const options = { scope, precise: true, assumeDefined: true };
      if (!analyses.has(scope))
        analyses.set(scope, new Uniformity(module, extensions(workItemModels), options, groupSizeOf));
      return analyses.get(scope)!;
    };
    const groups = analysisFor('workgroup');
    checked('kernel', groups.kernels.length);
    checked('barrier', 0);
    if (groups.kernels.length === 0) warn('no kernel was found, so no barrier was checked');

    for (const inGroup of groups.each()) {
      const { kernel } = inGroup;
      const writer = new TraceWriter(groups.workItems);
      const infos = new Map<WorkItemScope, UniformityInfo>([['workgroup', inGroup]]);
      for (const { call, operation, isForAll } of inGroup.barrierCalls()) {
        const { scope } = operation;
        if (!isForAll || MEMBERS[scope] === undefined) continue;
        checked('barrier', 1);
        if (!infos.has(scope)) infos.set(scope, analysisFor(scope).of(kernel));
        const finding = findingAt(call, operation, infos.get(scope)!, writer);
        if (finding !== undefined) report(finding);
      }
      uncheckedCodeOf(inGroup).forEach(unchecked);
    }
  },
});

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
