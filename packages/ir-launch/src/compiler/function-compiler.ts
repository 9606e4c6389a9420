/** Compiles one function: keeps the scalars of its values, and turns its blocks and branches into segments. */
import type { Cycle } from '@gpuir/ir-analysis';
import {
  type Argument,
  type BasicBlock,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isTerminator,
  type Terminator,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { LaunchError } from '../launch-error.js';
import { STEPS_LEFT } from '../running/machine.js';
import { copyBlock } from './accesses.js';
import { type Atom, Code, type Edge, isLiteral, Segment } from './code.js';
import { constantScalars } from './constants.js';
import { DeferredReads } from './deferred-reads.js';
import type { FunctionFacts } from './function-facts.js';
import { functionText } from './function-text.js';
import { compileInstruction } from './instructions.js';
import { integerComparison } from './integers.js';
import type { CompiledFunction, Invocation, KernelCompiler } from './kernel-compiler.js';
import { Pauses } from './pauses.js';
import { isForLanes, type MeetingPlace } from './program.js';
import {
  assignScalar,
  atomsOf,
  copyScalar,
  declareScalar,
  formOf,
  integerConstant,
  PART_KINDS,
  pointerConstant,
  type Scalar,
  scalarTypesOf,
} from './scalars.js';
import { wrapsAtomic } from './source-names.js';

/** Results come back in these, so that a function can return where it waits. */
export const RESULT_ARRAYS = { i: 'resultWords', d: 'resultNumbers', o: 'resultObjects' } as const;

export class FunctionCompiler {
  readonly code: Code;
  readonly deferredReads: DeferredReads;
  /** Whether it has variables in memory, and whether it calls other functions. */
  hasFrame = false;
  hasCalls = false;
  private readonly values = new Map<Value, readonly Scalar[]>();
  /** The segments of each block. */
  private readonly segments = new Map<BasicBlock, Segment[]>();
  private readonly iterations = new Map<Cycle, Atom>();
  private readonly pauses = new Pauses(this);
  private block: BasicBlock;

  constructor(
    readonly kernel: KernelCompiler,
    readonly fn: IrFunction,
    readonly facts: FunctionFacts,
    private readonly invocation: Invocation,
    private readonly result: CompiledFunction,
  ) {
    this.code = new Code(kernel.program);
    this.deferredReads = new DeferredReads(this.code, facts.reachable, kernel.workItems);
    this.block = fn.entry;
  }

  compile(): void {
    const { facts, code } = this;
    for (const block of facts.reachable) this.segments.set(block, [new Segment(block)]);
    for (const cycle of facts.cycles.cycles) this.iterations.set(cycle, code.variable('i'));
    code.statements = this.segment.statements;
    const parameters = this.takeArguments();
    for (const block of facts.reachable) {
      this.block = block;
      code.statements = this.segment.statements;
      for (const instruction of block.instructions()) {
        code.site = this.invocation.site ?? code.program.siteOf(instruction);
        if (isTerminator(instruction)) this.terminate(instruction);
        else if (instruction.opcode !== 'phi') this.compileOne(instruction);
      }
    }
    const ordered = [...facts.ranks.keys()].flatMap((block) => this.segments.get(block)!);
    code.program.functions.push(functionText(code.program, this.result.name, parameters, ordered, facts.cycles));
  }

  scalarsOf(value: Value): readonly Scalar[] {
    const known = this.values.get(value);
    if (known !== undefined) return known;
    if (value.kind !== 'instruction') return constantScalars(this, value);
    // Only a phi is used before it is compiled.
    const scalars = this.declare(value.type, value);
    this.values.set(value, scalars);
    return scalars;
  }

  scalarOf(value: Value): Scalar {
    return this.scalarsOf(value)[0];
  }

  /** Variables for a phi or a slot. If it only ever points into one allocation, that stays a constant. */
  declare(type: Type, holder: Value): Scalar[] {
    const root = type.kind === 'pointer' ? this.facts.rootOf(holder) : undefined;
    const known = root?.kind === 'variable' ? this.scalarsOf(root) : root && this.values.get(root);
    const allocation = known?.[0].parts[1];
    return scalarTypesOf(type).map((each) =>
      declareScalar(this.code, each, allocation && isLiteral(allocation) ? allocation : undefined),
    );
  }

  /** A pointer to a new variable in the work-item's own memory. */
  addPrivate(type: Type, count: number, label: string, pointerType: Type): Scalar {
    const { program } = this.code;
    const size = count * this.fn.module.dataLayout.allocSizeOf(type);
    const { id } = program.layout.add({ kind: 'private', label, size, type: type.types.array(type, count) });
    this.hasFrame = true;
    return pointerConstant(pointerType, id, 0);
  }

  /** Ends the segment with a wait, and goes on in a new one. */
  wait(place: Omit<MeetingPlace, 'positionLength' | 'site'>, condition?: string): void {
    const positionLength = isForLanes(place) ? this.writePosition() : 0;
    const number = this.code.program.places.push({ ...place, site: this.code.site, positionLength });
    this.continueAfter(isForLanes(place) ? 'for-lanes' : 'for-group', (next) => ({
      kind: 'wait',
      place: number,
      condition,
      next,
    }));
  }

  /** Compiles the callee if need be, and calls it. */
  call(callee: IrFunction, args: readonly (readonly Scalar[])[], condition?: string): void {
    const { code } = this;
    // A version for each of the caller's own variables would gain little, and C++ would have very many.
    const allocations = args.map(([first], i) => {
      const id = callee.arguments[i].type.kind === 'pointer' ? first.parts[1] : undefined;
      return id && isLiteral(id) && code.program.layout.allocations[Number(id)]?.plan.kind !== 'private'
        ? id
        : undefined;
    });
    const positionStart = this.invocation.positionStart + this.position().length;
    const mayPause = this.invocation.mayPause && condition === undefined && !this.kernel.factsOf(callee).isRecursive;
    const site = wrapsAtomic(callee, this.fn) ? code.site : undefined;
    const { name, waits, polls } = this.kernel.compile(callee, { allocations, positionStart, mayPause, site });
    if (polls) code.hasPolled = true;
    const operands = args.flatMap((scalars, i) =>
      scalars.flatMap(({ parts, taint }) => [
        ...(allocations[i] ? [parts[0]] : parts),
        ...(code.program.hasChecks ? [taint] : []),
      ]),
    );
    this.hasCalls = true;
    if (waits === 'never')
      return code.run(`${condition ? `if (${condition}) ` : ''}${name}(${['item', ...operands].join(', ')})`);
    if (condition) throw new LaunchError('an indirect call of a function with a barrier cannot be launched');
    if (waits === 'for-lanes') this.writePosition();
    this.continueAfter(waits, (next) => ({ kind: 'call', callee: name, operands, next }));
  }

  private get segment(): Segment {
    return this.segments.get(this.block)!.at(-1)!;
  }

  private compileOne(instruction: Instruction): void {
    const { code } = this;
    // A call without a value may give its result through a pointer.
    const giver = code.program.instructions[code.site >> 1]!;
    code.isValueUsed = giver.type.kind === 'void' || giver.hasUses;
    code.hasPolled = false;
    this.values.set(instruction, compileInstruction(this, instruction));
    if (!code.hasPolled || !code.isValueUsed) return;
    this.result.polls = true;
    this.pauses.notePoll(instruction);
  }

  private continueAfter(waits: CompiledFunction['waits'], exitTo: (next: Segment) => Segment['exit']): void {
    const next = new Segment(this.block);
    this.segment.exit = exitTo(next);
    this.segments.get(this.block)!.push(next);
    this.code.statements = next.statements;
    if (this.result.waits !== 'for-lanes') this.result.waits = waits;
  }

  private position(): (Atom | number)[] {
    const { facts, block } = this;
    const loops = facts
      .cyclesAround(block)
      .flatMap((cycle) => [facts.ranks.get(cycle.header)!, this.iterations.get(cycle)!]);
    return [...loops, facts.ranks.get(block)!, this.segments.get(block)!.length];
  }

  /** Gives the length of the whole position. */
  private writePosition(): number {
    const { counts, size } = this.code.program;
    let length = this.invocation.positionStart;
    for (const part of this.position()) this.code.run(`positions[${length++ * size} + item] = ${part}`);
    counts.positions = Math.max(counts.positions, length);
    return length;
  }

  /** Gives the names of the parameters. */
  private takeArguments(): Atom[] {
    const { code, invocation, fn } = this;
    const given = invocation.given?.(this);
    const declare = ({ type, index }: Argument): Scalar[] =>
      scalarTypesOf(type).map((each) => declareScalar(code, each, invocation.allocations[index]));
    const all = given ?? fn.arguments.map(declare);
    for (const argument of fn.arguments) {
      let scalars = all[argument.index];
      const type = copiedTypeOf(argument);
      if (type !== undefined && !argument.attributes.has('readonly')) {
        const copy = this.addPrivate(type, 1, `argument ${argument.index + 1}`, argument.type);
        const bytes = integerConstant(type.types.i32, BigInt(fn.module.dataLayout.allocSizeOf(type)));
        code.site = code.program.siteOf(fn.entry.first!);
        copyBlock(code, copy, scalars[0], bytes, fn.module.dataLayout.abiAlignmentOf(type));
        scalars = [copy];
      }
      this.values.set(argument, scalars);
    }
    return given
      ? []
      : all
          .flat()
          .flatMap(atomsOf)
          .filter((atom) => !isLiteral(atom));
  }

  private terminate(terminator: Terminator): void {
    if (this.invocation.mayPause) this.pauses.atEndOf(this.block);
    const { code, segment } = this;
    switch (terminator.opcode) {
      case 'ret':
        return this.giveResults(terminator.value ? this.scalarsOf(terminator.value) : []);
      case 'unreachable':
        return code.stop('reaches code that is marked unreachable');
      case 'br':
      case 'switch': {
        const condition = terminator.condition && this.scalarOf(terminator.condition);
        if (condition && condition.taint !== '0')
          code.run(`if (${condition.taint} !== 0) machine.branchOn(${code.site}, ${condition.taint})`);
        const [first, second] = terminator.successors();
        const ways: [string | undefined, BasicBlock][] =
          terminator.opcode === 'switch'
            ? this.waysOf(terminator, condition!)
            : condition
              ? [
                  [`${condition.parts[0]} !== 0`, first],
                  [undefined, second],
                ]
              : [[undefined, first]];
        segment.exit = { kind: 'jump', edges: ways.map(([test, target]) => this.edgeTo(target, test)) };
        return;
      }
      default:
        throw new LaunchError(`'${terminator.opcode}' cannot be launched`);
    }
  }

  private waysOf(instruction: InstructionOf<'switch'>, condition: Scalar): [string | undefined, BasicBlock][] {
    const tests = new Map<BasicBlock, string[]>();
    for (const { value, destination } of instruction.cases()) {
      const constant = this.scalarOf(value);
      const test =
        formOf(value.type) === 'word'
          ? `${condition.parts[0]} === ${constant.parts[0]}`
          : `${integerComparison(this.code, 'eq', condition, constant).parts[0]} !== 0`;
      tests.set(destination, [...(tests.get(destination) ?? []), test]);
    }
    const ways = [...tests].map(([target, all]): [string, BasicBlock] => [all.join(' || '), target]);
    return [...ways, [undefined, instruction.defaultDestination]];
  }

  private edgeTo(target: BasicBlock, condition: string | undefined): Edge {
    const { code, block } = this;
    const edge: Edge = { condition, statements: [], to: this.segments.get(target)![0] };
    code.statements = edge.statements;
    const phis = target.phis();
    // One phi may read another, so all are read before any is assigned.
    const incoming = phis.map((phi) =>
      this.scalarsOf(phi.incomingValueFor(block)!).map((each) => copyScalar(code, each)),
    );
    phis.forEach((phi, i) => this.scalarsOf(phi).forEach((scalar, j) => assignScalar(code, scalar, incoming[i][j])));
    for (const phi of phis) this.deferredReads.atEdge(phi, block);
    for (const cycle of this.facts.cyclesAround(target)) {
      const iteration = this.iterations.get(cycle)!;
      if (!cycle.contains(block)) code.assign(iteration, '0');
      if (!cycle.contains(block) || cycle.header !== target) continue;
      code.assign(iteration, `(${iteration} + 1) | 0`);
      code.run(`if (--state[${STEPS_LEFT}] < 0) machine.runOutOfSteps(${code.site})`);
    }
    return edge;
  }

  private giveResults(scalars: readonly Scalar[]): void {
    const { counts } = this.code.program;
    let index = 0;
    for (const scalar of scalars) {
      const kinds = [...PART_KINDS[formOf(scalar.type)], 'i' as const];
      atomsOf(scalar).forEach((atom, i) => this.code.run(`${RESULT_ARRAYS[kinds[i]]}[${index++}] = ${atom}`));
    }
    counts.results = Math.max(counts.results, index);
  }
}

/** The type that an argument points to, if the function gets a copy of it. */
export function copiedTypeOf({ attributes, type }: Argument, names: readonly string[] = ['byval']): Type | undefined {
  const attribute = names.map((name) => attributes.get(name)).find(Boolean);
  return attribute?.form === 'type' ? attribute.type : attribute && type.kind === 'pointer' ? type.pointee : undefined;
}
