/** Holds the input and what the passes made of it, so that the page can ask for one piece at a time. */
import { type Diagnostic, IrError, type Module, printName, verifyModule } from '@gpuir/ir-core';
import { listDefinitions, printModule, readModule, type RegistryListing } from '@gpuir/toolkit';
import {
  capped,
  type Changes,
  type Converted,
  type Explanation,
  type Graph,
  type GraphRequest,
  type InfoSection,
  type Job,
  type Launch,
  type OpenedFile,
  type Questions,
  type Refusal,
  type Run,
  type SavedFile,
  type SaveRequest,
} from '../protocol.js';
import { linted } from './findings.js';
import { FunctionGraph, whyTooLarge } from './function-graph.js';
import { namesOf, shortened } from './notes.js';
import { registry } from './registry.js';
import { openFile } from './sources.js';
import { countInstructions, type History, runSteps } from './steps.js';

const MOST_DIAGNOSTICS = 100;
const MOST_FUNCTIONS = 5000;
const MOST_REMARKS = 100;
const MOST_REPORT_LINES = 1500;

interface Latest {
  readonly job: Job;
  readonly input: Module;
  readonly history: History;
}

export class Workspace implements Questions {
  private latest: Latest | undefined;
  private shown: FunctionGraph | undefined;

  definitions(): RegistryListing {
    return listDefinitions(registry);
  }

  open({ name, bytes }: { name: string; bytes: Uint8Array }): OpenedFile {
    return openFile(name, bytes);
  }

  async save(request: SaveRequest): Promise<SavedFile> {
    return (await import('./tools/saving.js')).fileOf(request);
  }

  run(job: Job): Run {
    const { name, text, pipeline } = job;
    this.latest = this.shown = undefined;
    const input = readValid(text, name);
    if ('faults' in input) return { valid: false, diagnostics: capped(input.faults, MOST_DIAGNOSTICS) };
    const history = runSteps(readModule(text, { name }), pipeline);
    this.latest = { job, input, history };
    return {
      valid: true,
      diagnostics: capped(input.warnings, MOST_DIAGNOSTICS),
      functions: capped(namesOf(input.definitions()), MOST_FUNCTIONS),
      instructions: countInstructions(input),
      steps: history.steps.map(({ summary }) => summary),
      pipelineError: history.error,
      lint: linted(input).lint,
    };
  }

  async changes(step: number): Promise<Changes> {
    const { before, after, remarks, statistics, report } = this.current.history.steps[step];
    return {
      diff: (await import('./diff.js')).diffOf(before, after),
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

  graph({ stage, function: name, kernel, colouring, characterWidth }: GraphRequest): Graph | Refusal {
    const { input, history } = this.current;
    if (stage === 'result' && history.error !== undefined) return { refusal: 'The pipeline has an error.' };
    const definitions = (stage === 'input' ? input : history.module).definitions();
    const fn = definitions.find((each) => name === undefined || printName(each) === name);
    if (fn === undefined)
      return { refusal: name === undefined ? 'The module has no function with a body.' : `The passes erased ${name}.` };
    const refusal = whyTooLarge(fn);
    if (refusal !== undefined) return { refusal };
    this.shown = new FunctionGraph(fn, colouring, kernel);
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

  async convert(dialect: string): Promise<Converted> {
    const { converted } = await import('./tools/conversion.js');
    try {
      const { module, remarks } = converted(this.current.history.module, dialect);
      return { text: printModule(module), remarks: capped(remarks, MOST_REMARKS) };
    } catch (error) {
      if (error instanceof IrError) return { faults: capped(error.diagnostics, MOST_DIAGNOSTICS) };
      throw error;
    }
  }

  async info(): Promise<InfoSection[]> {
    return (await import('./tools/info.js')).infoOf(this.current.job);
  }

  async draftLaunch(): Promise<string> {
    return (await import('./tools/launch-draft.js')).draftLaunchFile(this.current.input);
  }

  async launch(launchFile: string): Promise<Launch> {
    return (await import('./tools/launch.js')).launch(this.current.input, launchFile);
  }

  private get current(): Latest {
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
