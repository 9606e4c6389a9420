/**
 * Writes a function's segments as JavaScript. Loops become loops and forward jumps leave labelled blocks, so the engine
 * optimises the code as it would a person's. A function that waits is a state machine: it saves its live variables,
 * returns the place, and is called again to go on. Unlike a generator, that allocates nothing.
 *
 *     function f0(item) {
 *       let step = savedWords[at];
 *       dispatch: for (;;) switch (step) {
 *         case 0: ...; savedWords[at + 1] = i5; savedWords[at] = 1; return 1;
 *         case 1: i5 = savedWords[at + 1]; ...
 */
import type { Cycle, CycleForest } from '@gpuir/ir-analysis';
import { EPOCH } from '../running/machine.js';
import type { Exit, Segment, Statement } from './code.js';
import type { Program } from './program.js';
import { liveVariablesOf, pruneStatements } from './pruning.js';

/** A segment, or a loop that has one entry and no wait. */
interface Node {
  readonly first: Segment;
  readonly body?: readonly Node[];
  /** Where it may jump to, outside itself. */
  readonly targets: ReadonlySet<Segment>;
}

const SAVED = { i: 'savedWords', d: 'savedNumbers', o: 'savedObjects' } as const;

export const waits = ({ exit }: Segment): boolean => exit.kind === 'wait' || exit.kind === 'call';

/** The segments are in an order that keeps each cycle together, with its header first. */
export function functionText(
  program: Program,
  name: string,
  parameters: readonly string[],
  segments: readonly Segment[],
  cycles: CycleForest,
): string {
  return new FunctionWriter(program, segments, cycles).write(name, parameters);
}

class FunctionWriter {
  private readonly lines: string[] = [];
  private readonly numbers: Map<Segment, number>;
  private readonly assignments: Map<string, Statement[]>;
  /** The cycles that cannot be JavaScript loops. */
  private readonly dispatched = new Set<Cycle>();
  /** The segments that are cases of the switch, with their steps. */
  private readonly steps = new Map<Segment, number>();
  private readonly live: Map<Segment, Set<string>> | undefined;
  private readonly savedAt = new Map<string, string>();
  private readonly savedEarly = new Set<string>();
  private readonly savedStep: string | undefined;
  private readonly openLabels = new Set<Segment>();
  private readonly openLoops = new Set<Segment>();

  constructor(
    private readonly program: Program,
    private readonly segments: readonly Segment[],
    private readonly cycles: CycleForest,
  ) {
    this.numbers = new Map(segments.map((segment, i) => [segment, i]));
    this.assignments = pruneStatements(segments);
    for (const segment of segments) {
      const innermost = cycles.cycleOf(segment.block);
      let isDispatched = waits(segment);
      for (let cycle = innermost; cycle; cycle = cycle.parent)
        if ((isDispatched ||= !cycle.isReducible)) this.dispatched.add(cycle);
    }
    if (!segments.some(waits)) return;
    // A variable that no inner loop assigns is saved where it is assigned, and fetched only where it is needed.
    const isInLoop = ({ block }: Segment): boolean =>
      !this.dispatched.has(cycles.cycleOf(block)!) && cycles.cycleOf(block) !== undefined;
    for (const [variable, all] of this.assignments) if (all.length > 0) this.savedEarly.add(variable);
    for (const { statements, exit } of segments.filter(isInLoop)) {
      const edges = exit.kind === 'jump' ? exit.edges.filter((edge) => isInLoop(edge.to)) : [];
      for (const { target } of [...statements, ...edges.flatMap((edge) => edge.statements)])
        this.savedEarly.delete(target!);
    }
    this.live = liveVariablesOf(segments, (variable) => !this.savedEarly.has(variable));
    this.savedStep = this.newSlot('i');
    for (const { exit } of segments) {
      for (const variable of 'next' in exit ? this.live.get(exit.next)! : [])
        if (!this.savedAt.has(variable)) this.savedAt.set(variable, this.newSlot(variable[0] as keyof typeof SAVED));
    }
  }

  write(name: string, parameters: readonly string[]): string {
    const { lines } = this;
    const nodes = this.nodesOf(0, this.segments.length, undefined);
    const runs = this.runsOf(nodes);
    const locals = [...this.assignments.keys()].filter((variable) => !parameters.includes(variable));
    lines.push(`const ${name} = (${['item', ...parameters].join(', ')}) => {`);
    for (const array of this.savedStep ? Object.values(SAVED) : [])
      lines.push(`const ${array}At = item * ${array}Each;`);
    // An epoch ends only while the work-item waits.
    lines.push(`const epoch = state[${EPOCH}];`);
    lines.push(`let ${[`step = ${this.savedStep ?? 0}`, ...locals.map((variable) => `${variable} = 0`)].join(', ')};`);
    if (runs.length > 1) lines.push('dispatch: for (;;) switch (step) {');
    for (const run of runs) {
      if (runs.length > 1) lines.push(`case ${this.steps.get(run[0].first)}:`);
      const before = this.segments[this.numbers.get(run[0].first)! - 1]?.exit;
      if (before && 'next' in before) this.writeResumption(before);
      this.writeSequence(run, undefined);
    }
    lines.push(runs.length > 1 ? '}};' : '};');
    return lines.join('\n');
  }

  private newSlot(kind: keyof typeof SAVED): string {
    return `${SAVED[kind]}[${SAVED[kind]}At + ${this.program.counts[SAVED[kind]]++}]`;
  }

  private nodesOf(start: number, end: number, around: Cycle | undefined): Node[] {
    const { segments } = this;
    const nodes: Node[] = [];
    for (let at = start; at < end;) {
      const first = segments[at];
      let loop: Cycle | undefined;
      for (let cycle = this.cycles.cycleOf(first.block); cycle !== around; cycle = cycle!.parent)
        if (!this.dispatched.has(cycle!)) loop = cycle;
      let next = at + 1;
      while (loop && next < end && loop.contains(segments[next].block)) next++;
      const body = loop && this.nodesOf(at, next, loop);
      const targets = body
        ? body.flatMap((node) => [...node.targets]).filter((target) => !loop!.contains(target.block))
        : first.exit.kind === 'jump'
          ? first.exit.edges.map((edge) => edge.to)
          : [];
      nodes.push({ first, body, targets: new Set(targets) });
      at = next;
    }
    return nodes;
  }

  /** Cuts the nodes into runs that are entered only at their start. */
  private runsOf(nodes: readonly Node[]): Node[][] {
    const starts = new Set(this.segments.flatMap(({ exit }) => ('next' in exit ? [exit.next] : []))).add(
      nodes[0].first,
    );
    for (let known = 0; known !== starts.size;) {
      known = starts.size;
      let reached = new Set<Segment>();
      for (const { first, targets } of nodes) {
        if (starts.has(first)) {
          for (const target of reached) starts.add(target);
          reached = new Set();
        }
        reached.delete(first);
        for (const target of targets) {
          if (this.numbers.get(target)! <= this.numbers.get(first)!) starts.add(target);
          else reached.add(target);
        }
      }
    }
    const runs: Node[][] = [];
    for (const node of nodes) {
      if (starts.has(node.first)) this.steps.set(node.first, runs.push([]) - 1);
      runs.at(-1)!.push(node);
    }
    return runs;
  }

  /** A jump to a later node leaves a block that ends just before it, and that opens as late as nesting allows. */
  private writeSequence(nodes: readonly Node[], following: Segment | undefined): void {
    const firstSources = new Map<Segment, number>();
    const opening = nodes.map((): Segment[] => []);
    const outermost: { start: number; end: number }[] = [];
    nodes.forEach(({ first, targets }, end) => {
      let start = firstSources.get(first);
      if (start !== undefined) {
        while (outermost.length > 0 && outermost.at(-1)!.end > start) start = Math.min(start, outermost.pop()!.start);
        outermost.push({ start, end });
        opening[start].unshift(first);
      }
      for (const target of targets) if (!firstSources.has(target)) firstSources.set(target, end);
    });
    nodes.forEach(({ first, body }, i) => {
      if (this.openLabels.delete(first)) this.lines.push('}');
      for (const target of opening[i]) {
        this.openLabels.add(target);
        this.lines.push(`to${this.numbers.get(target)}: {`);
      }
      if (body === undefined) return this.writeSegment(first, nodes[i + 1]?.first ?? following);
      this.openLoops.add(first);
      this.lines.push(`loop${this.numbers.get(first)}: for (;;) {`);
      this.writeSequence(body, first);
      this.lines.push('}');
      this.openLoops.delete(first);
    });
  }

  private writeStatements(statements: readonly Statement[]): void {
    for (const { target, text } of statements) {
      this.lines.push(target === undefined ? `${text};` : `${target} = ${text};`);
      if (target !== undefined && this.savedEarly.has(target) && this.savedAt.has(target))
        this.lines.push(`${this.savedAt.get(target)} = ${target};`);
    }
  }

  private writeSegment({ statements, exit }: Segment, following: Segment | undefined): void {
    const { lines } = this;
    this.writeStatements(statements);
    if (exit.kind === 'return') {
      lines.push(this.savedStep ? `${this.savedStep} = 0; return 0;` : 'return 0;');
    } else if (exit.kind === 'jump') {
      for (const { condition, statements: copies, to } of exit.edges) {
        if (condition !== undefined) lines.push(`if (${condition}) {`);
        this.writeStatements(copies);
        if (condition !== undefined || to !== following) lines.push(this.jumpTo(to));
        if (condition !== undefined) lines.push('}');
      }
    } else {
      for (const variable of this.live!.get(exit.next)!)
        if (!this.savedEarly.has(variable)) lines.push(`${this.savedAt.get(variable)} = ${variable};`);
      const step = this.steps.get(exit.next);
      lines.push(`${this.savedStep} = ${step};`);
      if (exit.kind === 'wait')
        return void lines.push(`${exit.condition ? `if (${exit.condition}) ` : ''}return ${exit.place};`);
      // The call falls into the next case, where a negative step says that it has returned.
      lines.push(
        `step = ${exit.callee}(${['item', ...exit.operands].join(', ')});`,
        'if (step !== 0) return step;',
        'step = -1;',
      );
    }
  }

  private writeResumption(exit: Extract<Exit, { next: Segment }>): void {
    if (exit.kind === 'call') {
      const call = `${exit.callee}(${['item', ...exit.operands.map(() => 0)].join(', ')})`;
      this.lines.push(`if (step !== -1 && (step = ${call}) !== 0) return step;`);
    }
    for (const variable of this.live!.get(exit.next)!) this.lines.push(`${variable} = ${this.savedAt.get(variable)};`);
  }

  private jumpTo(target: Segment): string {
    const number = this.numbers.get(target);
    if (this.openLoops.has(target)) return `continue loop${number};`;
    return this.openLabels.has(target) ? `break to${number};` : `step = ${this.steps.get(target)}; continue dispatch;`;
  }
}
