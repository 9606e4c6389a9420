/**
 * A closer look at a kernel, for when the first finds something varying. It analyses a flat copy, reasons there about the
 * ranges of ids, and takes uniform conditions case by case. What is uniform in all its copies is uniform in the original.
 */
import { scopeContains } from '@gpuir/ir-analysis';
import { type BasicBlock, ControlFlowGraph, type Instruction, isCallSite, scalarTypeOf } from '@gpuir/ir-core';
import type { Fact, Link } from '../graph/facts.js';
import type { ModuleContext } from '../linking/module-context.js';
import { ModuleLinker } from '../linking/module-linker.js';
import type { LaunchShape } from '../uniformity-info.js';
import { reachedFrom, type Subject, Verdicts } from '../verdicts.js';
import { Bounds } from './bounds.js';
import { FlatCopy } from './flat-copy.js';
import { Guards } from './guards.js';
import { IdBits } from './id-bits.js';
import { isThroughData, Premises } from './premises.js';
import { Queries } from './queries.js';
import { Spreads } from './spreads.js';

/** Each round withdraws at least one claim, and real code needs two or three. */
const MOST_ROUNDS = 12;

export class SecondLook {
  /** The verdicts on the original, without the links into what has been proved uniform. So they explain true causes. */
  readonly verdicts: Verdicts;
  private readonly copy: FlatCopy;
  private readonly inCopy: Verdicts;
  private guards: Guards | undefined = undefined;

  constructor(first: Verdicts, context: ModuleContext, shape: LaunchShape) {
    this.copy = new FlatCopy([...first.reached.keys()], context, shape);
    this.inCopy = verdictsOn(this.copy, shape);
    const refuted = new Set<Fact>();
    for (const facts of first.reached.values()) {
      for (const [subject, fact] of facts.facts) if (first.causes.has(fact) && this.proves(subject)) refuted.add(fact);
      for (const [call, list] of facts.argumentFacts) {
        list.forEach((fact, index) => this.provesArgument(call, index) && refuted.add(fact));
      }
    }
    const isAlone = shape.groupSize?.every((size) => size === 1) && scopeContains('workgroup', context.options.scope);
    this.verdicts = new Verdicts(first.reached, context, ({ to }) => isAlone || refuted.has(to));
  }

  /** The last step on the way to its varying. Undefined if it is uniform. */
  lastLinkOf(subject: Subject): Link | undefined {
    const last = this.verdicts.lastLinkOf(subject);
    if (last === undefined || subject.kind !== 'block') return last;
    this.guards ??= new Guards(this.inCopy.reached.get(this.copy.kernel)!, (value) => this.inCopy.isUniform(value));
    return this.holdsForCopies(subject, (marker) => this.guards!.isUniformBlock(marker.parent)) ? undefined : last;
  }

  private proves(subject: Subject): boolean {
    if (subject.kind === 'block') return this.holdsForCopies(subject, (marker) => this.inCopy.isUniform(marker.parent));
    // The fact of a pointer also stands for all of the slot that it points into, and that of a write for what it writes.
    if (subject.kind === 'argument' || scalarTypeOf(subject.type).kind === 'pointer') return false;
    const isBranch = subject.opcode === 'br' || subject.opcode === 'switch';
    return (
      (isBranch || subject.type.kind !== 'void') && this.holdsForCopies(subject, (copy) => this.inCopy.isUniform(copy))
    );
  }

  private provesArgument(call: Instruction, index: number): boolean {
    return this.holdsForCopies(call, (copy) => {
      const fact = isCallSite(copy) ? this.inCopy.factsAround(copy)?.argumentFacts.get(copy)?.[index] : undefined;
      return fact !== undefined && !this.inCopy.causes.has(fact);
    });
  }

  private holdsForCopies(subject: Instruction | BasicBlock, test: (copy: Instruction) => boolean): boolean {
    const { copy } = this;
    return copy.copiesOf(subject)?.every((each) => (each.isErased ? copy.settled.has(each) : test(each))) ?? false;
  }
}

/**
 * A loop's exit may be uniform because its counter is spread evenly, and the counter be so because the exit is uniform.
 * So start with all that could be claimed if no branch varied, and withdraw the claims that the others do not support, until all that are left do.
 */
function verdictsOn({ kernel, context }: FlatCopy, shape: LaunchShape): Verdicts {
  const root = new ModuleLinker(context).factsOf(kernel);
  const reached = reachedFrom(root);
  const instructions = new ControlFlowGraph(kernel).reversePostOrder().flatMap((block) => block.instructions());
  const queries = new Queries(context, shape);
  const bounds = new Bounds(instructions, queries);
  const assuming = (claims: readonly Instruction[]): Verdicts => {
    const facts = new Set(claims.map((claim) => root.of(claim)));
    return new Verdicts(reached, context, (link) => facts.has(link.to) && isThroughData(link));
  };
  const supported = (claims: readonly Instruction[], verdicts: Verdicts): Instruction[] => {
    const premises = new Premises(verdicts);
    const [spreads, bits] = [
      new Spreads(instructions, bounds, queries, premises),
      new IdBits(instructions, queries, premises),
    ];
    return claims.filter((claim) => spreads.provesUniform(claim) || bits.provesUniform(claim));
  };

  // To begin with, no branch parts the work-items.
  const evenly = new Verdicts(reached, context, ({ kind }) => kind === 'branch');
  let claims = supported(instructions, evenly);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const verdicts = assuming(claims);
    const kept = claims.length === 0 ? claims : supported(claims, verdicts);
    if (kept.length === claims.length) return verdicts;
    claims = kept;
  }
  return assuming([]);
}
