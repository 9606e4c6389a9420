/**
 * Puts a variable that is defined in several blocks back into SSA form.
 *
 * A question walks back from its block to the definitions, and plans a phi at each join on the way. Plans that would
 * choose nothing are then dropped, and only the rest are built (Braun et al., "Simple and Efficient Construction of
 * Static Single Assignment Form"). Each block is walked once, however many questions are asked.
 */
import {
  type BasicBlock,
  Builder,
  type Instruction,
  type InstructionOf,
  poison,
  type Type,
  type Use,
  type Value,
} from '@gpuir/ir-core';

/** The value at the start of a block, while it is being worked out. */
class Plan {
  readonly kind = 'plan';
  inputs: (Plan | Value)[] = [];
  readonly dependents: Plan[] = [];
  outcome: Plan | Value | undefined = undefined;

  constructor(
    readonly block: BasicBlock,
    readonly predecessors: readonly BasicBlock[],
  ) {}
}

/** Make every `define` call before the first question, and change no edge between questions. */
export class SsaUpdater {
  /** The phis that it has inserted. */
  readonly phis: InstructionOf<'phi'>[] = [];
  private readonly definitions = new Map<BasicBlock, Value>();
  private readonly starts = new Map<BasicBlock, Value>();

  /** New phis get `name`. */
  constructor(
    private readonly type: Type,
    private readonly name = '',
  ) {}

  /** Says that the variable holds `value` at the end of `block`. */
  define(block: BasicBlock, value: Value): this {
    if (value.type !== this.type) throw new Error(`the variable holds ${this.type}, not ${value.type}`);
    if (this.starts.size > 0) throw new Error('every definition must come before the first question');
    this.definitions.set(block, value);
    return this;
  }

  valueAtEnd(block: BasicBlock): Value {
    return this.definitions.get(block) ?? this.valueAtStart(block);
  }

  /** What arrives in the block, before any definition of its own. On a path with no definition that is `poison`. */
  valueAtStart(block: BasicBlock): Value {
    if (!this.starts.has(block)) {
      const plans = this.plan(block);
      dropTrivialPlans(plans, this.type);
      this.build(plans);
    }
    return this.starts.get(block)!;
  }

  /** The value that the block starts with, if an earlier question has settled it. This inserts nothing. */
  knownValueAtStart(block: BasicBlock): Value | undefined {
    return this.starts.get(block);
  }

  /** Makes an instruction's operand the value that reaches it, which may be a definition earlier in its own block. */
  rewriteUse({ user, index }: Use): void {
    if (user.kind !== 'instruction') throw new Error('only the operand of an instruction can be rewritten');
    const value =
      user.opcode === 'phi' ? this.valueAtEnd(user.operand(index + 1) as BasicBlock) : this.valueBefore(user);
    user.setOperand(index, value);
  }

  private valueBefore(user: Instruction): Value {
    const own = this.definitions.get(user.parent);
    const isEarlier = own?.kind === 'instruction' && own.parent === user.parent && own.comesBefore(user);
    return isEarlier ? own : this.valueAtStart(user.parent);
  }

  private plan(first: BasicBlock): Plan[] {
    const plans = new Map([[first, new Plan(first, first.predecessors())]]);
    for (const plan of plans.values()) {
      plan.inputs = plan.predecessors.map((block) => {
        const known = this.definitions.get(block) ?? this.starts.get(block);
        if (known !== undefined) return known;
        if (!plans.has(block)) plans.set(block, new Plan(block, block.predecessors()));
        plans.get(block)!.dependents.push(plan);
        return plans.get(block)!;
      });
    }
    return [...plans.values()];
  }

  private build(plans: readonly Plan[]): void {
    const needed = plans.filter((plan) => plan.outcome === undefined);
    const phis = needed.map(
      (plan) => (plan.outcome = Builder.atStart(plan.block).phi(this.type, [], { name: this.name })),
    );
    needed.forEach(({ inputs, predecessors }, i) => {
      phis[i].setIncoming(
        inputs.map((input, edge) => ({ value: outcomeOf(input) as Value, block: predecessors[edge] })),
      );
      this.phis.push(phis[i]);
    });
    for (const plan of plans) this.starts.set(plan.block, outcomeOf(plan) as Value);
  }
}

function dropTrivialPlans(plans: readonly Plan[], type: Type): void {
  // The farthest first, as they are the nearest to the definitions.
  const pending = new Set([...plans].reverse());
  for (const plan of pending) {
    pending.delete(plan);
    if (plan.outcome !== undefined) continue;
    const inputs = new Set(plan.inputs.map(outcomeOf));
    inputs.delete(plan);
    if (inputs.size > 1) continue;
    const [only = poison(type)] = inputs;
    plan.outcome = only;
    for (const dependent of plan.dependents) {
      if (dependent.outcome !== undefined) continue;
      pending.add(dependent);
      if (only.kind === 'plan') only.dependents.push(dependent);
    }
  }
}

/** The end of a chain of dropped plans, which is shortened on the way. */
function outcomeOf(input: Plan | Value): Plan | Value {
  let last = input;
  while (last.kind === 'plan' && last.outcome !== undefined) last = last.outcome;
  for (let each = input; each !== last && each.kind === 'plan';) {
    const next: Plan | Value = each.outcome!;
    each.outcome = last;
    each = next;
  }
  return last;
}
