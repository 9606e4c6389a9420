/**
 * Works out, for a whole function at once, which edges can be taken and what each value equals along them.
 *
 * This is sparse conditional constant propagation, with other values as answers besides constants. Only the entry
 * is live at first, and a phi sees only its live edges, so a loop is first taken to change nothing. When an answer
 * turns out too hopeful, what relied on it is worked out again. In the end every answer follows from those of its
 * operands, and so holds on every run, by induction on the run's length.
 *
 * Work is taken in reverse post-order: code outside loops is seen once, and a loop settles before what follows it.
 */
import { type CallModel, ConvergentCycles, foldConstant, Simplifier } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  ControlFlowGraph,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isConstant,
  isTerminator,
  type Opcode,
  scalarTypeOf,
  type Terminator,
  type Value,
} from '@gpuir/ir-core';
import { PhiTally } from './phi-tally.js';
import { PositionQueue } from './position-queue.js';

/** An answer may move from one value to another, so only a limit bounds the work. Past it the value is unknown. */
const MOST_REVISIONS = 8;

/** What is known of one instruction so far. */
interface Fact {
  readonly instruction: Instruction;
  readonly position: number;
  /** What it equals: itself, if nothing simpler is known. */
  equal: Value;
  /** What may take its place, where that is more than `equal` says. */
  standIn: Value | undefined;
  revisions: number;
  tally: PhiTally | undefined;
  /** Those that took this answer without being users, as an `extractvalue` does from what was inserted. */
  borrowers: Fact[] | undefined;
}

const FLOAT_ARITHMETIC: readonly Opcode[] = ['fadd', 'fsub', 'fmul', 'fdiv', 'frem', 'fptrunc', 'fpext', 'call'];

function computesFloat(instruction: Instruction): boolean {
  return scalarTypeOf(instruction.type).kind === 'float' && FLOAT_ARITHMETIC.includes(instruction.opcode);
}

/** The finished propagation over one function. */
export class Propagation {
  private readonly facts = new Map<Value, Fact>();
  private readonly live = new Set<BasicBlock>();
  /** For each live block, the successor that its known condition picks, or `all`. */
  private readonly exits = new Map<BasicBlock, BasicBlock | 'all'>();
  private readonly queue: PositionQueue;
  private readonly simplifier: Simplifier;
  private cycles: ConvergentCycles | undefined = undefined;

  constructor(
    private readonly fn: IrFunction,
    private readonly models: readonly CallModel[],
    private readonly keepsGuards: boolean,
  ) {
    const order: Fact[] = [];
    for (const block of new ControlFlowGraph(fn).reversePostOrder()) {
      for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
        if (instruction.type.kind === 'void' && instruction !== block.last) continue;
        const fact = {
          instruction,
          position: order.length,
          equal: instruction,
          standIn: undefined,
          revisions: 0,
          tally: undefined,
          borrowers: undefined,
        };
        order.push(fact);
        this.facts.set(instruction, fact);
      }
    }
    this.simplifier = new Simplifier({ models, decideGuards: !keepsGuards });
    this.queue = new PositionQueue(order.length);
    this.enter(fn.entry);
    for (let position = this.queue.take(); position !== undefined; position = this.queue.take())
      this.visit(order[position]);
  }

  /**
   * The simplest thing that the value equals, which may be the value itself. Every path of live edges to the
   * value passes through that, but a path with a dead edge need not.
   */
  equalOf(value: Value): Value {
    if (value.kind === 'expression') return foldConstant(value);
    return value.kind === 'instruction' ? (this.facts.get(value)?.equal ?? value) : value;
  }

  /** As `equalOf`, but it may be a value that only replacing every use makes equal. */
  replacementOf(value: Value): Value {
    return this.facts.get(value)?.standIn ?? this.equalOf(value);
  }

  isLive(block: BasicBlock): boolean {
    return this.live.has(block);
  }

  /** Where a live block's branch or switch goes, if its condition is known. */
  decidedSuccessorOf(block: BasicBlock): BasicBlock | undefined {
    const exit = this.exits.get(block);
    return exit === 'all' ? undefined : exit;
  }

  private enter(block: BasicBlock): void {
    if (this.live.has(block)) return;
    this.live.add(block);
    for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
      const fact = this.facts.get(instruction);
      if (fact !== undefined) this.queue.add(fact.position);
    }
  }

  private visit(fact: Fact): void {
    const { instruction } = fact;
    if (isTerminator(instruction)) return this.visitTerminator(instruction);
    fact.standIn = undefined;
    if (fact.revisions === MOST_REVISIONS) return;
    const simplest = this.evaluate(fact);
    // `fmul %x, 1.0` may be replaced with `%x`, but while it stays it may quiet a NaN, and with `nsz` flip a zero.
    const isInexact = !isConstant(simplest) && computesFloat(instruction);
    const equal = isInexact ? instruction : simplest;
    if (isInexact) fact.standIn = simplest;
    if (equal === fact.equal) return;
    fact.equal = ++fact.revisions < MOST_REVISIONS ? equal : instruction;
    for (const { user, index } of instruction.uses()) {
      if (user.kind !== 'instruction' || !this.live.has(user.parent)) continue;
      if (user.opcode === 'phi') this.updateEntry(user, index >> 1);
      else this.revisit(this.facts.get(user));
    }
    for (const borrower of fact.borrowers?.splice(0) ?? []) this.revisit(borrower);
  }

  private revisit(fact: Fact | undefined): void {
    if (fact !== undefined) this.queue.add(fact.position);
  }

  private evaluate(fact: Fact): Value {
    const { instruction } = fact;
    if (instruction.opcode === 'phi') return fact.tally?.agreed() ?? instruction;
    const operands = instruction.operands().map((operand) => this.equalOf(operand));
    // `select %c, %x, poison` counts as `%x`, but stays in the IR, and freezing it need not give `%x`.
    if (instruction.opcode === 'freeze' && !isConstant(operands[0])) operands[0] = instruction.value;
    const simpler = this.simplifier.simplify(instruction, operands);
    if (simpler === undefined) return instruction;
    const source = this.facts.get(simpler);
    if (source === undefined) return simpler;
    (source.borrowers ??= []).push(fact);
    return source.equal;
  }

  private visitTerminator(terminator: Terminator): void {
    const block = terminator.parent;
    const before = this.exits.get(block);
    if (before === 'all') return;
    const picked = this.pickSuccessor(terminator);
    if (picked !== undefined && picked === before) return;
    const exit = before === undefined && picked !== undefined ? picked : 'all';
    this.exits.set(block, exit);
    const successors = exit === 'all' ? terminator.successors() : [exit];
    for (const successor of successors) this.enter(successor);
    if (!successors.some((successor) => successor.first!.opcode === 'phi')) return;
    for (const { user, index } of block.uses()) {
      if (user.kind === 'instruction' && user.opcode === 'phi') this.updateEntry(user, index >> 1);
    }
  }

  private pickSuccessor(terminator: Terminator): BasicBlock | undefined {
    if (terminator.opcode !== 'br' && terminator.opcode !== 'switch') return undefined;
    if (this.keepsGuards && terminator.getMetadata('dx.break.br') !== undefined) return undefined;
    const key = terminator.condition && this.equalOf(terminator.condition);
    if (key?.kind !== 'int') return undefined;
    const picked =
      terminator.opcode === 'br'
        ? terminator.successors()[key.unsigned === 1n ? 0 : 1]
        : (terminator.cases().find(({ value }) => value === key)?.destination ?? terminator.defaultDestination);
    return this.keepsGuards && this.mustStay(terminator.parent, picked) ? undefined : picked;
  }

  private mustStay(block: BasicBlock, picked: BasicBlock): boolean {
    this.cycles ??= new ConvergentCycles(this.fn, this.models);
    return this.cycles.dependOn(block, picked) || this.cycles.trapsInLoop(block, picked);
  }

  private updateEntry(phi: InstructionOf<'phi'>, entry: number): void {
    const exit = this.exits.get(phi.operand(2 * entry + 1) as BasicBlock);
    if (exit !== 'all' && exit !== phi.parent) return;
    const fact = this.facts.get(phi)!;
    (fact.tally ??= new PhiTally(phi)).set(entry, this.equalOf(phi.operand(2 * entry)));
    this.queue.add(fact.position);
  }
}
