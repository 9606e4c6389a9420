/**
 * The control-flow graph without edges that a condition's few possible values rule out. To leave scopes by `break`
 * or `goto`, clang notes the destination in a variable and switches on it, and optimised code can keep a case that
 * no path selects. Such a case would look like a way round a barrier.
 */
import {
  type BasicBlock,
  type ConstantInt,
  ControlFlowGraph,
  type InstructionOf,
  type IrFunction,
  isOpcode,
  type Value,
} from '@gpuir/ir-core';

/** How many values to look at for one condition, and how many blocks to look back through for one phi entry. */
const MOST_VALUES = 64;
const MOST_BLOCKS = 8;

/** A condition as a test of one value, and the successor that a branch on it takes for each number. */
function testOf(condition: Value): { readonly subject: Value; sideFor(value: ConstantInt): number } {
  if (isOpcode(condition, 'icmp') && condition.right.kind === 'int' && /^(eq|ne)$/.test(condition.predicate)) {
    const { left, right, predicate } = condition;
    return { subject: left, sideFor: (value) => Number((value === right) !== (predicate === 'eq')) };
  }
  return { subject: condition, sideFor: (value) => Number(value.unsigned === 0n) };
}

export class FeasibleGraph extends ControlFlowGraph {
  declare successors: readonly (readonly number[])[];
  declare predecessors: readonly (readonly number[])[];
  /** For each block that has lost an edge, the successors that it keeps. */
  private readonly kept = new Map<BasicBlock, ReadonlySet<BasicBlock>>();

  /** Without `prune` it has every edge. `narrow` may know better, of any block, where it can go. */
  constructor(fn: IrFunction, prune: boolean, narrow?: (block: BasicBlock) => ReadonlySet<BasicBlock> | undefined) {
    super(fn);
    for (const block of prune ? this.blocks : []) {
      const targets = narrow?.(block) ?? this.possibleTargets(block);
      if (targets && block.successors().some((successor) => !targets.has(successor))) this.kept.set(block, targets);
    }
    if (this.kept.size === 0) return;
    const { blocks } = this;
    this.successors = this.successors.map((list, from) => list.filter((to) => this.hasEdge(blocks[from], blocks[to])));
    this.predecessors = this.predecessors.map((list, to) =>
      list.filter((from) => this.hasEdge(blocks[from], blocks[to])),
    );
  }

  /** For an edge of the function: whether it is kept. */
  hasEdge(from: BasicBlock, to: BasicBlock): boolean {
    return this.kept.get(from)?.has(to) ?? true;
  }

  private possibleTargets({ terminator }: BasicBlock): Set<BasicBlock> | undefined {
    if ((terminator.opcode !== 'br' && terminator.opcode !== 'switch') || !terminator.condition) return undefined;
    const test = testOf(terminator.condition);
    const values = this.possibleValues(terminator.opcode === 'br' ? test.subject : terminator.condition);
    if (values === undefined || values.length === 0) return undefined;
    if (terminator.opcode === 'br') return new Set(values.map((value) => terminator.successors()[test.sideFor(value)]));
    const cases = new Map(terminator.cases().map(({ value, destination }) => [value, destination]));
    return new Set(values.map((value) => cases.get(value) ?? terminator.defaultDestination));
  }

  /** The integers that phis and selects may bring to `start`, or undefined if anything else may reach it. */
  private possibleValues(start: Value): ConstantInt[] | undefined {
    const seen = new Set([start]);
    for (const value of seen) {
      if (isOpcode(value, 'phi') && value.operandCount <= MOST_VALUES) {
        for (const entry of value.incoming()) {
          const input = entry.value;
          const isLocalPhi = isOpcode(input, 'phi') && input.parent === entry.block;
          const inputs = isLocalPhi ? this.inputsOnTheWayTo(input, value.parent) : [input];
          for (const each of inputs) seen.add(each);
        }
      } else if (isOpcode(value, 'select')) {
        seen.add(value.trueValue).add(value.falseValue);
      } else if (value.kind !== 'int') {
        return undefined;
      }
      if (seen.size > MOST_VALUES) return undefined;
    }
    return [...seen].filter((value) => value.kind === 'int');
  }

  /** The phi's inputs, less those that come by an edge after which its block is known to avoid `next`. */
  private inputsOnTheWayTo(phi: InstructionOf<'phi'>, next: BasicBlock): Value[] {
    const block = phi.parent;
    const { terminator } = block;
    if (terminator.opcode !== 'br' || !terminator.condition || phi.operandCount > MOST_VALUES) return [phi];
    const test = testOf(terminator.condition);
    const { subject } = test;
    const isLocal = subject.kind === 'instruction' && subject.parent === block;
    if (isLocal && subject.opcode !== 'phi') return [phi];
    return phi.incoming().flatMap(({ value, block: from }) => {
      const tested = isLocal && subject.opcode === 'phi' ? subject.incomingValueFor(from)! : subject;
      const repeated = subject === terminator.condition ? this.sideTaken(tested, from, block) : undefined;
      const side = tested.kind === 'int' ? test.sideFor(tested) : repeated;
      if (side !== undefined && terminator.successors()[side] !== next) return [];
      const arms = this.armsOf(value, from, block);
      return arms.filter(
        (arm) => subject !== phi || arm.kind !== 'int' || terminator.successors()[test.sideFor(arm)] === next,
      );
    });
  }

  /** What a value may be on an edge. For a select, that is one arm if a branch on the way tested the same condition. */
  private armsOf(value: Value, from: BasicBlock, to: BasicBlock): Value[] {
    if (!isOpcode(value, 'select')) return [value];
    const side = this.sideTaken(value.condition, from, to);
    return [value.trueValue, value.falseValue].filter((_, arm) => side === undefined || arm === side);
  }

  /** Which successor a branch on `condition` chose, if the only way to this edge passes one. */
  private sideTaken(condition: Value, start: BasicBlock, end: BasicBlock): number | undefined {
    for (let [from, to, steps] = [start, end, 0]; steps < MOST_BLOCKS; steps++) {
      const { terminator } = from;
      if (terminator.opcode === 'br' && terminator.condition === condition) {
        const [first, second] = terminator.successors();
        return first === second ? undefined : Number(to === second);
      }
      const before = this.predecessors[this.indexOf(from)];
      if (before.length !== 1) break;
      [from, to] = [this.blocks[before[0]], from];
    }
    return undefined;
  }
}
