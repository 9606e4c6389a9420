/** One set of inputs, shared by the run before a pass and the run after it. */
import type { Type } from '@gpuir/ir-core';
import { AddressBook } from '../memory/address-book.js';
import type { Extent } from '../memory/allocation.js';
import { Dice, type Harvest, type Style } from './seeded-numbers.js';

/** Which value of input a byte belongs to. */
export interface Piece {
  readonly start: number;
  readonly type: Type;
}

const OPENING_STYLES: readonly Style[] = ['small', 'tiny', 'one', 'zero'];
/** Its length shares no factor with that of any other cycle here, so every combination comes up. */
const STYLES: readonly Style[] = [
  'mixed',
  'edge',
  'harvested',
  'small',
  'mixed',
  'edge',
  'index',
  'harvested',
  'near',
  'mixed',
  'random',
];
const TWISTS = ['alias', 'poison', undefined, undefined, 'null', 'alias', undefined] as const;
const FILLERS = [0xa5, 0x00, 0xff];

/** The plainest inputs come first, so that a counterexample is easy to follow. */
const PLAIN_COUNT = 12;

function styleOf(index: number): Style {
  return OPENING_STYLES[index] ?? STYLES[index % STYLES.length];
}

export class Scenario {
  readonly style: Style;
  /** The byte that undef is made of. */
  readonly filler: number;
  /** Whether globals that others can write start with seeded contents. */
  readonly scramblesGlobals: boolean;
  /** Whether an external call overwrites all the memory that it can reach. */
  readonly clobbers: boolean;
  /** What is unusual about the arguments. */
  readonly twist: 'null' | 'alias' | 'poison' | undefined;
  readonly addresses = new AddressBook();
  /** Each value that was made up, by what it stands for, as text. */
  readonly drawn = new Map<string, string>();
  /** What the run before the pass needed of each buffer. */
  readonly extents = new Map<unknown, Extent>();
  /** For each image of memory, the types that its bytes were first read as. */
  readonly pieces = new Map<string, Map<number, Piece>>();
  private turn = 0;
  private readonly bufferNames = new Map<string, string>();

  constructor(
    private readonly seed: number,
    private readonly index: number,
    readonly harvest: Harvest,
  ) {
    this.style = styleOf(index);
    for (let earlier = 0; earlier < index; earlier++) if (styleOf(earlier) === this.style) this.turn++;
    this.filler = FILLERS[index % FILLERS.length];
    this.scramblesGlobals = index % 2 === 1;
    this.clobbers = index % 4 === 1 || index % 4 === 2;
    this.twist = index < PLAIN_COUNT ? undefined : TWISTS[index % TWISTS.length];
    // Poison would hide the very value that it is this scenario's turn to try.
    if (this.twist === 'poison' && (this.style === 'edge' || this.style === 'harvested')) this.twist = undefined;
  }

  diceFor(key: string): Dice {
    return new Dice(`${this.seed}/${this.index}/${key}`, `${this.seed}/${key}`, this.turn);
  }

  /** A short name for the buffer behind a pointer that was made up. */
  bufferNameFor(key: string): string {
    if (!this.bufferNames.has(key)) this.bufferNames.set(key, `buffer${this.bufferNames.size + 1}`);
    return this.bufferNames.get(key)!;
  }
}
