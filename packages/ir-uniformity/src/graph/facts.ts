/**
 * The analysis is reachability in one graph. A fact is "this may differ between work-items", and a link says that
 * one fact implies another. Each function's part is built once, whichever kernels call it and with what arguments.
 */
import type { Place } from '@gpuir/ir-core';

/** How one step of an explanation follows from the step before. */
export type CauseKind =
  /** The first step: an id, an atomic operation, or something unknown. */
  | 'source'
  /** Through data: an operand, the address of a load, or a `freeze`. */
  | ('operand' | 'load' | 'freeze')
  /** Through a stack slot: a varying value is stored, or only some work-items store. */
  | ('store' | 'conditional-store')
  /** Through control flow: a branch, a block that depends on it, a phi after it, or a use after its loop. */
  | ('branch' | 'control' | 'join' | 'loop-exit' | 'irreducible')
  /** Through a call: into an argument, out of the result, by a call that only some make or only some return from. */
  | ('argument' | 'result' | 'call' | 'no-return')
  /** The function was too tangled to analyse in linear time, so any varying branch in it counts. */
  | 'limit';

export class Fact {
  outgoing: Link | undefined = undefined;
  /** Only the links from within its function. */
  incoming: Link | undefined = undefined;
  /** Why it holds in every kernel that reaches its function, if it does. */
  source: Link | undefined = undefined;

  /** `place` is what the fact is about, if it is about one value or block. */
  constructor(readonly place?: Place) {}
}

export class Link {
  nextOutgoing: Link | undefined = undefined;
  nextIncoming: Link | undefined = undefined;

  /** A link without a `kind` is left out of explanations. Only a first cause has a `reason`, and it has no `from`. */
  constructor(
    readonly from: Fact | undefined,
    readonly to: Fact,
    readonly kind?: CauseKind,
    readonly at?: Place,
    readonly reason?: string,
  ) {}
}

/** Links a caller's fact to a callee's. Summaries do not see such a link, so one call site cannot spoil another. */
export function linkIntoCallee(from: Fact, to: Fact, kind?: CauseKind, at?: Place): Link {
  const added = new Link(from, to, kind, at);
  added.nextOutgoing = from.outgoing;
  return (from.outgoing = added);
}

export function link(from: Fact, to: Fact, kind?: CauseKind, at?: Place): void {
  const added = linkIntoCallee(from, to, kind, at);
  added.nextIncoming = to.incoming;
  to.incoming = added;
}

/**
 * Every fact that follows from the sources, with the last link worth showing on a shortest way to it. A link that
 * `isRefuted` accepts is not followed.
 */
export function propagate(sources: Iterable<Link>, isRefuted?: (link: Link) => boolean): Map<Fact, Link> {
  const causes = new Map<Fact, Link>();
  for (const source of sources) if (!causes.has(source.to) && !isRefuted?.(source)) causes.set(source.to, source);
  // A map visits what is added while it is being iterated, which makes it the queue as well.
  for (const [fact, cause] of causes) {
    for (let each = fact.outgoing; each !== undefined; each = each.nextOutgoing) {
      if (!causes.has(each.to) && !isRefuted?.(each)) causes.set(each.to, each.kind === undefined ? cause : each);
    }
  }
  return causes;
}

/** What makes one output of a function vary: a source, which settles it, or else any of these arguments. */
export interface Summary {
  readonly source: Fact | undefined;
  readonly argumentIndices: readonly number[];
}

export function summarize(output: Fact, parameters: readonly Fact[]): Summary {
  const seen = new Set([output]);
  for (const fact of seen) {
    if (fact.source) return { source: fact, argumentIndices: [] };
    for (let each = fact.incoming; each !== undefined; each = each.nextIncoming) seen.add(each.from!);
  }
  return { source: undefined, argumentIndices: parameters.flatMap((fact, index) => (seen.has(fact) ? [index] : [])) };
}
