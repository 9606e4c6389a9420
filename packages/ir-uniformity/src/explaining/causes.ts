/** Puts the links of the graph of facts into words. */
import { type Place, printName } from '@gpuir/ir-core';
import type { CauseKind, Fact, Link } from '../graph/facts.js';

/** One step in the explanation of why something varies. */
export interface Cause {
  readonly kind: CauseKind;
  readonly at: Place;
  /** Completes "it ...", said of `at`: "is the local id", "uses %x". */
  readonly message: string;
}

/** `from` is the name of what the step before made vary, and `to` that of what this one does. */
const MESSAGES: Record<Exclude<CauseKind, 'source'>, (from: string, to: string) => string> = {
  operand: (from) => `uses ${from}`,
  load: (from) => `reads through ${from}`,
  freeze: () => 'freezes what may be undef or poison',
  store: (_, to) => `writes to ${to} a value that varies, or at an offset that does`,
  'conditional-store': (_, to) => `writes to ${to} in only some work-items`,
  branch: (from) => `branches on ${from}`,
  control: () => 'depends on a varying branch',
  join: () => 'joins paths that a varying branch splits',
  'loop-exit': () => 'uses a value from a loop that work-items leave at different times',
  irreducible: () => 'is in an irreducible cycle where work-items fall out of step',
  argument: (from) => `passes ${from}`,
  result: () => 'returns a varying value',
  call: () => 'is a call that only some work-items make',
  'no-return': () => 'is a call that only some work-items return from',
  limit: () => 'is a varying branch in a function too tangled to analyse exactly',
};

function nameOf({ place }: Fact, fallback: string): string {
  return place === undefined || place.kind === 'block' || place.type.kind === 'void' ? fallback : printName(place);
}

export function describe({ from, to, kind, at, reason }: Link): Cause {
  if (kind === 'source') return { kind, at: at!, message: reason! };
  return {
    kind: kind!,
    at: at!,
    message: MESSAGES[kind!](nameOf(from!, 'private memory'), nameOf(to, 'private memory')),
  };
}
