/**
 * Steers inputs toward the changed blocks that none has reached, and toward the very edge of changed comparisons.
 *
 * It takes a run that got to a branch, finds a comparison that sent it the other way, and moves one input at a time
 * while it watches the gap between that comparison's operands. Where the gap follows an input, the secant method
 * closes it. Every run that it makes is also a test.
 */
import { floatFromNumber, floatToNumber, type Type } from '@gpuir/ir-core';
import type { Block, Step } from '../machine/code.js';
import type { ThreadObserver } from '../machine/thread.js';
import { type Datum, Pointer } from '../values/datum.js';
import type { Coverage } from './coverage.js';
import type { DrawnNumber, Scenario } from './scenario.js';

/** Runs both forms on a scenario, and shows the steps of one to `watch`. Returns false when it is time to stop. */
export type Attempt = (scenario: Scenario, watch: NonNullable<ThreadObserver['step']>) => boolean;

/** The value in a register or of a constant, as a block ends. */
type Visit = (place: number) => Datum | undefined;

/** Two values to bring together, until `isMet`. */
interface Goal {
  readonly left: number;
  readonly right: number | bigint;
  readonly type: Type;
  isMet(visit: Visit): boolean;
}

/** What a scenario did at a block. */
interface Sighting {
  readonly scenario: Scenario;
  readonly visits: readonly Visit[];
  /** The inputs that had been read by then. */
  readonly inputs: readonly [string, DrawnNumber][];
}

/** How near a sighting came to a goal. */
interface Nearness {
  readonly isMet: boolean;
  readonly operands: readonly bigint[];
  readonly gap: number;
}

const MOST_VISITS = 4;
const MOST_INPUTS = 8;
const MOST_REFINEMENTS = 6;
/** How many comparisons of one condition are solved in turn. */
const MOST_TERMS = 4;

class OutOfRuns extends Error {}

export class Steering {
  private readonly producers = new Map<number, Step>();
  private readonly types = new Map<number, Type>();

  constructor(
    private readonly coverage: Coverage,
    private readonly attempt: Attempt,
  ) {
    const { blocks, parameters, constants } = coverage.code;
    parameters.forEach(({ source }, index) => this.types.set(index, source.type));
    constants.forEach(({ type }, index) => this.types.set(~index, type));
    for (const { phis, steps } of blocks) {
      for (const { result, instruction } of [...phis, ...steps])
        if (result >= 0) this.types.set(result, instruction.type);
      for (const step of steps) if (step.result >= 0) this.producers.set(step.result, step);
    }
  }

  /** Goes on until there is nothing left to try, or `attempt` says to stop. */
  run(): void {
    try {
      this.reachBlocks();
      for (const [block, step] of this.coverage.changedComparisons()) this.reachEdgeOf(block, step);
    } catch (error) {
      if (!(error instanceof OutOfRuns)) throw error;
    }
  }

  private reachBlocks(): void {
    const { coverage } = this;
    const tried = new Set<Block>();
    for (let edges = coverage.frontier(); edges.some(([, to]) => !tried.has(to)); edges = coverage.frontier()) {
      const fresh = edges.filter(([, to]) => !tried.has(to));
      for (const [from, to] of fresh) {
        tried.add(to);
        for (const start of new Set([...coverage.witnesses.get(from)!].reverse())) {
          if (!coverage.witnesses.has(to)) this.takeEdge(from, to, start);
        }
      }
    }
  }

  private takeEdge(from: Block, to: Block, start: Scenario): void {
    const { instruction, operands, cases } = from.steps.at(-1)!;
    if (instruction.opcode !== 'br' && cases === undefined) return;
    const [condition] = operands;
    let sighting: Sighting | undefined = this.sight(from, start);
    for (let term = 0; term < MOST_TERMS && sighting?.visits[0] && !this.coverage.witnesses.has(to); term++) {
      const goal: Goal | undefined = cases
        ? this.goalOfCase(condition, cases, to)
        : this.goalOfCondition(condition, BigInt(to === from.successors[0]), sighting.visits[0], term);
      sighting = goal && this.solve(from, goal, sighting);
    }
  }

  /** Makes the operands equal, which also tries the inputs on either side of that. */
  private reachEdgeOf(block: Block, { operands: [left, right] }: Step): void {
    const goal: Goal = { left, right, type: this.types.get(left)!, isMet: (visit) => visit(left) === visit(right) };
    if (goal.type.kind === 'vector') return;
    this.solve(block, goal, this.sight(block, this.coverage.witnesses.get(block)![0]), true);
  }

  private goalOfCase(left: number, cases: ReadonlyMap<bigint, Block>, to: Block): Goal | undefined {
    const type = this.types.get(left)!;
    let right = [...cases].find(([, block]) => block === to)?.[0];
    if (right === undefined) for (right = 0n; cases.has(right);) right++;
    const wanted = right;
    return { left, right, type, isMet: (visit) => visit(left) === wanted };
  }

  /** One thing that keeps a boolean from being `wanted`. `turn` chooses where any of several would do. */
  private goalOfCondition(place: number, wanted: bigint, visit: Visit, turn: number, depth = 0): Goal | undefined {
    if (place < 0 || visit(place) === wanted || depth > 16) return undefined;
    const { instruction, operands = [] } = this.producers.get(place) ?? {};
    const isMet = (each: Visit): boolean => each(place) === wanted;
    const within = (operand: number, value: bigint): Goal | undefined =>
      this.goalOfCondition(operand, value, visit, turn, depth + 1);
    switch (instruction?.opcode) {
      case 'icmp':
      case 'fcmp':
        return { left: operands[0], right: operands[1], type: this.types.get(operands[0])!, isMet };
      case 'and':
      case 'or':
        return within(operands[turn % 2], wanted) ?? within(operands[1 - (turn % 2)], wanted);
      case 'xor':
        return within(operands[0], BigInt(visit(operands[0]) === 0n));
      case 'freeze':
        return within(operands[0], wanted);
      case 'select': {
        const taken = visit(operands[0]) === 1n;
        return within(operands[taken ? 1 : 2], wanted) ?? within(operands[0], BigInt(!taken));
      }
      default:
        return { left: place, right: wanted, type: this.types.get(place)!, isMet };
    }
  }

  private solve(block: Block, goal: Goal, start: Sighting, triesNeighbours = false): Sighting | undefined {
    const origin = nearnessOf(goal, start);
    if (origin === undefined || (origin.isMet && !triesNeighbours)) return undefined;
    const rank = ([key, { bits }]: [string, DrawnNumber], index: number): number =>
      (origin.operands.includes(bits) ? 2e6 : 0) + (/^%[^+]*$/.test(key) ? 1e6 : 0) + index;
    const inputs = start.inputs.map((input, index) => ({ input, rank: rank(input, index) }));
    for (const { input } of inputs.sort((a, b) => b.rank - a.rank).slice(0, MOST_INPUTS)) {
      const found = this.solveBy(block, goal, start.scenario, origin, input, triesNeighbours);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  private solveBy(
    block: Block,
    goal: Goal,
    scenario: Scenario,
    origin: Nearness,
    [key, { type, bits }]: readonly [string, DrawnNumber],
    triesNeighbours: boolean,
  ): Sighting | undefined {
    // A float is moved by its value toward a float, and by its bits toward an integer.
    const format = type.kind === 'float' && goal.type.kind === 'float' ? type.format : undefined;
    const moved = (from: bigint, by: number): bigint =>
      format
        ? floatFromNumber(format, floatToNumber(format, from) + by)
        : from + BigInt(Number.isFinite(by) ? Math.round(by) : 0);
    const distance = (from: bigint, to: bigint): number =>
      format ? floatToNumber(format, to) - floatToNumber(format, from) : Number(to - from);
    const tried = new Set([bits]);
    let found: Sighting | undefined;
    const tryBits = (value: bigint): Nearness | undefined => {
      if (tried.has(value)) return undefined;
      tried.add(value);
      const sighting = this.sight(block, scenario.with(key, BigInt.asUintN(type.bits, value)));
      const nearness = nearnessOf(goal, sighting);
      if (nearness?.isMet) found ??= sighting;
      return nearness;
    };
    const [left, right] = origin.operands;
    const direct = bits === left ? right : bits === right ? left : moved(bits, -origin.gap || 1);
    const probes = [
      direct,
      ...(type.bits < 16 ? [] : [type.bits / 2, type.bits - 7].map((at) => bits ^ (1n << BigInt(at)))),
    ];
    for (const probe of probes) {
      let [before, last, now] = [{ bits, gap: origin.gap }, probe, tryBits(probe)];
      const isFollowed = now !== undefined && (now.gap !== origin.gap || now.gap === 0);
      for (
        let round = 0;
        now && now.gap !== before.gap && now.gap !== 0 && !found && round < MOST_REFINEMENTS;
        round++
      ) {
        const next = moved(last, (-now.gap * distance(before.bits, last)) / (now.gap - before.gap));
        [before, last, now] = [{ bits: last, gap: now.gap }, next, tryBits(next)];
      }
      if (isFollowed && (triesNeighbours || !found)) {
        const stride = BigInt(Math.ceil(Math.abs(Number(last - bits) / origin.gap) % 2 ** 60) || 1);
        for (const step of [1n, -1n, stride, -stride]) if (triesNeighbours || !found) tryBits(last + step);
        if (!found) tryBits(bits ^ left ^ right);
      }
      if (found) return found;
    }
    return undefined;
  }

  private sight(block: Block, start: Scenario): Sighting {
    const scenario = start.with();
    const terminator = block.steps.at(-1)!;
    const visits: Visit[] = [];
    let inputCount = 0;
    const goesOn = this.attempt(scenario, (step, thread) => {
      if (step !== terminator || visits.length === MOST_VISITS) return;
      const frame = { ...thread.frame, registers: thread.frame.registers.slice() };
      const isNumber = (place: number): boolean => place >= 0 || frame.code.constants[~place].kind !== 'expression';
      visits.push((place) => (isNumber(place) ? thread.read(frame, [place])[0] : undefined));
      inputCount = scenario.numbers.size;
    });
    if (!goesOn) throw new OutOfRuns();
    return { scenario, visits, inputs: [...scenario.numbers].slice(0, inputCount) };
  }
}

/** The visit that came nearest. Undefined if there was none with two numbers to compare. */
function nearnessOf({ left, right, type, isMet }: Goal, { visits }: Sighting): Nearness | undefined {
  let best: Nearness | undefined;
  for (const visit of visits) {
    const [a, b] = [visit(left), typeof right === 'bigint' ? right : visit(right)];
    const areRelated = a instanceof Pointer && b instanceof Pointer && a.allocation === b.allocation;
    const operands = areRelated ? [a.offset, b.offset] : [a, b];
    if (!operands.every((each) => typeof each === 'bigint')) continue;
    const gap =
      type.kind === 'float'
        ? floatToNumber(type.format, operands[0]) - floatToNumber(type.format, operands[1])
        : Number(BigInt.asIntN(type.kind === 'integer' ? type.bits : 64, operands[0] - operands[1]));
    if (isMet(visit)) return { isMet: true, operands, gap };
    if (best === undefined || Math.abs(gap) < Math.abs(best.gap)) best = { isMet: false, operands, gap };
  }
  return best;
}
