import type { Argument, BasicBlock, CallSite, Instruction, IrFunction, Place, Value } from '@gpuir/ir-core';
import { Fact, Link, type Summary } from './facts.js';

/** What a caller needs to know of a function whose body has been analysed. */
export interface CalleeSummary {
  readonly result: Summary;
  /** For each pointer argument that it writes through or keeps: what makes the memory there vary. */
  readonly written: ReadonlyMap<number, Summary>;
  /** If it may not return: what makes that differ between work-items. */
  readonly stops: Summary | undefined;
  /** It never returns, because it ends the launch. */
  readonly aborts: boolean;
}

/** One function's part of the graph of facts. */
export class FunctionFacts {
  readonly parameters: readonly Fact[];
  /** Only some work-items make the call. The facts of blocks leave this out: they are about those that do. */
  readonly control = new Fact();
  readonly result = new Fact();
  readonly sources: Link[] = [];
  /** Every reachable argument, instruction and block. */
  readonly facts = new Map<Argument | Instruction | BasicBlock, Fact>();
  /** For a value that is used outside a cycle: work-items leave that cycle at different times. */
  readonly outlives = new Map<Instruction, Fact>();
  /** For a pointer argument: what this function leaves in the memory there varies. */
  readonly written = new Map<Argument, Fact>();
  /** Stack slots, and the instructions that write to them. */
  readonly onStack = new Set<Value>();
  readonly callees = new Set<FunctionFacts>();
  /** Calls that wait for the whole work-group. */
  readonly barriers: CallSite[] = [];
  /** Calls that may lead to code which is not in the module and which no model lists. */
  readonly opaqueCalls: CallSite[] = [];
  /** The blocks that are taken never to run. */
  doomed: ReadonlySet<BasicBlock> = new Set();
  /** Undefined until the body is done, which is how a recursive call finds it. */
  summary: CalleeSummary | undefined = undefined;

  constructor(readonly fn: IrFunction) {
    this.parameters = fn.arguments.map((argument) => this.of(argument));
  }

  of(place: Argument | Instruction | BasicBlock): Fact {
    return factIn(this.facts, place);
  }

  /** Makes `fact` hold in every kernel. `reason` completes "it ...". */
  addSource(fact: Fact, at: Place, reason: string): void {
    fact.isSource = true;
    this.sources.push(new Link(undefined, fact, 'source', at, reason));
  }
}

/** The fact that a table has for a place, made on first use. */
export function factIn<P extends Place>(table: Map<P, Fact>, place: P): Fact {
  let fact = table.get(place);
  if (fact === undefined) table.set(place, (fact = new Fact(place)));
  return fact;
}
