/** Compares two modules by structure: globals are paired, then the values in each body, then metadata. */
import { type Module, printModule, printName } from '@gpuir/ir-core';
import { cloneModule, stripDebugInfo } from '@gpuir/ir-editing';
import { UsageError } from '@gpuir/pass-registry';
import { both, type Pair } from './alignment.js';
import { type BodyMatch, matchBodies, namesUsedBy } from './body-matcher.js';
import { changedParts } from './container-parts.js';
import { matchGlobals } from './global-matcher.js';
import { type DiffLine, type Hunk, hunksOf, merge } from './hunks.js';
import { type Definition, type Line, linesOf, type Listing, type Phrase } from './listing.js';
import { placesOf, readListing, type Resolver, spell } from './listing.js';
import { NodeMatcher } from './node-matcher.js';

/** What to compare, and how much to show. */
export interface DiffOptions {
  /** Compare what `strip-debug` would leave of each. */
  readonly ignoreDebugInfo?: boolean;
  /** Compare only the functions of these names, with the variables, types, declarations and metadata that they use. */
  readonly functions?: readonly string[];
  /** How many unchanged lines to show around a change; by default 3. */
  readonly context?: number;
}

/**
 * How two modules differ; no hunks if they are the same but for the names and numbers of values, blocks, private
 * globals, attribute groups and metadata, and for the order of globals, blocks and the entries of phis.
 * Throws a `UsageError` if neither has a function that was asked for.
 */
export function diffModules(before: Module, after: Module, options: DiffOptions = {}): Hunk[] {
  const selected = options.functions?.flatMap((name) => {
    const found = [before, after].flatMap((module) => module.getFunction(name) ?? []);
    if (found.length === 0) throw new UsageError(`neither module has a function '${name}'`);
    return found.map((fn) => printName(fn));
  });
  const texts = both([before, after], (module) => printModule(options.ignoreDebugInfo ? stripped(module) : module));
  const hunks = compare(both(texts, readListing), selected && new Set(selected), options.context);
  const parts = selected ? [] : changedParts([before, after], hunks.length === 0 && !options.ignoreDebugInfo);
  return [...hunks, ...hunksOf('container', parts, 0)];
}

/** As `diffModules`, for what `printModule` or `printFunction` gave at two times, such as around a pass. */
export function diffPrinted(before: string, after: string, options: Pick<DiffOptions, 'context'> = {}): Hunk[] {
  return before === after ? [] : compare(both([before, after], readListing), undefined, options.context);
}

function stripped(module: Module): Module {
  const copy = cloneModule(module).module;
  stripDebugInfo(copy);
  return copy;
}

function compare(listings: Pair<Listing>, selected: ReadonlySet<string> | undefined, context = 3): Hunk[] {
  const partners = matchGlobals(listings);
  const others = both(listings, (listing, side) => resolverOf(listing, side === 0 ? partners : undefined));
  const nodes = new NodeMatcher(
    both(listings, (listing) => listing.nodes),
    others,
  );
  const resolvers = [nodes.resolver(0), nodes.resolver(1)];
  const all = entriesOf(listings, partners);
  const entries = (selected ? entriesNeededBy(selected, all, listings) : all).map((pair) => ({
    pair,
    match: matchOf(pair, listings, resolvers),
  }));

  const related = entries.flatMap(({ match }) => match.related);
  const phrasesOf = (lines: Pair<Line>): Pair<Phrase>[] =>
    (['attachments', 'phrase'] as const).map((part) => both(lines, (line) => line[part]));
  nodes.pairFrom(related.flatMap(phrasesOf));

  const isSame = (lines: Pair<Line>): boolean =>
    phrasesOf(lines).every((phrases) => {
      const [before, after] = both(phrases, (phrase, side) => metadataOf(phrase, resolvers[side]));
      return before === after;
    }) && spell(lines[0].attachments, resolvers[0]) === spell(lines[1].attachments, resolvers[1]);
  const globals: DiffLine[] = [];
  const functions = entries.flatMap(({ pair, match }) => {
    const lines = merge(match.lines, match.agreeing.filter(isSame));
    if (pair.some((each) => each?.closing))
      return hunksOf((pair[1] ?? pair[0])!.name, lines.concat(closingOf(pair)), context);
    globals.push(...lines.filter(({ kind }) => kind !== 'same'));
    return [];
  });

  const roots = both(listings, (_, side) =>
    entries.flatMap(({ match }) => match.lines[side].flatMap(({ phrase, attachments }) => [phrase, attachments])),
  );
  return [
    ...hunksOf('globals', globals, 0),
    ...functions,
    ...hunksOf('attributes', merge(changedGroups(listings, roots), []), 0),
    ...hunksOf('metadata', merge(nodes.changedNodes(roots, selected !== undefined), []), 0),
  ];
}

/** A definition and its counterpart. */
type Entry = Pair<Definition | undefined>;

function closingOf(pair: Entry): DiffLine[] {
  const lines = both(pair, (each) => (each?.closing ? [each.closing] : []));
  return merge(lines, lines.flat().length === 2 ? [both(lines, ([line]) => line)] : []);
}

function metadataOf(phrase: Phrase, resolve: Resolver): string {
  return String(placesOf(phrase, '!').map((i) => resolve(phrase[i], phrase, i)));
}

/** What was removed, and then all that the second module has, with its counterpart. */
function entriesOf(listings: Pair<Listing>, partners: Map<Definition, Definition>): Entry[] {
  const origins = new Map([...partners].map(([before, after]) => [after, before]));
  const [before, after] = both(listings, ({ definitions }) => [...definitions.values()]);
  return [
    ...before.filter((each) => !partners.has(each)).map((each) => [each, undefined] as const),
    ...after.map((each) => [origins.get(each), each] as const),
  ];
}

/** The selected functions, and the variables, types and declarations that they lead to. Other bodies are left out. */
function entriesNeededBy(selected: ReadonlySet<string>, all: readonly Entry[], listings: Pair<Listing>): Entry[] {
  const entryOf = new Map(all.flatMap((pair) => pair.flatMap((each) => (each ? [[each, pair] as const] : []))));
  const needed = new Set(all.filter((pair) => pair.some((each) => each && selected.has(each.name))));
  for (const pair of needed) {
    both(pair, (definition, side) => {
      const { definitions } = listings[side];
      for (const name of definition ? namesUsedBy(definition, (each) => definitions.has(each)) : []) {
        const entry = entryOf.get(definitions.get(name)!);
        if (entry?.every((each) => each?.closing === undefined)) needed.add(entry);
      }
    });
  }
  return all.filter((pair) => needed.has(pair));
}

function matchOf(pair: Entry, listings: Pair<Listing>, resolvers: Resolver[]): BodyMatch {
  if (pair.includes(undefined))
    return { lines: both(pair, (each) => (each ? linesOf(each) : [])), agreeing: [], related: [] };
  return matchBodies(
    both(pair, (definition, side) => ({
      definition: definition!,
      resolve: resolvers[side],
      isTypeName: (name: string) => listings[side].definitions.has(name),
    })),
  );
}

/** A group stands for what it holds. With `partners`, a global stands for its counterpart. */
function resolverOf({ groups, definitions }: Listing, partners: Map<Definition, Definition> | undefined): Resolver {
  const meanings = new Map([...groups].map(([name, line]) => [name, attributesIn(line)]));
  for (const [name, definition] of partners ? definitions : [])
    if (name[0] === '@') meanings.set(name, partners!.get(definition)?.name ?? `old ${name}`);
  return (reference) => meanings.get(reference) ?? reference;
}

function attributesIn({ phrase }: Line): string {
  const words = phrase.join('').match(/(?:"[^"]*"|\([^)]*\)|[^ {}])+/g) ?? [];
  return words.sort().join(' ');
}

/** Of the groups that the phrases name, those that the other side lacks. */
function changedGroups(listings: Pair<Listing>, roots: Pair<readonly Phrase[]>): Pair<Line[]> {
  const used = both(listings, ({ groups }, side) => {
    const names = new Set(roots[side].flatMap((phrase) => placesOf(phrase, '#').map((i) => phrase[i])));
    return new Map([...groups].filter(([name]) => names.has(name)).map(([, line]) => [attributesIn(line), line]));
  });
  return both(used, (groups, side) => [...groups].flatMap(([key, line]) => (used[1 - side].has(key) ? [] : line)));
}
