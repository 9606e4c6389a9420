/** Shows the IR around each pass, under the headers that LLVM prints and Compiler Explorer parses. */
import { type GlobalValue, type Module, printFunction, printGlobal, printModule, printName } from '@gpuir/ir-core';
import type { Instrument, StepRun } from '@gpuir/pass-registry';
import { unifiedDiff } from './unified-diff.js';

/** When to show the IR. */
export interface DumpOptions {
  /** Before every pass. */
  readonly before?: boolean;
  /** After every pass, after each that changed something, or after those as a diff. */
  readonly after?: 'all' | 'changed' | 'diff';
  /** Also before the passes with these names. */
  readonly beforePasses?: readonly string[];
  /** Also after the passes with these names, whether or not they changed anything. */
  readonly afterPasses?: readonly string[];
  /** Show only the functions with these names, of a module pass too. */
  readonly functions?: readonly string[];
  /** Words how two printed texts differ, for `diff`. By default they are compared line by line. */
  readonly compare?: (before: string, after: string, title: string) => string;
}

/** Writes the function that a function pass ran on, under any globals that it added; for a module pass, the module. */
export function dumpInstrument(write: (text: string) => void, options: DumpOptions): Instrument {
  const { beforePasses = [], afterPasses = [], functions, compare = unifiedDiff } = options;
  const known = new WeakMap<Module, Set<GlobalValue>>();
  const isShown = ({ step, fn }: StepRun): boolean =>
    step.kind === 'pass' && (fn === undefined || (functions?.includes(fn.name) ?? true));
  let textBefore = '';
  return {
    beforeStep(run) {
      if (!isShown(run)) return;
      if (!known.has(run.module)) known.set(run.module, new Set(globalsOf(run.module)));
      const before = options.before || beforePasses.includes(run.step.name);
      if (before || options.after === 'diff') textBefore = textOf(run, functions);
      if (before && textBefore !== '') write(`*** IR Dump Before ${run.step.name} ***\n${textBefore}`);
    },
    afterStep(run, changed) {
      if (!isShown(run)) return;
      const after = afterPasses.includes(run.step.name) ? 'all' : options.after;
      if (after === undefined || (after !== 'all' && !changed)) return;
      const seen = known.get(run.module)!;
      const added = changed ? globalsOf(run.module).filter((global) => !seen.has(global)) : [];
      for (const global of added) seen.add(global);
      const header = run.fn && added.length > 0 ? `${added.map((global) => printGlobal(global)).join('\n')}\n\n` : '';
      const text = header + textOf(run, functions);
      const shown = after === 'diff' ? compare(textBefore, text, run.fn ? printName(run.fn) : '') : text;
      if (shown !== '') write(`*** IR Dump After ${run.step.name} ***\n${shown}`);
    },
  };
}

function textOf({ module, fn }: StepRun, functions: readonly string[] | undefined): string {
  if (fn) return printFunction(fn);
  if (functions === undefined) return printModule(module);
  return module
    .definitions()
    .filter((each) => functions.includes(each.name))
    .map((each) => printFunction(each))
    .join('\n');
}

function globalsOf(module: Module): GlobalValue[] {
  return [...module.variables(), ...module.aliases(), ...module.functions()];
}
