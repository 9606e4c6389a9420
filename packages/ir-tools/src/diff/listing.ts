/**
 * Cuts printed IR into its definitions, and each line into fixed words and references. The matcher works on this rather
 * than on modules, because the state before a pass survives only as text. It expects what the printer writes.
 */

/** Fixed text at the even places, and at the odd ones a `%local`, an `@global`, a `!node`, a `#group` or a string. */
export type Phrase = readonly string[];

export interface Line {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
  /** What it says, without its comment, the name that it defines, and its attachments. */
  readonly phrase: Phrase;
  readonly attachments: Phrase;
  /** The name that it defines, with its sigil; '' for none. */
  readonly defines: string;
  readonly isLabel: boolean;
}

export interface Block {
  readonly name: string;
  /** The first is its label, except in the entry block. */
  readonly lines: Line[];
}

/** Anything at the top level but a node or an attribute group. */
export interface Definition {
  /** As it is written before ` = `, or a function's name with its `@`. */
  readonly name: string;
  readonly head: Line;
  readonly parameters: readonly string[];
  readonly blocks: Block[];
  /** The brace that ends a body. */
  closing?: Line;
}

export interface Listing {
  readonly definitions: Map<string, Definition>;
  readonly nodes: Map<string, Line>;
  readonly groups: Map<string, Line>;
}

const NAME = String.raw`(?:"[^"]*"|[-\w.$]+)`;
const TOKEN = new RegExp(String.raw`([%@]${NAME}|[!#]\d+|"[^"]*")`);
const DEFINITION = new RegExp(String.raw`^ *(?:attributes )?([%@$!#](?:"[^"]*"|\S+)|target \w+) = `);
const LABEL = new RegExp(String.raw`^(?:(${NAME}):|; <label>:(\d+))`);
const PARAMETER_NAME = new RegExp(String.raw` (%${NAME})$`);
const ATTACHMENT = /,? ![-a-zA-Z$._\\][-\w$.\\]* $/;
/** Lines that say nothing of what the module means. */
const IGNORED = /^(?: *$|;|source_filename| *uselistorder|\^)/;
const NUMBERED_EXPRESSION = /^(!\d+) = (!DIExpression\(.*\))$/gm;
const NOTHING: Phrase = [''];

export function readListing(printed: string): Listing {
  const listing: Listing = { definitions: new Map(), nodes: new Map(), groups: new Map() };
  let open: Definition | undefined;
  let namelessCount = 0;
  const inline = expressionInliner(printed);
  const read = (text: string, number: number): Line => ({ ...readLine(inline(text), number), text });
  printed.split(/\r?\n/).forEach((text, index) => {
    const number = index + 1;
    const blocks = open?.blocks;
    const label = blocks && LABEL.exec(text);
    if (blocks && label) {
      const name = `%${label[1] ?? label[2]}`;
      const line = { text, number, phrase: ['label'], attachments: NOTHING, defines: name, isLabel: true };
      if (blocks.length === 1 && blocks[0].lines.length === 0) blocks[0] = { name, lines: [] };
      else blocks.push({ name, lines: [line] });
    } else if (open && text === '}') {
      open.closing = read(text, number);
      open = undefined;
    } else if (IGNORED.test(text) || text.search(NUMBERED_EXPRESSION) === 0) {
      return;
    } else if (blocks) {
      blocks.at(-1)!.lines.push(read(text, number));
    } else if (/^de(?:fine|clare) /.test(text)) {
      const definition = readHeader(text, number);
      listing.definitions.set(definition.name, definition);
      if (definition.blocks.length > 0) open = definition;
    } else {
      const head = read(text, number);
      const name = head.defines || `line ${namelessCount++}`;
      if (name[0] === '#') listing.groups.set(name, head);
      else if (/^!\d/.test(name)) listing.nodes.set(name, head);
      else listing.definitions.set(name, { name, head, parameters: [], blocks: [] });
    }
  });
  if (printed.includes('blockaddress(')) placeBlockAddresses(listing);
  return listing;
}

/** Outside its function a block's name means nothing, so there a `blockaddress` gets the block's place instead. */
function placeBlockAddresses({ definitions }: Listing): void {
  const places = new Map<Definition, Map<string, number>>();
  for (const user of definitions.values()) {
    for (const { phrase } of linesOf(user)) {
      for (const i of placesOf(phrase, '@')) {
        const owner = phrase[i - 1].endsWith('blockaddress(') ? definitions.get(phrase[i]) : undefined;
        if (owner === undefined || owner === user) continue;
        if (!places.has(owner)) places.set(owner, new Map(blocksAsWalked(owner).map(({ name }, n) => [name, n])));
        (phrase as string[])[i + 2] = `"block ${places.get(owner)!.get(phrase[i + 2])}"`;
      }
    }
  }
}

/** Older releases number an expression, and newer ones write it in place. This puts them all in place. */
function expressionInliner(printed: string): (text: string) => string {
  const expressions = new Map([...printed.matchAll(NUMBERED_EXPRESSION)].map(([, name, body]) => [name, body]));
  if (expressions.size === 0) return (text) => text;
  return (text) => text.replace(/"[^"]*"|!\d+/g, (token) => expressions.get(token) ?? token);
}

function readLine(text: string, number: number): Line {
  const [lead = '', defines = ''] = DEFINITION.exec(text) ?? [];
  const parts = text.slice(lead.length).split(TOKEN);
  const comment = text.includes(';') ? parts.findIndex((part, i) => i % 2 === 0 && part.includes(';')) : -1;
  if (comment >= 0) parts.splice(comment, Infinity, parts[comment].split(';')[0].trimEnd());
  for (let i = 1; i < parts.length; i += 2) {
    const attachment = parts[i][0] === '!' && ATTACHMENT.exec(parts[i - 1]);
    if (!attachment) continue;
    const phrase = [...parts.slice(0, i - 1), parts[i - 1].slice(0, attachment.index)];
    return { text, number, phrase, attachments: [attachment[0], ...parts.slice(i)], defines, isLabel: false };
  }
  return { text, number, phrase: parts, attachments: NOTHING, defines, isLabel: false };
}

/** The names of parameters are left out of the phrase, since older releases do not write those that are numbers. */
function readHeader(text: string, number: number): Definition {
  const name = text.split(TOKEN).find((part, i) => i % 2 === 1 && part[0] === '@') ?? '';
  const start = text.indexOf(`${name}(`) + name.length + 1;
  const { items, end } = listAt(text, start);
  let nextNumber = 0;
  const parameters = items
    .filter((item) => item !== '...')
    .map((item) => {
      const written = PARAMETER_NAME.exec(item)?.[1] ?? `%${nextNumber}`;
      if (/^%\d+$/.test(written)) nextNumber = Number(written.slice(1)) + 1;
      return written;
    });
  const list = items.map((item) => item.replace(PARAMETER_NAME, '')).join(', ');
  const bare = `${text.slice(0, start - name.length - 1)}(${list}${text.slice(end).replace(/ \{$/, '')}`;
  const blocks = text.startsWith('define') ? [{ name: `%${nextNumber}`, lines: [] }] : [];
  return { name, head: { ...readLine(bare, number), text, defines: name }, parameters, blocks };
}

/** The items of the list that starts there, and the place of its closing parenthesis. */
function listAt(text: string, start: number): { items: string[]; end: number } {
  const items: string[] = [];
  let [depth, from] = [0, start];
  for (const { 0: mark, index } of text.slice(start).matchAll(/"[^"]*"|[,()[\]{}<>]/g)) {
    if ('([{<'.includes(mark)) depth++;
    else if (')]}>'.includes(mark)) depth--;
    if (depth > 0 || (depth === 0 && mark !== ',')) continue;
    if (start + index > from) items.push(text.slice(from, start + index));
    from = start + index + ', '.length;
    if (depth < 0) return { items, end: start + index };
  }
  return { items, end: text.length };
}

/** Says what a reference is to be compared as. */
export type Resolver = (reference: string, phrase: Phrase, index: number) => string;

/** The phrase with each reference resolved. The entries of a phi are sorted, since their order means nothing. */
export function spell(phrase: Phrase, resolve: Resolver): string {
  let text = phrase[0];
  for (let i = 1; i < phrase.length; i += 2) text += resolve(phrase[i], phrase, i) + phrase[i + 1];
  if (!isPhi(phrase)) return text;
  return text
    .split(/,? \[ /)
    .sort()
    .join('[');
}

export function isPhi(phrase: Phrase): boolean {
  return phrase[0].startsWith('phi ');
}

/** The places in the phrase of the references that start with `sigil`. */
export function placesOf(phrase: Phrase, sigil: string): number[] {
  const places: number[] = [];
  for (let i = 1; i < phrase.length; i += 2) if (phrase[i][0] === sigil) places.push(i);
  return places;
}

/** In an order that depends only on the edges, with those that no path reaches last. */
export function blocksAsWalked({ blocks }: Definition): Block[] {
  const byName = new Map(blocks.map((block) => [block.name, block]));
  const reached = new Set(blocks.slice(0, 1));
  for (const { lines } of reached) {
    for (const { phrase } of lines)
      for (const i of placesOf(phrase, '%'))
        if (phrase[i - 1].endsWith('label ') && byName.has(phrase[i])) reached.add(byName.get(phrase[i])!);
  }
  return [...new Set([...reached, ...blocks])];
}

export function linesOf({ head, blocks }: Definition): Line[] {
  return [head, ...blocks.flatMap((block) => block.lines)];
}

/** Gives equal texts equal numbers, so that a key made of keys stays short. */
export class Interner {
  private readonly numbers = new Map<string, number>();

  of(text: string): number {
    let number = this.numbers.get(text);
    if (number === undefined) this.numbers.set(text, (number = this.numbers.size));
    return number;
  }
}
