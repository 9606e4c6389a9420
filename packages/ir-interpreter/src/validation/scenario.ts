/** One set of inputs, shared by the run before a pass and the run after it. */
import type { NumberType } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { AddressBook } from '../memory/address-book.js';
import type { Extent } from '../memory/allocation.js';
import { Dice, type Harvest, type Style } from './seeded-numbers.js';

/** Which value of input a byte belongs to. */
export interface Piece {
  readonly start: number;
  readonly type: Type;
}

/** One number among the inputs. */
export interface DrawnNumber {
  readonly type: NumberType;
  readonly bits: bigint;
}

/** Pointers to one place, to places near each other, or into a global; or one argument that is null, poison or undef. */
type Twist = 'alias' | 'overlap' | 'global' | 'null' | 'poison' | 'undef' | undefined;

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
// prettier-ignore
const TWISTS: readonly Twist[] = [
  'poison', undefined, 'global', 'null', 'overlap', undefined, 'undef', 'alias', 'poison', 'global', 'null', 'overlap',
  'alias',
];
/** Most buffers are aligned generously, or every run that sees an address before its first access would be lost. */
const BUFFER_ALIGNMENTS = [4096, 1, 4096, 4, 64];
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
  readonly twist: Twist;
  /** How many earlier scenarios had that twist, so that each way of applying it gets its turn. */
  readonly twistTurn: number;
  /** Whether the linker has replaced the definitions that it may, and left weak symbols null. */
  readonly replacesDefinitions: boolean;
  /** Whether each use of undef sees other bits. */
  readonly variesUndef: boolean;
  readonly addresses: AddressBook;
  /** Each number that was made up, by its key. */
  readonly numbers = new Map<string, DrawnNumber>();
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
    /** The numbers, by key, that were steered to a value. */
    readonly steered: ReadonlyMap<string, bigint> = new Map(),
  ) {
    this.addresses = new AddressBook(BUFFER_ALIGNMENTS[index % BUFFER_ALIGNMENTS.length]);
    this.replacesDefinitions = index % 3 === 2;
    this.variesUndef = index % 2 === 0;
    this.style = styleOf(index);
    for (let earlier = 0; earlier < index; earlier++) if (styleOf(earlier) === this.style) this.turn++;
    this.filler = FILLERS[index % FILLERS.length];
    this.scramblesGlobals = index % 2 === 1;
    this.clobbers = index % 4 === 1 || index % 4 === 2;
    this.twist = index < PLAIN_COUNT ? undefined : TWISTS[index % TWISTS.length];
    const earlier = Array.from(
      { length: Math.max(index - PLAIN_COUNT, 0) },
      (_, i) => TWISTS[(i + PLAIN_COUNT) % TWISTS.length],
    );
    this.twistTurn = earlier.filter((twist) => twist === this.twist).length;
    // Poison would hide the very value that it is this scenario's turn to try.
    const hidesValue = this.twist === 'poison' || this.twist === 'undef';
    if (hidesValue && (this.style === 'edge' || this.style === 'harvested')) this.twist = undefined;
  }

  /** A scenario like this one that has not been run, with one number changed if a key is given. */
  with(key?: string, bits = 0n): Scenario {
    const steered = key === undefined ? this.steered : new Map([...this.steered, [key, bits]]);
    return new Scenario(this.seed, this.index, this.harvest, steered);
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
