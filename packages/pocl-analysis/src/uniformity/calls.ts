/** Links a call: by what a model says of it, by the summary of the body that it enters, or as unknown. */
import type { WorkItemOperation } from '@gpuir/ir-analysis';
import { type CallSite, type IrFunction, printName, scalarTypeOf } from '@gpuir/ir-core';
import type { DataFlow } from './data-flow.js';
import { type CauseKind, Fact, link, linkIntoCallee, type Summary } from './facts.js';
import type { CalleeSummary, FunctionFacts } from './function-facts.js';

/** Returns the fact that only some work-items come back from the call, if the callee may not return. */
export function linkCall(call: CallSite, flow: DataFlow, factsOf: (fn: IrFunction) => FunctionFacts): Fact | undefined {
  const { setting, facts } = flow;
  const operation = setting.operationOf(call);
  if (call.opcode !== 'call') facts.addSource(facts.of(call), call, 'may go on in more than one place');
  if (operation !== undefined) return void linkOperation(call, operation, flow);

  for (const { inputs } of call.bundles()) for (const input of inputs) flow.escape(input, call);
  const targets = setting.targetsOf(call).map(factsOf);
  const passed = targets.length > 0 ? passArguments(call, targets, flow) : [];
  const callee = call.calledFunction;
  const summary = callee && !callee.isInterposable ? targets[0]?.summary : undefined;
  if (summary !== undefined) return applySummary(call, summary, passed, flow);

  if (call.callee.kind !== 'asm' && (callee === undefined || callee.isDeclaration)) facts.opaqueCalls.push(call);
  facts.addSource(facts.of(call), call, whyUnknown(call));
  call.arguments().forEach((argument, i) => call.hasParameterAttribute(i, 'byval') || flow.escape(argument, call));
  return undefined;
}

function whyUnknown({ callee, calledFunction }: CallSite): string {
  if (callee.kind === 'asm') return 'is inline assembly';
  if (calledFunction === undefined) return 'is an indirect call';
  if (calledFunction.isDeclaration) return `calls ${printName(callee)}, which no work-item model lists`;
  return calledFunction.isInterposable ? `calls ${printName(callee)}, which may be replaced` : 'is a recursive call';
}

function linkOperation(call: CallSite, operation: WorkItemOperation, flow: DataFlow): void {
  const { setting, facts } = flow;
  const fact = facts.of(call);
  const reason = setting.whyVarying(operation);
  if (reason !== undefined && call.type.kind !== 'void') facts.addSource(fact, call, reason);
  if (operation.kind === 'barrier' && operation.scope === 'workgroup') facts.barriers.push(call);
  const givesPointers = scalarTypeOf(call.type).kind === 'pointer';
  call.arguments().forEach((argument, i) => {
    if (operation.kind !== 'pure') {
      flow.escape(argument, call);
      const matters = operation.kind === 'query' || (operation.kind === 'collective' && operation.given?.includes(i));
      if (matters) flow.use(argument, call, fact, 'operand');
      return;
    }
    if (operation.reads?.includes(i) || call.hasParameterAttribute(i, 'byval')) flow.read(argument, call, fact, 'load');
    else flow.use(argument, call, fact, 'operand');
    if (operation.writes?.includes(i) || call.hasParameterAttribute(i, 'sret')) flow.write(argument, call, fact);
    // An address that comes back in the result, or goes to memory in a vector, is not traced any further.
    if (argument.type.kind === 'vector' || (givesPointers && !operation.reads?.includes(i)))
      flow.escape(argument, call);
  });
}

/** Returns a fact for each argument. That of a pointer covers the private memory that it may point to. */
function passArguments(call: CallSite, targets: readonly FunctionFacts[], flow: DataFlow): Fact[] {
  const { facts } = flow;
  const passed = call.arguments().map((argument) => {
    const fact = new Fact(argument.kind === 'instruction' || argument.kind === 'argument' ? argument : undefined);
    flow.read(argument, call, fact);
    return fact;
  });
  const partial = new Fact();
  link(facts.of(call.parent), partial);
  link(facts.control, partial);
  flow.use(call.callee, call, partial, 'operand');
  for (const target of targets) {
    facts.callees.add(target);
    linkIntoCallee(partial, target.control, 'call', call);
    target.parameters.forEach((to, i) => i < passed.length && linkIntoCallee(passed[i], to, 'argument', call));
  }
  return passed;
}

function applySummary(call: CallSite, summary: CalleeSummary, passed: Fact[], flow: DataFlow): Fact | undefined {
  const apply = ({ source, argumentIndices }: Summary, to: Fact, kind?: CauseKind): Fact => {
    for (const from of source ? [source] : argumentIndices.map((i) => passed[i])) link(from, to, kind, call);
    return to;
  };
  apply(summary.result, flow.facts.of(call), 'result');
  for (const [i, written] of summary.written) {
    const what = apply(written, new Fact());
    link(passed[i], what);
    flow.write(call.operand(i), call, what);
  }
  for (const extra of call.arguments().slice(call.functionType.parameters.length)) flow.escape(extra, call);
  if (summary.stops === undefined) return undefined;
  const stops = apply(summary.stops, new Fact(), 'no-return');
  link(flow.facts.of(call.parent), stops, 'no-return', call);
  return stops;
}
