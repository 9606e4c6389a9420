/** Finds the whole text of a type such as `[4 x <2 x float>]` in one step, so that one seen before is not read again. */
import { hashStep, type Word, type WordTable } from './words.js';

const LONGEST = 1024;
const STOP = 2;

/** How each byte changes the depth. Strings and comments can hide brackets, and a word has to be ASCII. */
const DEPTH_STEPS = new Int8Array(256).fill(STOP).fill(0, 32, 127);
for (const [characters, step] of [
  ['[{<', 1],
  [']}>', -1],
  ['";/', STOP],
] as const) {
  for (const character of characters) DEPTH_STEPS[character.charCodeAt(0)] = step;
}

/** The word from the bracket at `start` to the one that closes it, if that is short, plain and on one line. */
export function bracketedWord(bytes: Uint8Array, start: number, words: WordTable): Word | null {
  let hash = 0;
  let depth = 0;
  for (let at = start; at < start + LONGEST; at++) {
    const byte = bytes[at];
    const step = DEPTH_STEPS[byte];
    if (step === STOP) return null;
    hash = hashStep(hash, byte);
    depth += step;
    if (depth === 0) return words.at(start, at + 1, hash);
  }
  return null;
}
