/** Runs a pipeline one pass at a time, and keeps the module's text and what the pass said at each step. */
import { inputLocationOf, Module } from '@gpuir/ir-core';
import { printModule, reportInstrument, runPasses, timingInstrument } from '@gpuir/toolkit';
import type { Remark, Step } from '../protocol.js';
import { registry } from './registry.js';

export interface RecordedStep {
  readonly summary: Step;
  readonly before: string;
  readonly after: string;
  readonly remarks: readonly Remark[];
  readonly statistics: ReadonlyMap<string, number>;
  readonly report: string;
}

export interface History {
  readonly module: Module;
  /** The steps that finished, and the text after the last of them. */
  readonly steps: readonly RecordedStep[];
  readonly text: string;
  readonly error: string | undefined;
}

/** Edits the module, which must be valid. */
export function runSteps(module: Module, pipeline: string): History {
  const steps: RecordedStep[] = [];
  let text = printModule(module);
  try {
    for (const name of stepsOf(pipeline)) {
      const step = runStep(module, name, text);
      steps.push(step);
      text = step.after;
    }
    return { module, steps, text, error: undefined };
  } catch (error) {
    return { module, steps, text, error: (error as Error).message };
  }
}

export function countInstructions(module: Module): number {
  return module.definitions().reduce((sum, fn) => sum + fn.instructions().length, 0);
}

/** Once the syntax has been checked, nesting says nothing that the order does not. */
function stepsOf(pipeline: string): string[] {
  checkSyntax(pipeline);
  const items = pipeline.replace(/\b(?:module|function)\(|\)/g, '').split(',');
  return items.map((item) => item.trim()).filter((item) => item !== '');
}

/** A run that gets as far as its first step has read the whole pipeline. What a pass makes of no module is no fault. */
function checkSyntax(pipeline: string): void {
  let isRead = false;
  try {
    runPasses(new Module(), pipeline, registry, { instruments: [{ beforeStep: () => (isRead = true) }] });
  } catch (error) {
    if (!isRead) throw error;
  }
}

function runStep(module: Module, name: string, before: string): RecordedStep {
  const remarks: Remark[] = [];
  const statistics = new Map<string, number>();
  const timings = new Map<string, number>();
  const size = countInstructions(module);
  let report = '';
  runPasses(module, name, registry, {
    instruments: [
      {
        remark: (_, { kind, message, at }) => remarks.push({ kind, message, line: at && inputLocationOf(at)?.line }),
        count: (_, what, amount) => amount !== 0 && statistics.set(what, (statistics.get(what) ?? 0) + amount),
      },
      reportInstrument((text) => (report += text)),
      timingInstrument(timings),
    ],
  });
  const after = printModule(module);
  const [milliseconds = 0] = timings.values();
  const summary = { name, milliseconds, changed: after !== before, growth: countInstructions(module) - size };
  return { summary, before, after, remarks, statistics, report };
}
