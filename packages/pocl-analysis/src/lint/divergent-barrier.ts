/** `divergent-barrier`: a work-group barrier that only some work-items of a group may reach. */
import { type CallSite, type IrFunction, printName } from '@gpuir/ir-core';
import { defineLintRule, type LintRule } from '@gpuir/pass-registry';
import { identifierOf } from '../models/name-tables.js';
import { variableUniformity } from '../variable-uniformity.js';
import { SourceNames } from './source-names.js';
import { traceOf } from './trace.js';

/** For each kernel. A second look is linear in the size of a function, so their number needs a bound. */
const MOST_SECOND_LOOKS = 64;

/** The names of targets' own libraries, none of whose unlisted functions waits for a work-group. */
const LIBRARY_FUNCTION = /^(llvm\.|dx\.|__|v?printf$|(intel_)?sub_group_|get_)/;

/** Reports each such barrier once for each kernel that reaches it, with the steps that lead to it from an id. */
export const divergentBarrier: LintRule = defineLintRule({
  name: 'divergent-barrier',
  description: 'A work-group barrier that only some work-items of a group may reach',
  run(module, { analysis, report, warn }) {
    const kernels = analysis(variableUniformity, { precise: true, 'assume-defined': true });
    if (kernels.length === 0) warn('no kernel was found, so no barrier was checked');
    const names = new SourceNames();
    for (const result of kernels) {
      const { kernel } = result;
      const suspects = result.barriers().filter((barrier) => !result.isUniform(barrier.parent));
      for (const [index, barrier] of suspects.entries()) {
        if (index < MOST_SECOND_LOOKS && result.isUniformUnderGuards(barrier.parent)) continue;
        const causes = result.explain(barrier.parent);
        const message = `only some work-items of a group may reach this ${nounFor(barrier)}`;
        report({ message, at: barrier, kernel, trace: traceOf(causes, names) });
      }
      const unseen = result.opaqueCalls().filter((call) => mayHideBarrier(call) && !result.isUniform(call.parent));
      for (const message of new Set(unseen.map((call) => uncheckedCall(call, kernel)))) warn(message);
    }
  },
});

function nounFor({ callee, calledFunction }: CallSite): string {
  const name = identifierOf(calledFunction!.name) ?? printName(callee);
  return /barrier|bar\.|sync$/i.test(name) ? 'barrier' : `call of '${name}', which waits for all of them`;
}

/** A function that holds a barrier must be declared `convergent`. */
function mayHideBarrier(call: CallSite): boolean {
  const name = call.calledFunction?.name;
  return name === undefined || (call.hasAttribute('convergent') && !LIBRARY_FUNCTION.test(identifierOf(name) ?? name));
}

function uncheckedCall(call: CallSite, kernel: IrFunction): string {
  const what = call.calledFunction
    ? `call ${printName(call.callee)}, whose body`
    : 'make an indirect call, whose target';
  const verb = call.calledFunction ? 'is not' : 'may not be';
  return `only some work-items of ${printName(kernel)} ${what} ${verb} in this module: a barrier there is not checked`;
}
