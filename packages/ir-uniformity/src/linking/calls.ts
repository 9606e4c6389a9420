/** Links a call: by what a model says of it, by the summary of the body that it enters, or as unknown. */
import type { WorkItemOperation } from '@gpuir/ir-analysis';
import { type CallSite, type IrFunction, printName, scalarTypeOf } from '@gpuir/ir-core';
import { agreementOn } from './agreement.js';
import type { DataFlow } from './data-flow.js';
import { type CauseKind, Fact, link, linkIntoCallee, type Summary } from '../graph/facts.js';
import type { CalleeSummary, FunctionFacts } from '../graph/function-facts.js';

/** Returns the fact that only some work-items come back from the call, if the callee may not return. */
export function linkCall(call: CallSite, flow: DataFlow, factsOf: (fn: IrFunction) => FunctionFacts): Fact | undefined {
  const { context, facts } = flow;
  const operation = context.operationOf(call);
  if (call.opcode !== 'call') facts.addSource(facts.of(call), call, 'may go on in more than one place');
  if (operation !== undefined) return void linkOperation(call, operation, flow);

  for (const { inputs } of call.bundles()) for (const input of inputs) flow.escape(input, call);
  const targets = context.targetsOf(call).map(factsOf);
  const passed = targets.length > 0 ? passArguments(call, targets, flow) : [];
  const callee = call.calledFunction;
  const summary = callee && !callee.isInterposable ? targets[0]?.summary : undefined;
  if (summary !== undefined) return applySummary(call, summary, passed, flow);

  if (callee === undefined || callee.isDeclaration) facts.opaqueCalls.push(call);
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
  const { context, facts } = flow;
  const fact = facts.of(call);
  if (operation.kind === 'barrier') {
    facts.barriers.set(call, operation);
    for (const index of operation.uniformArguments ?? []) {
      if (index < call.argumentCount) flow.use(call.operand(index), call, facts.ofArgument(call, index));
    }
  }
  if (operation.kind === 'pure') return linkPure(call, flow, operation.reads, operation.writes);
  const agreement = agreementOn(operation, call.arguments(), context.options.scope);
  if ('reason' in agreement) {
    if (call.type.kind !== 'void') facts.addSource(fact, call, agreement.reason);
  } else {
    for (const value of agreement.given) flow.use(value, call, fact, 'operand');
  }
  // The list of events that a wait is given is only read.
  if (operation.kind === 'barrier' && operation.computes?.name === 'wait-for-copies') return;
  for (const argument of call.arguments()) flow.escape(argument, call);
}

function linkPure(call: CallSite, flow: DataFlow, reads: readonly number[] = [], writes: readonly number[] = []): void {
  const fact = flow.facts.of(call);
  const givesPointers = scalarTypeOf(call.type).kind === 'pointer';
  call.arguments().forEach((argument, i) => {
    if (reads.includes(i) || call.hasParameterAttribute(i, 'byval')) flow.read(argument, call, fact, 'load');
    else flow.use(argument, call, fact, 'operand');
    if (writes.includes(i) || call.hasParameterAttribute(i, 'sret')) flow.write(argument, call, fact);
    // An address that comes back in the result, or goes to memory in a vector, is not traced any further.
    const comesBack = call.callee.kind === 'asm' || (givesPointers && !reads.includes(i));
    if (argument.type.kind === 'vector' || comesBack) flow.escape(argument, call);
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
    if (source !== undefined) flow.facts.inheritSource(to, source, kind, call);
    for (const index of argumentIndices) link(passed[index], to, kind, call);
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
