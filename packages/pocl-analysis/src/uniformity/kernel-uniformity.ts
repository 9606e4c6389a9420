import {
  type Argument,
  type BasicBlock,
  type CallSite,
  type Instruction,
  type IrFunction,
  isConstant,
  type Place,
  printName,
  type Value,
} from '@gpuir/ir-core';
import { type CauseKind, Fact, Link, propagate } from './facts.js';
import type { FunctionFacts } from './function-facts.js';
import { isUniformUnderGuards } from './guards.js';
import type { Setting } from './setting.js';

/** One step in the explanation of why something varies. */
export interface Cause {
  readonly kind: CauseKind;
  readonly at: Place;
  /** Completes "it ...", said of `at`: "is the local id", "uses %x". */
  readonly message: string;
}

/** `from` is the name of what the step before made vary, and `to` that of what this one does. */
const MESSAGES: Record<Exclude<CauseKind, 'source'>, (from: string, to: string) => string> = {
  operand: (from) => `uses ${from}`,
  load: (from) => `reads through ${from}`,
  freeze: () => 'freezes what may be undef or poison',
  store: (_, to) => `writes to ${to} a value that varies, or at an offset that does`,
  'conditional-store': (_, to) => `writes to ${to} in only some work-items`,
  branch: (from) => `branches on ${from}`,
  control: () => 'depends on a varying branch',
  join: () => 'joins paths that a varying branch splits',
  'loop-exit': () => 'uses a value from a loop that work-items leave at different times',
  irreducible: () => 'is in an irreducible cycle where work-items fall out of step',
  argument: (from) => `passes ${from}`,
  result: () => 'returns a varying value',
  call: () => 'is a call that only some work-items make',
  'no-return': () => 'is a call that only some work-items return from',
  limit: () => 'is a varying branch in a function too tangled to analyse exactly',
};

function nameOf({ place }: Fact, fallback: string): string {
  return place === undefined || place.kind === 'block' || place.type.kind === 'void' ? fallback : printName(place);
}

function describe({ from, to, kind, at, reason }: Link): Cause {
  if (kind === 'source') return { kind, at: at!, message: reason! };
  return {
    kind: kind!,
    at: at!,
    message: MESSAGES[kind!](nameOf(from!, 'private memory'), nameOf(to, 'private memory')),
  };
}

/**
 * What is uniform in one kernel and in the functions that it reaches. Within a function that is called from several
 * places, something is uniform if it is at each of them. The result of each call has its own verdict.
 */
export class KernelUniformity {
  readonly kernel: IrFunction;
  /** The kernel, then the functions with a body that it may call. */
  readonly functions: readonly IrFunction[];
  private readonly reached = new Map<IrFunction, FunctionFacts>();
  private readonly causes: ReadonlyMap<Fact, Link>;

  /** @internal */
  constructor(root: FunctionFacts, setting: Setting) {
    this.kernel = root.fn;
    this.reached.set(root.fn, root);
    for (const facts of this.reached.values()) for (const callee of facts.callees) this.reached.set(callee.fn, callee);
    this.functions = [...this.reached.keys()];
    const ids = root.fn.arguments.flatMap((argument) => {
      const reason = setting.whyArgumentVaries(argument);
      return reason === undefined ? [] : [new Link(undefined, root.of(argument), 'source', argument, reason)];
    });
    this.causes = propagate(ids.concat([...this.reached.values()].flatMap((facts) => facts.sources)));
  }

  /**
   * For a value: whether all work-items that compute it at the same point, in the same trip of every loop, get the
   * same result. For a block: whether all run it equally often. False outside the kernel's functions.
   */
  isUniform(subject: Value): boolean {
    if (subject.kind !== 'instruction' && subject.kind !== 'argument' && subject.kind !== 'block') {
      return isConstant(subject) || subject.kind === 'metadata';
    }
    return this.lastLinkOf(subject) === undefined;
  }

  /** Whether each work-item needs a copy of its own, when one thread runs them all in turn. */
  mustPrivatize(value: Argument | Instruction): boolean {
    if (!this.isUniform(value)) return true;
    const facts = this.factsAround(value)!;
    const outlives = value.kind === 'instruction' ? facts.outlives.get(value) : undefined;
    return facts.onStack.has(value) || (outlives !== undefined && this.causes.has(outlives));
  }

  /** The last step of `explain`, in constant time. Undefined for what is uniform. */
  causeOf(subject: Argument | Instruction | BasicBlock): Cause | undefined {
    const last = this.lastLinkOf(subject);
    return last && describe(last);
  }

  /** Why it varies, from the first cause on. Empty for what is uniform. */
  explain(subject: Argument | Instruction | BasicBlock): Cause[] {
    const steps: Cause[] = [];
    for (let each = this.lastLinkOf(subject); each; each = each.from && this.causes.get(each.from)) {
      steps.push(describe(each));
    }
    return steps.reverse();
  }

  /** @internal Whether a block that is not uniform proves so after all. It costs as much as the block's function. */
  isUniformUnderGuards(block: BasicBlock): boolean {
    return isUniformUnderGuards(block, this.factsAround(block)!, (value) => this.isUniform(value));
  }

  /** The calls that wait for the whole work-group, in all the functions that the kernel reaches. */
  barriers(): CallSite[] {
    return [...this.reached.values()].flatMap((facts) => facts.barriers);
  }

  /** The indirect calls, and the calls of declarations that no work-item model lists. They may hide barriers. */
  opaqueCalls(): CallSite[] {
    return [...this.reached.values()].flatMap((facts) => facts.opaqueCalls);
  }

  private factsAround(subject: Argument | Instruction | BasicBlock): FunctionFacts | undefined {
    return this.reached.get(subject.kind === 'instruction' ? subject.function : subject.parent);
  }

  private lastLinkOf(subject: Argument | Instruction | BasicBlock): Link | undefined {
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
