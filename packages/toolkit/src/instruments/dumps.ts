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
}

/** Writes the function that a function pass ran on, under any globals that it added; for a module pass, the module. */
export function dumpInstrument(write: (text: string) => void, { before, after }: DumpOptions): Instrument {
  const known = new WeakMap<Module, Set<GlobalValue>>();
  let textBefore = '';
  return {
    beforeStep(run) {
      if (run.step.kind !== 'pass') return;
      if (!known.has(run.module)) known.set(run.module, new Set(globalsOf(run.module)));
      if (before || after === 'diff') textBefore = textOf(run);
      if (before) write(`*** IR Dump Before ${run.step.name} ***\n${textBefore}`);
    },
    afterStep(run, changed) {
      if (run.step.kind !== 'pass' || after === undefined || (after !== 'all' && !changed)) return;
      const seen = known.get(run.module)!;
      const added = changed ? globalsOf(run.module).filter((global) => !seen.has(global)) : [];
      for (const global of added) seen.add(global);
      const header = run.fn && added.length > 0 ? `${added.map((global) => printGlobal(global)).join('\n')}\n\n` : '';
      const text = header + textOf(run);
      const shown = after === 'diff' ? unifiedDiff(textBefore, text, run.fn ? printName(run.fn) : '') : text;
      if (shown !== '') write(`*** IR Dump After ${run.step.name} ***\n${shown}`);
    },
  };
}

function textOf({ module, fn }: StepRun): string {
  return fn ? printFunction(fn) : printModule(module);
}

function globalsOf(module: Module): GlobalValue[] {
  return [...module.variables(), ...module.aliases(), ...module.functions()];
}
