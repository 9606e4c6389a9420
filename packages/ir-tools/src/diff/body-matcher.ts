/**
 * Pairs the values and blocks of two bodies, without looking at their names.
 *
 * Lines are first aligned by their shape. Each aligned pair then votes that what it defines, and what it uses, are
 * the same on both sides, and the most voted pairs win. So a new `alloca` among ten like it is told apart by its users.
 * The pairing is one to one, which is why bodies whose lines all agree under it really are the same.
 */
import { align, both, type Pair } from './alignment.js';
import {
  type Block,
  blocksAsWalked,
  type Definition,
  Interner,
  isPhi,
  type Line,
  type Phrase,
  linesOf,
} from './listing.js';
import { type Resolver, spell } from './listing.js';

/** One side of a comparison. */
export interface Body {
  readonly definition: Definition;
  /** For all but locals. */
  readonly resolve: Resolver;
  /** Whether a type has that name too. */
  readonly isTypeName: (name: string) => boolean;
}

export interface BodyMatch {
  /** The lines of both, head first. Those before are put in the order of the blocks after. */
  readonly lines: Pair<readonly Line[]>;
  /** Lines that agree in all but, perhaps, their metadata. */
  readonly agreeing: readonly Pair<Line>[];
  /** Those, and the lines that define the same value in different ways. */
  readonly related: readonly Pair<Line>[];
}

const VOTES = { definition: 2, use: 3 };
const CONTEXT_DEPTH = 2;

export function matchBodies(bodies: Pair<Body>): BodyMatch {
  const sides = both(bodies, (body) => new Side(body));
  const interner = new Interner();
  const keys = both(sides, (side) => side.keysOfLines(interner));
  const pairUp = (blocks: Pair<readonly Block[]>): Map<string, string> => {
    const lines = both(blocks, linesIn);
    const levels = [0, 1, 2].map((level) =>
      both(lines, (all, side) => all.map((line) => keys[side].get(line)![level])),
    );
    return elect(sides, align(...lines, levels));
  };

  const written = both(bodies, ({ definition }) => definition.blocks);
  const walked = both(sides, (side) => blocksAsWalked(side.definition));
  const shapes = both(walked, (blocks, side) => linesIn(blocks).map((line) => keys[side].get(line)![1]));
  const haveOneShape = String(shapes[0]) === String(shapes[1]);
  let partners = pairUp(haveOneShape ? walked : written);
  const reordered = inOrderOf(written, partners);
  if (!haveOneShape && reordered.some((block, i) => block !== written[0][i]))
    partners = pairUp([reordered, written[1]]);

  const blocks = [inOrderOf(written, partners), written[1]] as const;
  const lines = both(blocks, (each, side) => [bodies[side].definition.head, ...linesIn(each)]);
  const identities = [(name: string) => partners.get(name) ?? `old ${name}`, (name: string) => name];
  const exact = both(lines, (all, side) =>
    all.map((line, i) => {
      const defined = i > 0 && line.defines && identities[side](line.defines);
      return `${defined} = ${sides[side].spell(line, identities[side])}`;
    }),
  );
  const agreeing = align(...lines, [exact]);
  const related = [...agreeing, both(lines, (all) => all[0])];
  for (const [name, partner] of partners) {
    const [before, after] = [sides[0].definitions.get(name), sides[1].definitions.get(partner)];
    if (before && after) related.push([before, after]);
  }
  return { lines, agreeing, related };
}

/** A collision only makes two lines look alike at first. The last comparison is exact. */
function mix(hash: number, next: number): number {
  return (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + next + 1) & 0x3fffffff;
}

function linesIn(blocks: readonly Block[]): Line[] {
  const lines: Line[] = [];
  for (const block of blocks) for (const line of block.lines) lines.push(line);
  return lines;
}

class Side {
  /** Every local, with its line if it has one. */
  readonly definitions = new Map<string, Line | undefined>();
  readonly definition: Definition;

  constructor(private readonly body: Body) {
    const { parameters, blocks } = (this.definition = body.definition);
    for (const name of [...parameters, ...blocks.map((block) => block.name)]) this.definitions.set(name, undefined);
    for (const line of linesIn(blocks)) if (line.defines !== '') this.definitions.set(line.defines, line);
  }

  spell({ phrase }: Line, local: (name: string) => string): string {
    const isHead = phrase === this.definition.head.phrase;
    return spell(phrase, (name, _, i) =>
      !isHead && this.isLocal(phrase, i) ? local(name) : this.body.resolve(name, phrase, i),
    );
  }

  localsUsedBy({ phrase }: Line): string[] {
    return phrase.filter((part, i) => i % 2 === 1 && part[0] === '%' && this.isLocal(phrase, i));
  }

  /** For each line: its shape with those of the lines that it draws on, its shape alone, and its first word. */
  keysOfLines(interner: Interner): Map<Line, readonly number[]> {
    const lines = linesIn(this.definition.blocks);
    const shapes = lines.map((line) => interner.of(this.spell(line, () => '%')));
    const uses = lines.map((line) => (isPhi(line.phrase) ? [] : this.localsUsedBy(line)));
    let inContext = shapes;
    for (let depth = 0; depth < CONTEXT_DEPTH; depth++) {
      const known = new Map(this.definition.parameters.map((name, i) => [name, -1 - i]));
      lines.forEach((line, i) => known.set(line.defines, inContext[i]));
      inContext = shapes.map((shape, i) => uses[i].reduce((hash, name) => mix(hash, known.get(name) ?? 0), shape));
    }
    const wordOf = ({ phrase }: Line): number => interner.of(/\S*/.exec(phrase[0].trimStart())![0]);
    return new Map(lines.map((line, i) => [line, [inContext[i], shapes[i], wordOf(line)]]));
  }

  private isLocal(phrase: Phrase, index: number): boolean {
    return this.definitions.has(phrase[index]) && !(this.body.isTypeName(phrase[index]) && standsAsType(phrase, index));
  }
}

/** `%0` may name both a struct and a value. Then the words around it decide. */
function standsAsType(phrase: Phrase, index: number): boolean {
  const leadsToType = /(?:[({]|\b(?:x|to|alloca|load|volatile|atomic|getelementptr|inbounds|nusw|nuw)) ?$/;
  const followsType = /^(?:\*| (?!to |unwind |\]|\[(?:$|label|\]|[a-z]+ )))/;
  return leadsToType.test(phrase[index - 1]) || followsType.test(phrase[index + 1]);
}

/** The globals and structs that a definition names. */
export function namesUsedBy(definition: Definition, isTopLevel: (name: string) => boolean): string[] {
  const { parameters, blocks } = definition;
  const lines = linesOf(definition);
  const locals = new Set([
    ...parameters,
    ...blocks.map(({ name }) => name),
    ...lines.slice(1).map((each) => each.defines),
  ]);
  return lines.flatMap(({ phrase }) =>
    phrase.filter((name, i) => i % 2 === 1 && isTopLevel(name) && (!locals.has(name) || standsAsType(phrase, i))),
  );
}

/** Each local before that has a counterpart after, with it. */
function elect(sides: Pair<Side>, aligned: readonly Pair<Line>[]): Map<string, string> {
  const votes: { readonly names: Pair<string>; count: number }[] = [];
  // Most names get votes for one partner only, which is found without making a key of both.
  const [first, others] = [new Map<string, (typeof votes)[number]>(), new Map<string, (typeof votes)[number]>()];
  const vote = (names: Pair<string>, count: number): void => {
    const isFirst = (first.get(names[0])?.names[1] ?? names[1]) === names[1];
    const [table, key] = isFirst ? [first, names[0]] : [others, names.join('\n')];
    let tally = table.get(key);
    if (tally === undefined) {
      table.set(key, (tally = { names, count: 0 }));
      votes.push(tally);
    }
    tally.count += count;
  };
  const voteInOrder = ([before, after]: Pair<readonly string[]>, count: number): void => {
    if (before.length === after.length) before.forEach((name, i) => vote([name, after[i]], count));
  };
  const parameters = both(sides, ({ definition }) => definition.parameters);
  const entries = both(sides, ({ definition }) => definition.blocks.slice(0, 1).map(({ name }) => name));
  for (const fixed of [parameters, entries]) voteInOrder(fixed, Number.MAX_SAFE_INTEGER);
  for (const lines of aligned) {
    const defined = both(lines, (line) => line.defines);
    if (!defined.includes('')) vote(defined, VOTES.definition);
    const used = both(lines, (line, side) => sides[side].localsUsedBy(line));
    if (!isPhi(lines[0].phrase)) voteInOrder(used, VOTES.use);
  }
  const partners = new Map<string, string>();
  const taken = new Set<string>();
  for (const { names } of votes.sort((a, b) => b.count - a.count)) {
    const hasLine = both(names, (name, side) => sides[side].definitions.get(name) !== undefined);
    if (partners.has(names[0]) || taken.has(names[1]) || hasLine[0] !== hasLine[1]) continue;
    partners.set(...names);
    taken.add(names[1]);
  }
  return partners;
}

/** The blocks before, sorted as their partners are. One without a partner stays behind its neighbour. */
function inOrderOf([before, after]: Pair<readonly Block[]>, partners: ReadonlyMap<string, string>): Block[] {
  const places = new Map<string | undefined, number>(after.map(({ name }, i) => [name, i]));
  let place = 0;
  return before
    .map((block) => ({ block, place: (place = places.get(partners.get(block.name)) ?? place) }))
    .sort((a, b) => a.place - b.place)
    .map(({ block }) => block);
}
