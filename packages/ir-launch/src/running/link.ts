/** Turns a program's text into a function, bound to one thread's memory. */
import type { Program } from '../compiler/program.js';
import { isGlobalAndWritten } from '../memory/storage.js';
import type { CheckedMemory } from './host-memory.js';
import type { Machine } from './machine.js';

/** What a work-item brings to a meeting, and then what it takes away. */
export type Mailbox = unknown[];

export interface LinkedKernel {
  /** Runs a work-item from where it waits, or else from the start, and gives the place where it waits next. */
  readonly run: (item: number) => number;
  readonly mailboxes: Mailbox[];
  readonly masks: Float64Array;
  readonly positions: Int32Array;
  /** All that it keeps for the work-items that wait. */
  readonly kept: readonly (Int32Array | Float64Array | unknown[])[];
  /** Forgets where the work-items wait, after a group that did not finish. */
  reset(): void;
}

export function link(program: Program, machine: Machine, host: CheckedMemory): LinkedKernel {
  const { buffer } = machine.bytes;
  const { size, counts } = program;
  // These are the only names that compiled code knows, besides numbered ones.
  const names = {
    machine,
    host,
    state: machine.state,
    quiet: machine.quiet,
    marks: machine.marks,
    view: new DataView(buffer),
    bytes: machine.bytes,
    shorts: new Uint16Array(buffer),
    words: new Int32Array(buffer),
    floats: new Float32Array(buffer),
    doubles: new Float64Array(buffer),
    savedWords: new Int32Array(counts.savedWords * size),
    savedNumbers: new Float64Array(counts.savedNumbers * size),
    savedObjects: new Array<unknown>(counts.savedObjects * size).fill(undefined),
    savedWordsEach: counts.savedWords,
    savedNumbersEach: counts.savedNumbers,
    savedObjectsEach: counts.savedObjects,
    resultWords: new Int32Array(counts.results),
    resultNumbers: new Float64Array(counts.results),
    resultObjects: [] as unknown[],
    mailboxes: Array.from({ length: size }, (): Mailbox => []),
    masks: new Float64Array(size),
    positions: new Int32Array(counts.positions * size),
    imul: Math.imul,
    fround: Math.fround,
    ...Object.fromEntries(program.bound.map((value, index) => [`h${index}`, value])),
  };
  const watched = [...program.watchedAllocations].map(
    (each) => `const watched${each.id} = ${isGlobalAndWritten(each)};`,
  );
  // The engine treats a `const` of the enclosing function as a constant, but not a parameter.
  const text = [
    `'use strict'; const { ${Object.keys(names).join(', ')} } = names;`,
    ...watched,
    ...program.functions,
    `return ${program.entry};`,
  ].join('\n');
  const run = new Function('names', text)(names) as LinkedKernel['run'];
  const { mailboxes, masks, positions, savedWords, savedNumbers, savedObjects } = names;
  const kept = [savedWords, savedNumbers, savedObjects, mailboxes, masks, positions];
  return { run, mailboxes, masks, positions, kept, reset: () => void savedWords.fill(0) };
}
