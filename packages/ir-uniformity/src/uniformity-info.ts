/** The answers about one kernel. */
import type { BarrierOperation, GroupSize } from '@gpuir/ir-analysis';
import type { Argument, BasicBlock, CallSite, Instruction, IrFunction, Value } from '@gpuir/ir-core';
import { type Cause, describe } from './explaining/causes.js';
import type { Link } from './graph/facts.js';
import type { FunctionFacts } from './graph/function-facts.js';
import { numberIn } from './linking/agreement.js';
import type { ModuleContext } from './linking/module-context.js';
import { SecondLook } from './second-look/second-look.js';
import { isSubject, reachedFrom, type Subject, Verdicts } from './verdicts.js';

const ALL_LANES = -1;

/** What is known of how a kernel is launched. */
export interface LaunchShape {
  readonly groupSize?: GroupSize;
  /** The most work-items that a group may have. */
  readonly maxGroupSize?: number;
  readonly subgroupSize?: number;
}

/** A call of a barrier, and what it asks for. */
export interface BarrierCall {
  readonly call: CallSite;
  readonly operation: BarrierOperation;
  /** Whether every work-item of its scope must come, rather than a number or a mask of them. */
  readonly isForAll: boolean;
}

/**
 * What is uniform in one kernel and in the functions that it reaches. Within a function that is called from several
 * places, something is uniform if it is at each of them. The result of each call has its own verdict.
 */
export class UniformityInfo {
  readonly kernel: IrFunction;
  /** The kernel, then the functions with a body that it may call. */
  readonly functions: readonly IrFunction[];
  private readonly reached: ReadonlyMap<IrFunction, FunctionFacts>;
  private first: Verdicts | undefined = undefined;
  private second: SecondLook | undefined = undefined;

  /** @internal */
  constructor(
    root: FunctionFacts,
    private readonly context: ModuleContext,
    readonly shape: LaunchShape,
  ) {
    this.kernel = root.fn;
    this.reached = reachedFrom(root);
    this.functions = [...this.reached.keys()];
  }

  /**
   * For a value: whether all work-items that compute it at the same point, in the same iteration of every loop, get the
   * same result. For a block: whether all run it equally often. False outside the kernel's functions.
   */
  isUniform(subject: Value): boolean {
    return isSubject(subject) ? this.lastLinkOf(subject) === undefined : this.firstLook.isUniform(subject);
  }

  /** Whether each work-item needs a copy of its own, when one thread runs them all in turn. */
  mustPrivatize(value: Argument | Instruction): boolean {
    if (!this.isUniform(value)) return true;
    const facts = this.firstLook.factsAround(value)!;
    const outlives = value.kind === 'instruction' ? facts.outlives.get(value) : undefined;
    return facts.onStack.has(value) || (outlives !== undefined && this.firstLook.causes.has(outlives));
  }

  /** The last step of `explain`, in constant time. Undefined for what is uniform. */
  causeOf(subject: Argument | Instruction | BasicBlock): Cause | undefined {
    const last = this.lastLinkOf(subject);
    return last && describe(last);
  }

  /** Why it varies, from the first cause on. Empty for what is uniform. */
  explain(subject: Argument | Instruction | BasicBlock): Cause[] {
    return this.stepsTo(this.lastLinkOf(subject));
  }

  /**
   * Why work-items that make the call together may give it different values for one argument. Unlike `explain` of that
   * value, it also sees a loop that they left at different times. Empty if they agree.
   */
  explainArgument(call: CallSite, index: number): Cause[] {
    const fact = this.firstLook.factsAround(call)?.argumentFacts.get(call)?.[index];
    if (fact === undefined || !this.firstLook.causes.has(fact)) return [];
    return this.stepsTo((this.secondLook?.verdicts ?? this.firstLook).causes.get(fact));
  }

  /** The calls of barriers of every scope, in all the functions that the kernel reaches. */
  barrierCalls(): BarrierCall[] {
    const size = this.shape.groupSize?.reduce((product, each) => product * each);
    return [...this.reached.values()].flatMap(({ barriers }) =>
      [...barriers].map(([call, operation]) => {
        const { count, mask = ALL_LANES } = operation;
        const countsAll = count === undefined || (count !== 'unknown' && (numberIn(count) ?? 0) >= (size ?? Infinity));
        return { call, operation, isForAll: countsAll && ((numberIn(mask) ?? 0) | 0) === ALL_LANES };
      }),
    );
  }

  /** The calls that wait for the whole work-group, or for more. */
  barriers(): CallSite[] {
    const isWide = ({ operation: { scope }, isForAll }: BarrierCall): boolean =>
      isForAll && scope !== 'subgroup' && scope !== 'quad';
    return this.barrierCalls()
      .filter(isWide)
      .map(({ call }) => call);
  }

  /** The indirect calls, and the calls of declarations and of assembly that no model knows. They may hide barriers. */
  opaqueCalls(): CallSite[] {
    return [...this.reached.values()].flatMap((facts) => facts.opaqueCalls);
  }

  /** The functions, with a body or without, that an indirect call may enter: those of its type whose address is taken. */
  candidatesFor(call: CallSite): readonly IrFunction[] {
    return this.context.candidatesFor(call);
  }

  private get firstLook(): Verdicts {
    return (this.first ??= new Verdicts(this.reached, this.context));
  }

  /** It costs as much as the kernel with every call inlined, so it is taken only when something is found to vary. */
  private get secondLook(): SecondLook | undefined {
    if (this.context.options.precise) this.second ??= new SecondLook(this.firstLook, this.context, this.shape);
    return this.second;
  }

  private lastLinkOf(subject: Subject): Link | undefined {
    const last = this.firstLook.lastLinkOf(subject);
    return last && this.secondLook ? this.secondLook.lastLinkOf(subject) : last;
  }

  private stepsTo(last: Link | undefined): Cause[] {
    const { causes } = this.second?.verdicts ?? this.firstLook;
    const steps: Cause[] = [];
    for (let each = last; each; each = each.from && (causes.get(each.from) ?? this.firstLook.causes.get(each.from))) {
      steps.push(describe(each));
    }
    return steps.reverse();
  }
}
