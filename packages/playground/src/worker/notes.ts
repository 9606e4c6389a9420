/** Turns a piece of IR into the text and the line that the page shows for it. */
import { inputLocationOf, type Place, printInstruction, printName, printOperand } from '@gpuir/ir-core';
import type { Note } from '../protocol.js';

const LONGEST_LINE = 400;

export function shortened(text: string, width = LONGEST_LINE): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/** On one line, and without the attachments, alignment and attribute group that end an instruction. */
export function briefTextOf(place: Place): string {
  if (place.kind === 'argument') return printOperand(place);
  if (place.kind !== 'instruction') return printName(place);
  const text = printInstruction(place).replace(/\n\s*/g, ' ');
  return shortened(text.replace(/(?: #\d+)?(?:, align \d+)?(?:, ![\w.]+ !\d+)*$/, ''));
}

export function noteOn(place: Place, message: string): Note {
  return { message, ir: briefTextOf(place), line: inputLocationOf(place)?.line };
}
