/** What the page asks of the worker, and the plain data that it gets back: only as much as it shows. */
import type { Diagnostic } from '@gpuir/ir-core';
import type { ModuleFormat, RegistryListing } from '@gpuir/toolkit';

/** Every question after `run` is about the latest one. Those that give a promise load a tool when first asked. */
export interface Questions {
  definitions(): RegistryListing;
  open(file: { name: string; bytes: Uint8Array }): OpenedFile;
  save(request: SaveRequest): Promise<SavedFile>;
  run(job: Job): Run;
  changes(step: number): Promise<Changes>;
  graph(request: GraphRequest): Graph | Refusal;
  explain(row: number): Explanation;
  output(): string;
  convert(dialect: string): Promise<Converted>;
  info(): Promise<InfoSection[]>;
  draftLaunch(): Promise<string>;
  launch(launchFile: string): Promise<Launch>;
}

export type AnswerTo<K extends keyof Questions> = Promise<Awaited<ReturnType<Questions[K]>>>;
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

export interface OpenedFile {
  readonly text: string;
  readonly disassembled: boolean;
}

export interface Job {
  readonly name: string;
  readonly text: string;
  /** The file that the text was printed from, if it was not text itself. */
  readonly original?: Uint8Array;
  readonly pipeline: string;
}

export interface SaveRequest extends Job {
  /** '' leaves the module in its own. */
  readonly dialect: string;
  readonly format: ModuleFormat;
}

export interface SavedFile {
  readonly bytes: Uint8Array;
  /** What the file lacks. */
  readonly warnings: readonly string[];
}

export type Run = ValidRun | { readonly valid: false; readonly diagnostics: Capped<Diagnostic> };

export interface ValidRun {
  readonly valid: true;
  /** The reader's warnings. */
  readonly diagnostics: Capped<Diagnostic>;
  readonly functions: Capped<FunctionName>;
  readonly instructions: number;
  readonly steps: readonly Step[];
  /** Why the pipeline could not be read, or did not finish. There is then no result. */
  readonly pipelineError: string | undefined;
  readonly lint: Lint;
}

export interface FunctionName {
  /** As IR spells it, with its `@`. */
  readonly name: string;
  /** Demangled. */
  readonly label: string;
}

export interface Lint {
  readonly findings: Capped<Finding>;
  /** The calls that a rule could not see into. */
  readonly unchecked: Capped<Finding>;
  readonly warnings: readonly string[];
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

/** A row of the input's graph. Functions go by their names in the IR. */
export interface Spot {
  readonly function: string;
  readonly kernel: string | undefined;
  readonly row: number;
}

export interface FindingStep extends Note {
  readonly spot: Spot | undefined;
}

export interface Finding extends FindingStep {
  readonly rule: string;
  readonly kernel: string | null;
  readonly trace: Capped<FindingStep>;
  /** How often it happened in a launch. */
  readonly count?: number;
}

export interface Remark {
  readonly kind: 'applied' | 'missed' | 'dropped';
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
  /** Its name in the IR. By default, the first. */
  readonly function?: string;
  /** The kernel to take as its caller. By default one that has a finding in it, or else the first. */
  readonly kernel?: string;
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
  /** In full, as the IR has it. */
  readonly tooltip: string;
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
  /** The kernels that reach the function, and the one that the colours are for. */
  readonly kernels: readonly FunctionName[];
  readonly kernel: string | undefined;
  /** What the lint finds in that kernel, if it is in this function or has a step here. */
  readonly findings: Capped<RowNote>;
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

export type Converted =
  { readonly text: string; readonly remarks: Capped<Remark> } | { readonly faults: Capped<Diagnostic> };

export interface InfoSection {
  readonly title: string;
  /** Lines of text, in columns. */
  readonly table: string;
}

export interface Launch {
  readonly workItems: number;
  readonly findings: Capped<Finding>;
  readonly buffers: readonly ShownBuffer[];
  /** What the kernel printed. */
  readonly output: string;
  readonly notes: readonly string[];
}

export interface ShownBuffer {
  readonly name: string;
  readonly type: string;
  readonly values: Capped<string>;
  readonly picture: Picture;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8ClampedArray<ArrayBuffer>;
  /** The values that black and white stand for. */
  readonly least: number;
  readonly most: number;
  /** False if it shows only the start of the buffer. */
  readonly complete: boolean;
}
