/** Names and locates pieces of IR for people. */
import {
  debugPositionOf,
  fromByteString,
  inputLocationOf,
  type IrFunction,
  type Place,
  printInstruction,
  printName,
  type SourceLocation,
} from '@gpuir/ir-core';

/** A position in the program's source, or in the IR text. */
export interface Location extends SourceLocation {
  /** Set only for a source position: the directory that `file` was compiled in, or '' if it is not recorded. */
  readonly directory?: string;
  /** Of the source file as it was compiled, if debug info has one. The value is hexadecimal. */
  readonly checksum?: { readonly algorithm: 'md5' | 'sha1' | 'sha256'; readonly value: string };
}

/** The source position when there is debug info, else the position in the IR text, else null. */
export function locationOf(place: Place): Location | null {
  const node = place.kind === 'instruction' || place.kind === 'function' ? place.getMetadata('dbg') : undefined;
  return debugPositionOf(node) ?? inputLocationOf(place) ?? null;
}

/** The function that holds the place, or that is the place. */
export function functionOf(place: Place): IrFunction | undefined {
  if (place.kind === 'instruction') return place.parent.parent;
  if (place.kind === 'block' || place.kind === 'argument') return place.parent;
  return place.kind === 'function' ? place : undefined;
}

/** A function's name as text, without `@` or quotes. An unnamed one goes by its number. */
export function nameOf(fn: IrFunction): string {
  return fn.name === '' ? printName(fn).slice(1) : fromByteString(fn.name);
}

/** An instruction's line, or any other place's printed name. */
export function printPlace(place: Place): string {
  return place.kind === 'instruction' ? printInstruction(place) : printName(place);
}

/** Text from the input or from a plugin, made safe to show on one line of a terminal. */
export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}
