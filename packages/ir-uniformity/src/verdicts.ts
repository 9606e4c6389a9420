/** The facts that hold in one kernel: those that follow from its sources. */
import {
  type Argument,
  type BasicBlock,
  type Instruction,
  type IrFunction,
  isConstant,
  type Value,
} from '@gpuir/ir-core';
import { Fact, Link, propagate } from './graph/facts.js';
import type { FunctionFacts } from './graph/function-facts.js';
import type { ModuleContext } from './linking/module-context.js';

export type Subject = Argument | Instruction | BasicBlock;

export function isSubject(value: Value): value is Subject {
  return value.kind === 'instruction' || value.kind === 'argument' || value.kind === 'block';
}

/** The kernel's facts, then those of the functions with a body that it may call. */
export function reachedFrom(root: FunctionFacts): Map<IrFunction, FunctionFacts> {
  const reached = new Map([[root.fn, root]]);
  for (const facts of reached.values()) for (const callee of facts.callees) reached.set(callee.fn, callee);
  return reached;
}

export class Verdicts {
  readonly causes: ReadonlyMap<Fact, Link>;

  /** A link that `isRefuted` accepts is known not to hold. */
  constructor(
    readonly reached: ReadonlyMap<IrFunction, FunctionFacts>,
    context: ModuleContext,
    isRefuted?: (link: Link) => boolean,
  ) {
    const [root] = reached.values();
    const ids = root.fn.arguments.flatMap((argument) => {
      const reason = context.whyArgumentVaries(argument);
      return reason === undefined ? [] : [new Link(undefined, root.of(argument), 'source', argument, reason)];
    });
    this.causes = propagate(ids.concat([...reached.values()].flatMap((facts) => facts.sources)), isRefuted);
  }

  isUniform(subject: Value): boolean {
    return isSubject(subject)
      ? this.lastLinkOf(subject) === undefined
      : isConstant(subject) || subject.kind === 'metadata';
  }

  factsAround(subject: Subject): FunctionFacts | undefined {
    return this.reached.get(subject.kind === 'instruction' ? subject.function : subject.parent);
  }

  /** The last step on the way to its varying. Undefined if it is uniform. */
  lastLinkOf(subject: Subject): Link | undefined {
    const facts = this.factsAround(subject);
    const fact = facts?.facts.get(subject);
    if (facts === undefined || fact === undefined) {
      // No work-item runs a dead block, so all run it equally often.
      if (facts !== undefined && subject.kind === 'block') return undefined;
      return new Link(undefined, new Fact(), 'source', subject, 'is in code that the kernel does not reach');
    }
    return this.causes.get(fact) ?? (subject.kind === 'block' ? this.causes.get(facts.control) : undefined);
  }
}
