/**
 * Settles what each pointer points at. A pointer may be used as several types, so there may be no solution to
 * find: suggestions are taken from the strongest down, and the first that reaches a variable wins. Whatever then
 * disagrees gets a cast, so a poor guess costs a cast and never the meaning.
 */
import type { Shape, Shapes, Variable } from './shapes.js';

/** The kinds of evidence, from the strongest down. */
export const EVIDENCE = {
  /** The language leaves no choice: an alloca, a global, a member's address, `byval`. */
  fixed: 0,
  /** A mangled name, or a kernel's metadata. */
  declared: 1,
  /** One pointer under two names: a slot and what is loaded from it, the two sides of an `addrspacecast`. */
  same: 2,
  /** The base of a `getelementptr` into a struct, or of an access whose `!tbaa` names one. */
  struct: 3,
  /** The base of any other `getelementptr`. */
  element: 4,
  /** The address of a load, a store or an atomic, or a callee. */
  access: 5,
  /** Through a phi, a select, a comparison, a store or a `ret`. */
  flow: 6,
  /** From a callee's signature to its calls. */
  callee: 7,
  /** From the base of a byte offset to its result, and back. */
  offset: 8,
  /** From all the calls to the callee's signature. */
  callers: 9,
  /** Between the two sides of a copy of memory. */
  copy: 10,
} as const;

/** How strong a piece of evidence is. */
export type Evidence = (typeof EVIDENCE)[keyof typeof EVIDENCE];

interface Queue {
  readonly tasks: (() => void)[];
  next: number;
}

function representativeOf(variable: Variable): Variable {
  let root = variable;
  while (root.partner !== undefined) {
    root.partner = root.partner.partner ?? root.partner;
    root = root.partner;
  }
  return root;
}

/** Collects evidence, and then gives variables their pointees. */
export class Solver {
  private readonly queues: Queue[] = Object.keys(EVIDENCE).map(() => ({ tasks: [], next: 0 }));
  private strongest = 0;

  constructor(private readonly shapes: Shapes) {}

  /** Says that `variable` is the address of an object of this shape. */
  fix(variable: Variable, pointee: Shape): void {
    variable.isAddress = true;
    this.offer(variable, pointee);
  }

  /** Says that `variable` may point at `pointee`. */
  suggest(variable: Variable, pointee: Shape, evidence: Evidence): void {
    if (variable.pointee !== undefined) this.offer(variable, pointee);
    else this.schedule(evidence, () => this.offer(variable, pointee));
  }

  /** Runs `task` once `variable` has a pointee and all stronger evidence has been weighed. */
  whenKnown(variable: Variable, evidence: Evidence, task: (pointee: Shape) => void): void {
    const watcher = (pointee: Shape): void => this.schedule(evidence, () => task(pointee));
    if (variable.pointee !== undefined) watcher(variable.pointee);
    else (variable.watchers ??= []).push(watcher);
  }

  /** Says that `to` may point at whatever `from` does. */
  flow(from: Variable, to: Variable, evidence: Evidence): void {
    if (from === to) return;
    this.whenKnown(from, evidence, (pointee) => {
      if (pointee === this.shapes.void) return;
      this.offer(to, evidence === EVIDENCE.same ? pointee : this.decayed(from)!);
    });
  }

  /** Says that the pointers of two shapes of one type may point at the same things. */
  link(a: Shape, b: Shape, evidence: Evidence): void {
    for (let i = 0; i < a.pointers.length; i++) {
      this.flow(a.pointers[i], b.pointers[i], evidence);
      this.flow(b.pointers[i], a.pointers[i], evidence);
    }
  }

  /** Says that `variable` may point at what all the `voters` that have an opinion do, and else at `void`. */
  vote(variable: Variable, voters: readonly Variable[]): void {
    let isCounted = false;
    const count = (): void => {
      if (isCounted) return;
      isCounted = true;
      const opinions = voters.flatMap((voter) => this.decayed(voter) ?? []).filter((each) => each !== this.shapes.void);
      const smallest = opinions.reduce((least, each) => (this.shapes.leadingPart(least, each.type) ? each : least));
      const isAgreed = opinions.every((each) => this.shapes.leadingPart(each, smallest.type) !== undefined);
      this.offer(variable, isAgreed ? smallest : this.shapes.void);
    };
    for (const voter of voters) {
      this.whenKnown(voter, EVIDENCE.callers, (pointee) => {
        if (pointee === this.shapes.void) return;
        if (variable.pointee === undefined) count();
        else this.offer(variable, pointee);
      });
    }
  }

  /** Gives `variable` this pointee if it has none, and else joins the pointers that the two pointees share. */
  offer(variable: Variable, pointee: Shape): void {
    const known = variable.pointee;
    if (known === undefined) {
      variable.pointee = pointee;
      variable.watchers?.forEach((watcher) => watcher(pointee));
      variable.watchers = undefined;
    } else if (known !== pointee) {
      const [inKnown, inOffered] = [this.leading(known, pointee), this.leading(pointee, known)];
      if (inKnown !== undefined) this.join(inKnown, pointee);
      else if (inOffered !== undefined) this.join(known, inOffered);
    }
  }

  /** Weighs all the evidence. */
  solve(): void {
    while (this.strongest < this.queues.length) {
      const queue = this.queues[this.strongest];
      if (queue.next < queue.tasks.length) queue.tasks[queue.next++]();
      else this.strongest++;
    }
  }

  private leading(outer: Shape, inner: Shape): Shape | undefined {
    return inner.pointers.length === 0 ? undefined : this.shapes.leadingPart(outer, inner.type);
  }

  /** Each pair is linked once, which ends the walk around a type that points at itself. */
  private join(a: Shape, b: Shape): void {
    for (let i = 0; i < a.pointers.length; i++) {
      const [first, second] = [a.pointers[i], b.pointers[i]];
      const [firstRoot, secondRoot] = [representativeOf(first), representativeOf(second)];
      if (firstRoot === secondRoot) continue;
      secondRoot.partner = firstRoot;
      this.flow(first, second, EVIDENCE.same);
      this.flow(second, first, EVIDENCE.same);
    }
  }

  /** As in C, the address of an array is handed on as that of its first element. */
  private decayed({ pointee, isAddress }: Variable): Shape | undefined {
    return isAddress && pointee?.type.kind === 'array' ? this.shapes.memberOf(pointee, 0) : pointee;
  }

  private schedule(evidence: Evidence, task: () => void): void {
    this.queues[evidence].tasks.push(task);
    if (evidence < this.strongest) this.strongest = evidence;
  }
}
