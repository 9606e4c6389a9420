/** What the page asks of the worker, and the plain data that it gets back: only as much as it shows. */
import type { Diagnostic } from '@gpuir/ir-core';
import type { RegistryListing } from '@gpuir/toolkit';

/** Every question but the first two is about the latest `run`. */
export interface Questions {
  definitions(): RegistryListing;
  open(file: { name: string; bytes: Uint8Array }): { text: string; disassembled: boolean };
  run(job: { name: string; text: string; pipeline: string }): Run;
  changes(step: number): Changes;
  graph(request: GraphRequest): Graph | Refusal;
  explain(row: number): Explanation;
  output(): string;
}

export type Question = { [K in keyof Questions]: { kind: K; argument: Parameters<Questions[K]>[0] } }[keyof Questions];
export type Answer = { value: unknown } | { failure: string };

/** The start of a list, and how long the whole is. */
export interface Capped<T> {
  readonly items: readonly T[];
  readonly total: number;
}

export function capped<T>(all: readonly T[], most: number): Capped<T> {
  return { items: all.slice(0, most), total: all.length };
}

export type Run = ValidRun | { readonly valid: false; readonly diagnostics: Capped<Diagnostic> };

export interface ValidRun {
  readonly valid: true;
  /** The reader's warnings. */
  readonly diagnostics: Capped<Diagnostic>;
  readonly functions: Capped<string>;
  readonly instructions: number;
  readonly steps: readonly Step[];
  /** Why the pipeline could not be read, or did not finish. There is then no result. */
  readonly pipelineError: string | undefined;
  readonly findings: Capped<Finding>;
  readonly lintWarnings: readonly string[];
}

export interface Step {
  readonly name: string;
  readonly milliseconds: number;
  readonly changed: boolean;
  /** How many instructions it added; negative if it removed some. */
  readonly growth: number;
}

/** A message about a piece of IR. `line` is in the editor, and `source` in the program that was compiled. */
export interface Note {
  readonly message: string;
  readonly ir: string;
  readonly line: number | undefined;
  readonly source?: string;
}

export interface Finding extends Note {
  readonly rule: string;
  readonly kernel: string | null;
  readonly trace: Capped<Note>;
}

export interface Remark {
  readonly kind: 'applied' | 'missed';
  readonly message: string;
  readonly line: number | undefined;
}

export interface DiffLine {
  readonly kind: 'heading' | 'same' | 'added' | 'removed';
  readonly text: string;
  /** Its number in the text before the step, and in the text after it. */
  readonly before?: number;
  readonly after?: number;
  /** Which of its tokens differ from the line that it replaces, or that replaces it. */
  readonly emphasis?: readonly number[];
}

export interface Diff {
  readonly lines: readonly DiffLine[];
  /** False if it was cut short. */
  readonly complete: boolean;
}

export interface Changes {
  readonly diff: Diff;
  readonly remarks: Capped<Remark>;
  readonly statistics: readonly (readonly [string, number])[];
  /** What a `print<analysis>` step wrote. */
  readonly report: Capped<string>;
}

export type Colouring = 'uniformity' | 'reachability';
export type Tone = 'good' | 'warning' | 'neutral' | 'muted';

export interface GraphRequest {
  readonly stage: 'input' | 'result';
  /** Counts the module's definitions. */
  readonly functionIndex: number;
  readonly colouring: Colouring;
  /** Of the font that the page draws rows in, in pixels. */
  readonly characterWidth: number;
}

/** The style sheet gives every row of a block this height, in pixels. */
export const ROW_HEIGHT = 20;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A block's label, an argument or an instruction. */
export interface Row {
  readonly id: number;
  readonly text: string;
  readonly category: { readonly label: string; readonly tone: Tone } | undefined;
}

export interface GraphBlock extends Point {
  readonly width: number;
  readonly label: Row;
  readonly rows: readonly Row[];
}

export interface GraphEdge {
  readonly points: readonly Point[];
  readonly label: (Point & { readonly text: string }) | undefined;
}

export interface Graph {
  readonly width: number;
  readonly height: number;
  readonly blocks: readonly GraphBlock[];
  readonly edges: readonly GraphEdge[];
  readonly remark: string | undefined;
}

export interface Refusal {
  readonly refusal: string;
}

/** `row` is set if the place is in the graph that is shown. */
export type RowNote = Note & { readonly row: number | undefined };

export interface Explanation {
  readonly name: string;
  /** Its message is the analysis's verdict. */
  readonly definition: RowNote;
  readonly category: Row['category'];
  readonly uses: readonly RowNote[];
  /** Why it varies, from the first cause on. */
  readonly causes: Capped<RowNote>;
}
