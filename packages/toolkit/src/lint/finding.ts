/** What the lint and a launch report, as plain data that outlives the module. */
import { sourceNameOf } from '@gpuir/ir-analysis';
import type { Note, RuleFinding } from '@gpuir/pass-registry';
import { functionOf, type Location, locationOf, nameOf, printPlace } from '../places.js';
import { embeddedLineOf, type Frame, framesOf } from './source-frames.js';

/** A message about one place. */
export interface FindingNote {
  readonly message: string;
  /** The source position when there is debug info, else the position in the IR text, else null. */
  readonly location: Location | null;
  /** The instruction as it is printed, or the name of any other place. */
  readonly ir: string;
  /** The line at `location`, if the module has its source embedded. */
  readonly excerpt?: string;
}

/** One bug. */
export interface Finding extends FindingNote {
  readonly rule: string;
  /** The module's name. */
  readonly input: string;
  readonly kernel: string | null;
  /** The function that holds the place, which the kernel may only call. */
  readonly function: string | null;
  /** Those two as the source spells them. */
  readonly demangled?: { readonly kernel: string | null; readonly function: string | null };
  /** The steps that lead to it, from the first cause on. */
  readonly trace: readonly FindingNote[];
  /** Other instantiations of the kernel's template that have it on the same line, demangled. */
  readonly alsoIn?: readonly string[];
  /** How often it happened, in a launch. */
  readonly count?: number;
  /** Tells it from the other findings of its input, and stays the same when lines move. */
  readonly fingerprint?: string;
  /** Set if it is silenced: by an entry of `ignore`, or by the baseline. */
  readonly suppression?: { readonly by: 'ignore' | 'baseline'; readonly reason?: string };
}

/** Turns what a rule found into plain data. `input` is the module's name. */
export function toFinding(finding: RuleFinding, rule: string, input: string): Finding {
  const { kernel, trace = [] } = finding;
  const fn = functionOf(finding.at);
  const frames = framesOf(finding.at);
  // Of inlined code, the line to show is the innermost in a function that also holds the last cause.
  const around = trace.length === 0 ? [] : framesOf(trace.at(-1)!.at).map((frame) => frame.call);
  const shown = frames.find((frame) => around.includes(frame.call)) ?? frames.at(-1);
  const noteOf = (note: Note): FindingNote => {
    const own = framesOf(note.at);
    return toNote(note, own.find((frame) => frame.location.file === shown?.location.file) ?? own.at(-1));
  };
  const inlined =
    shown === frames[0]
      ? []
      : [toNote({ at: finding.at, message: 'the inlined code that does it is here' }, frames[0])];
  return {
    rule,
    input,
    kernel: kernel ? nameOf(kernel) : null,
    function: fn ? nameOf(fn) : null,
    demangled: { kernel: kernel ? sourceNameOf(kernel) : null, function: fn ? sourceNameOf(fn) : null },
    ...toNote(finding, shown),
    trace: [...trace.map(noteOf), ...inlined],
  };
}

function toNote({ message, at }: Note, frame: Frame | undefined): FindingNote {
  const excerpt = frame && embeddedLineOf(frame, functionOf(at)!.module);
  return {
    message,
    location: frame?.location ?? locationOf(at),
    ir: printPlace(at),
    ...(excerpt !== undefined && { excerpt }),
  };
}
