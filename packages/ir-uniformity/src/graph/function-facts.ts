/** One function's part of the graph of facts, and what its callers need of it. */
import type { BarrierOperation } from '@gpuir/ir-analysis';
import type { Argument, BasicBlock, CallSite, Instruction, IrFunction, Place, Value } from '@gpuir/ir-core';
import { type CauseKind, Fact, Link, type Summary } from './facts.js';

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
  /** The calls of barriers, of any scope. */
  readonly barriers = new Map<CallSite, BarrierOperation>();
  /** The calls of code that is not in the module, and of assembly, that no model knows. */
  readonly opaqueCalls: CallSite[] = [];
  /** The blocks that are taken never to run. */
  aborting: ReadonlySet<BasicBlock> = new Set();
  /** Undefined until the body is done, which is how a recursive call finds it. */
  summary: CalleeSummary | undefined = undefined;

  /** For a call of a built-in, by index: work-items may give it different values for that argument. */
  readonly argumentFacts = new Map<CallSite, Fact[]>();

  constructor(readonly fn: IrFunction) {
    this.parameters = fn.arguments.map((argument) => this.of(argument));
  }

  of(place: Argument | Instruction | BasicBlock): Fact {
    return factIn(this.facts, place);
  }

  ofArgument(call: CallSite, index: number): Fact {
    if (!this.argumentFacts.has(call)) this.argumentFacts.set(call, []);
    return (this.argumentFacts.get(call)![index] ??= new Fact());
  }

  /** Makes `fact` hold in every kernel. `reason` completes "it ...". */
  addSource(fact: Fact, at: Place, reason: string): void {
    this.keep(new Link(undefined, fact, 'source', at, reason));
  }

  /**
   * Makes `fact` hold because of a callee's source. No link leads out of a callee: it would take every kernel into all
   * the other callers.
   */
  inheritSource(fact: Fact, inCallee: Fact, kind: CauseKind | undefined, at: Place): void {
    const first = inCallee.source!;
    this.keep(
      kind ? new Link(inCallee, fact, kind, at) : new Link(first.from, fact, first.kind, first.at, first.reason),
    );
  }

  private keep(source: Link): void {
    source.to.source ??= source;
    this.sources.push(source);
  }
}

/** The fact that a table has for a place, made on first use. */
export function factIn<P extends Place>(table: Map<P, Fact>, place: P): Fact {
  let fact = table.get(place);
  if (fact === undefined) table.set(place, (fact = new Fact(place)));
  return fact;
}
