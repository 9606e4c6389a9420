/**
 * Says which metadata nodes of two modules are the same, whatever their numbers.
 *
 * Most nodes are values: two are the same if their fields are. An anchor, which is a distinct node or one on a cycle,
 * has an identity instead, and is paired with the one that is reached in the same way on the other side. So a change
 * in a compile unit shows once, and not at every location that leads to it.
 */
import { align, both, type Pair } from './alignment.js';
import { Interner, type Line, type Phrase, placesOf, type Resolver, spell } from './listing.js';

/** Cycles pass through these even in releases that do not make them distinct. */
const ANCHOR = /^(?:distinct |!DICompositeType|!DISubprogram)/;

export class NodeMatcher {
  private readonly interner = new Interner();
  private readonly graphs: Pair<NodeGraph>;
  private readonly partners = new Map<string, string>();
  private identities: Pair<Map<string, string>>;

  /** `others` resolve whatever is not a node. */
  constructor(
    nodes: Pair<ReadonlyMap<string, Line>>,
    private readonly others: Pair<Resolver>,
  ) {
    this.graphs = both(nodes, (each) => new NodeGraph(each));
    this.identities = this.identify((name, side) => this.graphs[side].kindOf(name));
  }

  /** Until `pairFrom` has run, all anchors of one kind look alike. */
  resolver(side: 0 | 1): Resolver {
    return (name, phrase, i) => this.identities[side].get(name) ?? this.others[side](name, phrase, i);
  }

  /** Pairs the anchors that these phrases lead to. The earlier a phrase, the more it is trusted. */
  pairFrom(roots: readonly Pair<Phrase>[]): void {
    const { graphs, partners } = this;
    const seen = [new Set<string>(), new Set<string>()];
    const pending = [...roots];
    for (const phrases of pending) {
      for (const names of this.alignedNodes(phrases)) {
        const isAnchor = both(names, (name, side) => graphs[side].anchors.has(name));
        const isSeen = both(names, (name, side) => seen[side].has(name));
        if (isAnchor[0] !== isAnchor[1] || (isAnchor[0] ? isSeen.includes(true) : !isSeen.includes(false))) continue;
        if (isAnchor[0]) partners.set(...names);
        names.forEach((name, side) => seen[side].add(name));
        pending.push(both(names, (name, side) => graphs[side].nodes.get(name)!.phrase));
      }
    }
    this.identities = this.identify((name, side) => (side === 1 ? name : (partners.get(name) ?? `old ${name}`)));
  }

  /** Of the nodes that the phrases lead to, those that the other side lacks. `stopsAtUnits` is for one function. */
  changedNodes(roots: Pair<readonly Phrase[]>, stopsAtUnits: boolean): Pair<Line[]> {
    const contents = both(this.graphs, (graph, side) => {
      const resolve = this.resolver(side);
      const keyOf = (line: Line): string => `${this.identities[side].get(line.defines)}${spell(line.phrase, resolve)}`;
      return new Map(graph.reachedFrom(roots[side], stopsAtUnits).map((line) => [keyOf(line), line]));
    });
    return both(contents, (lines, side) =>
      [...lines]
        .flatMap(([key, line]) => (contents[1 - side].has(key) ? [] : line))
        .sort((a, b) => a.number - b.number),
    );
  }

  private alignedNodes(phrases: Pair<Phrase>): Pair<string>[] {
    const { graphs } = this;
    const places = both(phrases, (phrase, side) =>
      placesOf(phrase, '!').filter((i) => graphs[side].nodes.has(phrase[i])),
    );
    if (places[0].length === 0 || places[1].length === 0) return [];
    const names = both(places, (all, side) => all.map((i) => phrases[side][i]));
    const kinds = both(places, (all, side) =>
      all.map((i) => fieldBefore(phrases[side][i - 1]) + graphs[side].kindOf(phrases[side][i])),
    );
    const outlines = both(names, (all, side) =>
      all.map((name, i) => kinds[side][i] + this.identities[side].get(name) + graphs[side].outlineOf(name)),
    );
    return align(...names, [outlines, kinds]);
  }

  private identify(identityOfAnchor: (name: string, side: 0 | 1) => string): Pair<Map<string, string>> {
    return both(this.graphs, ({ anchors, values, nodes }, side) => {
      const identities = new Map([...anchors].map((name) => [name, identityOfAnchor(name, side)]));
      const resolve: Resolver = (name, phrase, i) => identities.get(name) ?? this.others[side](name, phrase, i);
      for (const name of values) identities.set(name, `!=${this.interner.of(spell(nodes.get(name)!.phrase, resolve))}`);
      return identities;
    });
  }
}

/** The name of the field, or the kind of the attachment, that ends the text. */
function fieldBefore(text: string): string {
  return text.slice(text.lastIndexOf(' ', text.length - 2) + 1).replace(/^.*[({,] ?/, '');
}

class NodeGraph {
  readonly anchors = new Set<string>();
  /** The other nodes, each after those that it names. */
  readonly values: string[] = [];
  private readonly outlines = new Map<string, string>();

  constructor(readonly nodes: ReadonlyMap<string, Line>) {
    for (const [name, { phrase }] of nodes) if (ANCHOR.test(phrase[0])) this.anchors.add(name);
    const waiting = new Map<string, number>();
    const users = new Map<string, string[]>();
    for (const [name, { phrase }] of nodes) {
      if (this.anchors.has(name)) continue;
      const parts = this.namedBy(phrase).filter((part) => !this.anchors.has(part));
      for (const part of parts) (users.get(part) ?? users.set(part, []).get(part)!).push(name);
      waiting.set(name, parts.length);
      if (parts.length === 0) this.values.push(name);
    }
    for (const name of this.values) {
      for (const user of users.get(name) ?? []) {
        waiting.set(user, waiting.get(user)! - 1);
        if (waiting.get(user) === 0) this.values.push(user);
      }
    }
    for (const [name, count] of waiting) if (count > 0) this.anchors.add(name);
  }

  kindOf(name: string): string {
    return /!\w*/.exec(this.nodes.get(name)!.phrase[0])?.[0] ?? '!';
  }

  /** What the node itself says, without the nodes and globals that it names. */
  outlineOf(name: string): string {
    let outline = this.outlines.get(name);
    if (outline === undefined) {
      const start = this.nodes.get(name)!.phrase.slice(0, OUTLINE_LENGTH);
      this.outlines.set(name, (outline = spell(start, (reference) => (reference[0] === '"' ? reference : ''))));
    }
    return outline;
  }

  reachedFrom(roots: readonly Phrase[], stopsAtUnits: boolean): Line[] {
    const reached = new Set(roots.flatMap((phrase) => this.namedBy(phrase)));
    const lines: Line[] = [];
    for (const name of reached) {
      if (stopsAtUnits && this.kindOf(name) === '!DICompileUnit') continue;
      const line = this.nodes.get(name)!;
      lines.push(line);
      for (const part of this.namedBy(line.phrase)) reached.add(part);
    }
    return lines;
  }

  private namedBy(phrase: Phrase): string[] {
    return placesOf(phrase, '!').flatMap((i) => (this.nodes.has(phrase[i]) ? phrase[i] : []));
  }
}

/** Enough parts to tell nodes apart. A long list may be named by thousands of nodes. */
const OUTLINE_LENGTH = 21;
