/** Finds where a piece of IR stood in the input. */
import type { GlobalValue } from '../globals/global-value.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { Argument } from '../values/argument.js';
import type { BasicBlock } from '../values/basic-block.js';
import type { SourceLocation } from './diagnostic.js';

/** A piece of IR that a message can point at. */
export type Place = Instruction | BasicBlock | Argument | GlobalValue;

/** Its line and column in the IR text. Undefined for bitcode, and for what a pass made. */
export function inputLocationOf(place: Place): SourceLocation | undefined {
  const position = place.kind === 'argument' ? place.parent._position : place._position;
  return position < 0 ? undefined : place.type.types.module._source?.locate(position);
}

/** Lets messages about `copy` point where `original` stood in the input. A module points into one input: the first. */
export function copyInputLocation(original: Exclude<Place, Argument>, copy: Exclude<Place, Argument>): void {
  const source = original.type.types.module._source;
  if ((copy.type.types.module._source ??= source) === source) copy._position = original._position;
}
