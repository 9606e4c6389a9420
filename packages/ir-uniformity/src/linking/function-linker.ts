/** Builds one function's part of the graph of facts, instruction by instruction. */
import { CycleForest } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isCallSite,
  isExceptionPad,
  isTerminator,
  memoryEffectsOf,
} from '@gpuir/ir-core';
import { linkBlocks } from '../control/block-dependence.js';
import { type Arrival, SyncDependence } from '../control/sync-dependence.js';
import { abortingBlocks } from '../control/aborting-blocks.js';
import { FeasibleGraph } from '../control/feasible-graph.js';
import { SkippedIterations } from '../control/skipped-iterations.js';
import { derivesPointer, PointerRoots } from '../memory/pointer-roots.js';
import { reachingStores } from '../memory/reaching-stores.js';
import { Budget } from '../graph/budget.js';
import { linkCall } from './calls.js';
import { DataFlow } from './data-flow.js';
import { EqualValues } from './equal-values.js';
import { Fact, link, summarize } from '../graph/facts.js';
import { linkFreezes } from './freezes.js';
import { factIn, type FunctionFacts } from '../graph/function-facts.js';
import type { ModuleContext } from './module-context.js';

const ATOMIC = 'is the result of an atomic operation';

export class FunctionLinker {
  private readonly graph: FeasibleGraph;
  private readonly cycles: CycleForest;
  private readonly instructions: readonly Instruction[];

  private readonly skippedIterations: SkippedIterations;
  private readonly syncDependence: SyncDependence;
  private readonly equalValues: EqualValues;
  private readonly flow: DataFlow;
  private readonly contents: ReadonlyMap<Instruction, Fact>;
  /** For a block that follows a call which may not return: only some work-items came back. */
  private readonly afterNoReturn = new Map<BasicBlock, Fact>();

  /** Callees should be linked first: a call of one that is not is taken to be recursive. */
  constructor(
    private readonly facts: FunctionFacts,
    private readonly context: ModuleContext,
    private readonly factsOf: (fn: IrFunction) => FunctionFacts,
  ) {
    const { precise = false, assumeDefined } = context.options;
    const graph = (this.graph = new FeasibleGraph(facts.fn, precise));
    const order = graph.reversePostOrder();
    this.instructions = order.flatMap((block) => block.instructions());
    const budget = new Budget(this.instructions.length);
    const roots = new PointerRoots(this.instructions);
    this.cycles = new CycleForest(graph);
    facts.aborting = abortingBlocks(
      order,
      assumeDefined ? (instruction): boolean => this.aborts(instruction) : undefined,
    );
    this.skippedIterations = new SkippedIterations(facts, this.cycles, budget);
    this.syncDependence = new SyncDependence(facts, this.cycles, facts.aborting, this.skippedIterations, budget);
    this.equalValues = new EqualValues(context, this.cycles, roots, precise ? order : undefined);
    this.flow = new DataFlow(context, facts, roots, this.syncDependence, this.equalValues);
    this.contents = precise ? reachingStores(roots, this.cycles, new Budget(this.instructions.length)) : new Map();
  }

  link(): void {
    const { facts, instructions } = this;
    const deadEnds = linkBlocks(facts, this.cycles, facts.aborting, this.skippedIterations);
    for (const instruction of instructions) this.linkInstruction(instruction, facts.of(instruction));
    linkFreezes(
      instructions.filter((each) => each.opcode === 'freeze'),
      facts,
      this.context,
    );
    this.linkReturns(instructions.filter((each) => each.opcode === 'ret'));

    const stops = new Fact();
    for (const block of deadEnds) link(facts.of(block), stops);
    for (const [block, fact] of this.afterNoReturn) {
      link(fact, stops);
      link(fact, facts.of(block));
      for (const successor of block.successors()) link(fact, factIn(this.afterNoReturn, successor));
    }
    facts.summary = {
      result: summarize(facts.result, facts.parameters),
      written: new Map([...facts.written].map(([{ index }, fact]) => [index, summarize(fact, facts.parameters)])),
      stops: stops.incoming && summarize(stops, facts.parameters),
      aborts: facts.aborting.has(facts.fn.entry),
    };
  }

  private aborts(instruction: Instruction): boolean {
    if (instruction.opcode !== 'call' || instruction.calledFunction === undefined) return false;
    const [target] = this.context.targetsOf(instruction);
    return target
      ? this.factsOf(target).summary?.aborts === true
      : this.context.operationOf(instruction)?.kind === 'abort';
  }

  private linkInstruction(instruction: Instruction, fact: Fact): void {
    const { facts, flow } = this;
    if (isCallSite(instruction)) {
      const stops = linkCall(instruction, flow, this.factsOf);
      if (stops) link(stops, factIn(this.afterNoReturn, instruction.parent));
    } else if (instruction.opcode === 'load') {
      const contents = this.contents.get(instruction);
      if (instruction.ordering !== undefined) facts.addSource(fact, instruction, 'is an atomic load');
      else if (contents) link(contents, fact, 'load', instruction);
      else flow.read(instruction.pointer, instruction, fact, 'load');
    } else if (instruction.opcode === 'store') {
      this.linkStore(instruction, fact);
    } else if (instruction.opcode === 'phi') {
      this.linkPhi(instruction, fact);
    } else if (derivesPointer(instruction)) {
      for (const operand of instruction.operands()) flow.useAddress(operand, instruction, fact, 'operand');
    } else {
      this.linkOperands(instruction, fact);
    }
  }

  private linkOperands(instruction: Instruction, fact: Fact): void {
    const { opcode } = instruction;
    const kind = isTerminator(instruction) && opcode !== 'ret' ? 'branch' : 'operand';
    for (const operand of instruction.operands()) {
      this.flow.use(operand, instruction, fact, kind);
      if (opcode !== 'icmp') this.flow.handOn(operand, instruction, fact);
    }
    if (opcode === 'alloca') this.facts.onStack.add(instruction);
    if (opcode === 'atomicrmw' || opcode === 'cmpxchg') this.facts.addSource(fact, instruction, ATOMIC);
    else if (isExceptionPad(instruction) || (instruction.type.kind !== 'void' && memoryEffectsOf(instruction).reads)) {
      this.facts.addSource(fact, instruction, "depends on each work-item's own state");
    }
  }

  private linkStore(store: InstructionOf<'store'>, fact: Fact): void {
    const { flow } = this;
    const contents = this.contents.get(store);
    flow.use(store.value, store, fact, 'operand');
    if (contents) flow.write(store.pointer, store, fact, contents);
    else flow.useAddress(store.pointer, store, fact, 'operand');
    flow.write(store.pointer, store, fact);
    if (!flow.roots.isSpill(store)) flow.escape(store.value, store);
  }

  private linkPhi(phi: InstructionOf<'phi'>, fact: Fact): void {
    const outcomes = new Map<number, number>();
    const arrivals: Arrival[] = [];
    for (const { value, block } of phi.incoming()) {
      if (!this.cycles.isReachable(block) || !this.graph.hasEdge(block, phi.parent)) continue;
      if (this.context.options.assumeDefined && (value.kind === 'undef' || value.kind === 'poison')) continue;
      this.flow.use(value, phi, fact, 'operand');
      this.flow.handOn(value, phi, fact);
      // The value may leave its cycle on the way to `block`, and enter it again here.
      if (this.cycles.cycleOf(phi.parent)?.contains(block) === false) this.flow.use(value, phi, fact, 'operand', block);
      const number = this.equalValues.numberOf(value);
      if (!outcomes.has(number)) outcomes.set(number, outcomes.size);
      arrivals.push([block, outcomes.get(number)!]);
    }
    this.syncDependence.linkJoin(phi, arrivals);
  }

  /** The result is a phi of what the `ret` instructions give. */
  private linkReturns(returns: readonly InstructionOf<'ret'>[]): void {
    const arrivals: Arrival[] = [];
    for (const each of returns) {
      if (each.value === undefined) return;
      link(this.facts.of(each), this.facts.result);
      arrivals.push([each.parent, this.equalValues.numberOf(each.value)]);
    }
    this.syncDependence.linkEnds(this.facts.result, arrivals);
  }
}
