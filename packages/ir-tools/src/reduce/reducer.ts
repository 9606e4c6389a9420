/**
 * Looks for the smallest module that is still interesting, by delta debugging. Each reduction is tried on all its
 * items, then on each half, and so on down to single ones; the rounds go on until one gains nothing.
 *
 * The reducer runs no test itself. It hands out candidates on the guess that all before them fail, so that a caller
 * can test several at once, and the result is the same however many it does.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { type Diagnostic, type Dialect, IrError, Module, verifyModule } from '@gpuir/ir-core';
import { copyModule } from '@gpuir/ir-editing';
import type { Registry } from '@gpuir/pass-registry';
import { keepContainer } from '../keep-container.js';
import { BUILT_IN_REDUCTIONS } from './built-in-reductions.js';
import { type Reduction, reductions } from './reduction.js';

/** How to reduce. `read` and `write` are for the input's format: the toolkit's `readModule` and `writeModule`. */
export interface ReduceOptions {
  readonly read: (bytes: Uint8Array) => Module;
  readonly write: (module: Module) => Uint8Array;
  /** Where to find the reductions that plugins add. */
  readonly registry?: Registry;
  /** Told once of each plugin's reduction that throws. */
  readonly warn?: (warning: Diagnostic) => void;
}

/** A valid module to test, in the dialect and the format of the input. */
export interface Candidate {
  readonly bytes: Uint8Array;
  /** The name of the reduction that made it. */
  readonly reduction: string;
}

/** How far the search is. It goes from the last item to the first, so that a removal does not renumber those to come. */
interface Position {
  readonly step: number;
  /** How many items go at once; undefined at the start of a step. */
  readonly width: number | undefined;
  /** The items before this one are still to try at that width. */
  readonly end: number;
  /** The size of the best module when the round began. */
  readonly sizeToBeat: number;
}

/** The state of one reduction of one input, which the caller has found interesting. */
export class Reducer {
  private readonly steps: readonly Reduction[];
  private readonly dialect: Dialect;
  private readonly warningCount: number;
  private readonly resumptions = new WeakMap<Candidate, Position>();
  private readonly tested = new Set<string>();
  private readonly broken = new Set<Reduction>();
  /** A step may make the module larger on the way to a smaller one. */
  private current: Uint8Array;
  private smallest: Uint8Array;
  /** `current`, read and never edited. */
  private view: Module;
  private position: Position;

  /** Throws an `IrError` if the input is not valid. */
  constructor(
    input: Uint8Array,
    private readonly options: ReduceOptions,
  ) {
    this.view = options.read(input);
    const faults = verifyModule(this.view);
    if (faults.length > 0) throw new IrError(faults);
    this.dialect = this.view.dialect;
    this.warningCount = this.view.warnings.length;
    this.steps = [...(options.registry?.extensions(reductions) ?? []), ...BUILT_IN_REDUCTIONS];
    this.current = this.smallest = input;
    this.position = { step: 0, width: undefined, end: 0, sizeToBeat: Infinity };
    this.tested.add(digestOf(input));
  }

  /** The smallest interesting module so far. */
  get best(): Uint8Array {
    return this.smallest;
  }

  /** The next module to test, if all since the last `accept` fail. Undefined when the search would then be over. */
  next(): Candidate | undefined {
    for (;;) {
      const { step, width, end, sizeToBeat } = this.position;
      const reduction = this.steps.at(step);
      if (reduction === undefined) {
        if (this.smallest.length >= sizeToBeat) return undefined;
        this.position = { step: 0, width: undefined, end: 0, sizeToBeat: this.smallest.length };
      } else if (end > 0) {
        const start = Math.max(0, end - width!);
        this.position = { ...this.position, end: start };
        const bytes = this.attempt(reduction, () => this.make(reduction, start, end));
        if (bytes === undefined || this.tested.has(digestOf(bytes))) continue;
        const candidate = { bytes, reduction: reduction.name };
        this.resumptions.set(candidate, this.position);
        return candidate;
      } else {
        const count = width === 1 ? 0 : (this.attempt(reduction, () => reduction.find(this.view).length) ?? 0);
        const narrower = width === undefined ? count : Math.ceil(Math.min(width, count) / 2);
        this.position =
          count === 0
            ? { step: step + 1, width: undefined, end: 0, sizeToBeat }
            : { step, width: narrower, end: count, sizeToBeat };
      }
    }
  }

  /** The candidate is interesting: the search goes on from it. Those that were handed out after it are void. */
  accept(candidate: Candidate): void {
    this.position = this.resumptions.get(candidate)!;
    this.current = candidate.bytes;
    if (candidate.bytes.length <= this.smallest.length) this.smallest = candidate.bytes;
    this.view = this.options.read(candidate.bytes);
    this.tested.add(digestOf(candidate.bytes));
  }

  /** The candidate is not interesting, so the same bytes are not handed out again. */
  reject(candidate: Candidate): void {
    this.tested.add(digestOf(candidate.bytes));
  }

  private make(reduction: Reduction, start: number, end: number): Uint8Array | undefined {
    const module = this.readCurrent();
    const items = reduction.find(module).slice(start, end);
    const editCount = module.editCount;
    if (items.length > 0) reduction.apply(items, module);
    if (module.editCount === editCount) return undefined;
    module.dropUnreferenced();
    // Broken debug info is only a warning, but LLVM's tools would drop all of it.
    if (verifyModule(module).length > 0 || module.warnings.length > this.warningCount) return undefined;
    return this.options.write(module);
  }

  /** Text is known by its spellings, and once those that told its dialect have gone it could pass for another. */
  private readCurrent(): Module {
    const { dialect } = this;
    const read = this.options.read(this.current);
    if (Object.entries(dialect).every(([key, value]) => read.dialect[key as keyof Dialect] === value)) return read;
    const module = new Module({ name: read.name, dialect, triple: read.triple, dataLayout: read.dataLayout.text });
    copyModule(read, module);
    keepContainer(read, module);
    return module;
  }

  /** An edit refuses what would break the IR by throwing, and so does a format that cannot hold the result. */
  private attempt<T>(reduction: Reduction, action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      if (error instanceof IrError || BUILT_IN_REDUCTIONS.includes(reduction) || this.broken.has(reduction))
        return undefined;
      this.broken.add(reduction);
      this.options.warn?.({ severity: 'warning', message: `the reduction '${reduction.name}' threw ${String(error)}` });
      return undefined;
    }
  }
}

/** The smallest module found for which `isInteresting` holds, as it must for the input. */
export function reduceModule(
  input: Uint8Array,
  isInteresting: (bytes: Uint8Array) => boolean,
  options: ReduceOptions,
): Uint8Array {
  const reducer = new Reducer(input, options);
  if (!isInteresting(input)) throw new IrError([{ severity: 'error', message: 'the input itself is not interesting' }]);
  for (let candidate = reducer.next(); candidate !== undefined; candidate = reducer.next()) {
    if (isInteresting(candidate.bytes)) reducer.accept(candidate);
    else reducer.reject(candidate);
  }
  return reducer.best;
}

function digestOf(bytes: Uint8Array): string {
  return String.fromCharCode(...sha256(bytes));
}
