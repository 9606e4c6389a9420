/** Holds the input and what the passes made of it, so that the page can ask for one piece at a time. */
import { type Diagnostic, IrError, type Module, printName, verifyModule } from '@gpuir/ir-core';
import { listDefinitions, printModule, readModule, type RegistryListing } from '@gpuir/toolkit';
import {
  capped,
  type Changes,
  type Explanation,
  type Graph,
  type GraphRequest,
  type Questions,
  type Refusal,
  type Run,
} from '../protocol.js';
import { diffModules } from './diff.js';
import { findingsOf } from './findings.js';
import { FunctionGraph, whyTooLarge } from './function-graph.js';
import { shortened } from './notes.js';
import { registry } from './registry.js';
import { countInstructions, type History, runSteps } from './steps.js';

const MOST_DIAGNOSTICS = 100;
const MOST_FUNCTIONS = 5000;
const MOST_REMARKS = 100;
const MOST_REPORT_LINES = 1500;

export class Workspace implements Questions {
  private latest: { readonly input: Module; readonly history: History } | undefined;
  private shown: FunctionGraph | undefined;

  definitions(): RegistryListing {
    return listDefinitions(registry);
  }

  /** Plain text is kept as it was written, errors and all. Anything else is the reader's to accept or refuse. */
  open({ name, bytes }: { name: string; bytes: Uint8Array }): { text: string; disassembled: boolean } {
    const text = new TextDecoder().decode(bytes);
    if (!/[\0\ufffd]/.test(text)) return { text, disassembled: false };
    return { text: printModule(readModule(bytes, { name })), disassembled: true };
  }

  run({ name, text, pipeline }: { name: string; text: string; pipeline: string }): Run {
    this.latest = this.shown = undefined;
    const input = readValid(text, name);
    if ('faults' in input) return { valid: false, diagnostics: capped(input.faults, MOST_DIAGNOSTICS) };
    const history = runSteps(readModule(text, { name }), pipeline);
    this.latest = { input, history };
    return {
      valid: true,
      diagnostics: capped(input.warnings, MOST_DIAGNOSTICS),
      functions: capped(input.definitions().map(printName), MOST_FUNCTIONS),
      instructions: countInstructions(input),
      steps: history.steps.map(({ summary }) => summary),
      pipelineError: history.error,
      ...findingsOf(input),
    };
  }

  changes(step: number): Changes {
    const { before, after, remarks, statistics, report } = this.current.history.steps[step];
    return {
      diff: diffModules(before, after),
      remarks: capped(remarks, MOST_REMARKS),
      statistics: [...statistics],
      report: capped(
        report === ''
          ? []
          : report
              .trimEnd()
              .split('\n')
              .map((line) => shortened(line)),
        MOST_REPORT_LINES,
      ),
    };
  }

  graph({ stage, functionIndex, colouring, characterWidth }: GraphRequest): Graph | Refusal {
    const { input, history } = this.current;
    if (stage === 'result' && history.error !== undefined) return { refusal: 'The pipeline has an error.' };
    const fn = (stage === 'input' ? input : history.module).definitions().at(functionIndex);
    if (fn === undefined) return { refusal: 'The module has no function with a body.' };
    const refusal = whyTooLarge(fn);
    if (refusal !== undefined) return { refusal };
    this.shown = new FunctionGraph(fn, colouring);
    return this.shown.layOut(characterWidth);
  }

  explain(row: number): Explanation {
    if (this.shown === undefined) throw new Error('no graph is shown');
    return this.shown.explain(row);
  }

  output(): string {
    const { text, error } = this.current.history;
    if (error !== undefined) throw new Error(error);
    return text;
  }

  private get current(): { readonly input: Module; readonly history: History } {
    if (this.latest === undefined) throw new Error('no valid module has been run');
    return this.latest;
  }
}

function readValid(text: string, name: string): Module | { readonly faults: readonly Diagnostic[] } {
  try {
    const module = readModule(text, { name });
    const faults = verifyModule(module);
    return faults.length === 0 ? module : { faults };
  } catch (error) {
    if (error instanceof IrError) return { faults: error.diagnostics };
    throw error;
  }
}
