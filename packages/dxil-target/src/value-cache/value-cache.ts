/** Tells passes what a value simplifies to and which blocks can run, without changing the IR. */
import { callModels, type CallModel } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  type Constant,
  type ConstantInt,
  DominatorTree,
  type IrFunction,
  isConstant,
  printOperand,
  type Value,
} from '@gpuir/ir-core';
import { type Annotation, defineFunctionAnalysis } from '@gpuir/pass-registry';
import { Propagation } from './propagation.js';

/** The answers for one function. The first question works out all of them, so their order cannot matter. */
export interface ValueCache {
  /** A constant that the value always equals, or else another value that may take its place and dominates it. */
  simplifiedValueOf(value: Value): Value | undefined;
  /** The constant that the value always equals. A constant equals itself. */
  constantOf(value: Value): Constant | undefined;
  /** The same, if it is an integer. */
  constantIntOf(value: Value): ConstantInt | undefined;
  /** Whether no path of live edges leads to the block. Nothing is known of the values in such a block. */
  isUnreachable(block: BasicBlock): boolean;
  /** Whether the entry leads to the block through terminators that each have one live successor. */
  isAlwaysReached(block: BasicBlock): boolean;
  /** Where the block's conditional branch or switch always goes, if its condition is known. */
  decidedSuccessorOf(block: BasicBlock): BasicBlock | undefined;
}

class LazyValueCache implements ValueCache {
  private finished: Propagation | undefined;
  private dominators: DominatorTree | undefined;
  private alwaysReached: Set<BasicBlock> | undefined;

  constructor(
    private readonly fn: IrFunction,
    private readonly models: readonly CallModel[],
    private readonly keepsGuards: boolean,
  ) {}

  private get propagation(): Propagation {
    return (this.finished ??= new Propagation(this.fn, this.models, this.keepsGuards));
  }

  simplifiedValueOf(value: Value): Value | undefined {
    const equal = this.propagation.replacementOf(value);
    if (isConstant(equal)) return equal;
    if (equal === value || value.kind !== 'instruction') return undefined;
    // While a dead edge still goes round the definition, the other value cannot be named here.
    return (this.dominators ??= new DominatorTree(this.fn)).isAvailableAt(equal, value) ? equal : undefined;
  }

  constantOf(value: Value): Constant | undefined {
    const equal = this.propagation.equalOf(value);
    return isConstant(equal) ? equal : undefined;
  }

  constantIntOf(value: Value): ConstantInt | undefined {
    const equal = this.propagation.equalOf(value);
    return equal.kind === 'int' ? equal : undefined;
  }

  isUnreachable(block: BasicBlock): boolean {
    return !this.propagation.isLive(block);
  }

  isAlwaysReached(block: BasicBlock): boolean {
    if (this.alwaysReached === undefined) {
      this.alwaysReached = new Set([this.fn.entry]);
      for (const each of this.alwaysReached) {
        const decided = this.decidedSuccessorOf(each);
        const successors = decided ? [decided] : each.successors();
        if (new Set(successors).size === 1) this.alwaysReached.add(successors[0]);
      }
    }
    return this.alwaysReached.has(block);
  }

  decidedSuccessorOf(block: BasicBlock): BasicBlock | undefined {
    return this.propagation.decidedSuccessorOf(block);
  }
}

const REACHABILITY = {
  always: {
    fields: { reachable: 'always' },
    comment: 'always reached',
    category: { label: 'always reached', tone: 'good' },
  },
  maybe: { fields: { reachable: 'maybe' }, category: { label: 'may be reached', tone: 'neutral' } },
  never: {
    fields: { reachable: 'never' },
    comment: 'never reached',
    category: { label: 'never reached', tone: 'muted' },
  },
} as const satisfies Record<string, Annotation>;

/** `dxil-value-cache`: what is constant, and what is reachable. */
export const valueCache = defineFunctionAnalysis({
  name: 'dxil-value-cache',
  description: 'What each value simplifies to, and which blocks are always or never reached',
  reads: 'function',
  options: {
    'keep-wave-guards': {
      type: 'boolean',
      default: false,
      description:
        'Leave dx.break(), and branches that hold wave operations in loops, unknown, as a rewriting pass must',
    },
  },
  run: (fn, { options, extensions }): ValueCache =>
    new LazyValueCache(fn, extensions(callModels), options['keep-wave-guards']),
  describe: (cache, fn) => ({
    fn,
    value(value) {
      if (value.type.kind === 'void') return undefined;
      const simpler = cache.simplifiedValueOf(value);
      if (simpler === undefined) return { fields: { value: null } };
      const text = printOperand(simpler);
      return { fields: { value: text }, comment: `= ${text}`, category: { label: 'known', tone: 'good' } };
    },
    block: (block) =>
      REACHABILITY[cache.isUnreachable(block) ? 'never' : cache.isAlwaysReached(block) ? 'always' : 'maybe'],
  }),
});
