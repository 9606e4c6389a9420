/** Retells the causes of a varying value or block as notes for someone who is reading the kernel's source. */
import { underlyingObjectOf, type WorkItems } from '@gpuir/ir-analysis';
import { debugPositionOf, isCallSite, type Place, printName } from '@gpuir/ir-core';
import type { Note } from '@gpuir/pass-registry';
import type { CauseKind } from '../graph/facts.js';
import type { Cause } from './causes.js';
import { SourceNames } from './source-names.js';

/** Of a longer trace, only this many notes at each end are kept. */
const NOTES_AT_EACH_END = 10;

interface Words {
  /** The value that the step gives, or the variable that it writes. */
  readonly subject: string;
  readonly callee: string;
  readonly members: string;
}

/** A step of a kind that is not here needs no note: the next one says it all. */
const NOTES: Partial<Record<CauseKind, (words: Words) => string>> = {
  operand: ({ subject }) => `${subject} is computed from it`,
  load: ({ subject }) => `${subject} is read from a place that depends on it`,
  store: ({ subject }) => `it is written to ${subject}`,
  'conditional-store': ({ subject }) => `so only some of them write to ${subject}`,
  branch: ({ members }) => `${members} may go different ways at this branch`,
  join: ({ subject }) => `${subject} depends on which way they went`,
  'loop-exit': () => 'they leave the loop at different times, and this uses a value from it',
  irreducible: ({ subject }) => `that puts them out of step in the irreducible cycle that computes ${subject}`,
  argument: ({ callee }) => `it is passed to ${callee}`,
  result: ({ callee }) => `the result of ${callee} depends on it`,
  call: ({ callee }) => `so only some of them call ${callee}`,
  'no-return': ({ callee }) => `so only some of them return from ${callee}`,
  limit: () => 'this function is too tangled to analyse exactly, so that branch is taken to affect all of it',
};

/** Turns what `UniformityInfo.explain` gives into the trace of a lint finding. */
export class TraceWriter {
  private readonly names = new SourceNames();

  /** `members` is what the target's users call work-items, in the plural. */
  constructor(
    private readonly workItems: WorkItems,
    private readonly members = 'work-items',
  ) {}

  traceOf(causes: readonly Cause[]): Note[] {
    // The compiler's own call from a kernel to its body is nowhere in the source.
    const isHidden = ({ at }: Cause): boolean =>
      isCallSite(at) && at.calledFunction !== undefined && this.workItems.isKernelBody(at.calledFunction);
    const shown = causes.filter((cause, i) => !isHidden(cause) && needsNote(cause, causes[i - 1], causes[i + 1]));
    const omitted = shown.length - 2 * NOTES_AT_EACH_END;
    const noteOf = (cause: Cause): Note => ({ at: cause.at, message: this.messageOf(cause) });
    if (omitted <= 1) return shown.map(noteOf);
    const gap = { at: shown[NOTES_AT_EACH_END].at, message: `from here it is carried through ${omitted} more steps` };
    return [...shown.slice(0, NOTES_AT_EACH_END).map(noteOf), gap, ...shown.slice(-NOTES_AT_EACH_END).map(noteOf)];
  }

  private messageOf({ kind, at, message }: Cause): string {
    const { members } = this;
    const note = NOTES[kind]?.({ ...wordsFor(at, kind, this.names), members });
    if (note !== undefined) return note;
    const between =
      /\b(group|cluster)$|each group/.test(message) && !message.includes('within') && !message.includes('sub-')
        ? 'groups'
        : members;
    return `this ${message}, ${/^is the .*\bid\b/.test(message) ? 'which differs' : 'so it may differ'} between ${between}`;
  }
}

function needsNote({ kind, at }: Cause, previous: Cause | undefined, next: Cause | undefined): boolean {
  if (kind === 'source') return true;
  if (NOTES[kind] === undefined) return false;
  if (kind !== 'operand' && kind !== 'load') return true;
  // Of the many instructions that one line of source becomes, one note is enough.
  const line = lineOf(at);
  if (at.type.kind === 'void' || (line === undefined && at.kind === 'instruction' && at.function.getMetadata('dbg')))
    return false;
  return (
    line === undefined || (line !== lineOf(next?.at) && (line !== lineOf(previous?.at) || previous?.kind !== 'source'))
  );
}

function lineOf(place: Place | undefined): string | undefined {
  const position = place?.kind === 'instruction' ? debugPositionOf(place.debugLocation) : undefined;
  return position && `${position.file}:${position.line}`;
}

function wordsFor(at: Place, kind: CauseKind, names: SourceNames): Omit<Words, 'members'> {
  if (at.kind !== 'instruction') return { subject: 'this', callee: 'it' };
  const fn = isCallSite(at) ? at.calledFunction : undefined;
  const callee = fn ? `'${names.functionName(fn)}'` : 'the function that this points to';
  const writes = kind === 'store' || kind === 'conditional-store';
  const value = at.opcode === 'store' ? underlyingObjectOf(at.pointer) : writes ? undefined : at;
  const name = value && names.variableName(value, at.function);
  if (name !== undefined) return { subject: `'${name}'`, callee };
  if (value && value.type.kind !== 'void' && lineOf(at) === undefined) return { subject: printName(value), callee };
  return { subject: writes ? 'private memory' : 'this value', callee };
}
