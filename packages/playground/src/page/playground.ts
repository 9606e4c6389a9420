/** Ties the editor and the pipeline field to the worker, and hands each run to the view that is showing. */
import { InputEditor } from '../editor/input-editor.js';
import { PipelineField } from '../editor/pipeline-field.js';
import { type Example, textOf, type ViewName } from '../examples.js';
import type { Run } from '../protocol.js';
import { GraphView } from '../views/graph-view.js';
import { LintView } from '../views/lint-view.js';
import { PassesView } from '../views/passes-view.js';
import { problemsOf } from '../views/problems.js';
import { ResultView } from '../views/result-view.js';
import type { View } from '../views/view.js';
import { byId, counted, emptyState, fill, sentence } from './elements.js';
import { download } from './files.js';
import { Tabs } from './tabs.js';
import { LatestAnswer, WorkerClient } from './worker-client.js';

const TYPING_PAUSE_MILLISECONDS = 350;
/** Shorter work would only make the page flicker. */
const NOTICEABLE_MILLISECONDS = 300;
const LARGEST_FILE_MEGABYTES = 50;

export class Playground {
  private readonly worker = new WorkerClient((busy) => this.showBusy(busy));
  private readonly editor = new InputEditor(byId('editor'), () => this.runSoon());
  private readonly pipeline = new PipelineField(byId('pipeline'), {
    onChange: () => this.runSoon(),
    onSubmit: () => this.run(),
  });
  private readonly tabs = new Tabs(() => this.showView());
  private readonly views: Readonly<Record<ViewName, View>> = {
    passes: new PassesView(this.worker, this.editor),
    graph: new GraphView(this.worker, this.editor),
    lint: new LintView(this.editor),
    result: new ResultView(this.worker),
  };
  private readonly running = new LatestAnswer((message) => this.showNoRun('gpuir failed', message));
  private readonly listing = new LatestAnswer((message) => this.showNoRun('gpuir failed', message));
  private readonly opening = new LatestAnswer((message) => {
    this.showFileError(message);
    this.run(); // The file may have displaced a run of the text that stays.
  });
  private readonly saving = new LatestAnswer((message) => this.showFileError(message));

  private name = '';
  private latest: Run | undefined;
  /** The views that have not been shown the latest run. */
  private outdated = new Set<View>();
  private typingTimer: number | undefined;
  private busyTimer: number | undefined;

  constructor() {
    byId('run').addEventListener('click', () => (document.body.classList.contains('busy') ? this.stop() : this.run()));
    byId('download').addEventListener('click', () => {
      void this.saving.show(this.worker.ask('output'), (text) => download(this.name, text));
    });
    byId('dismiss').addEventListener('click', () => (byId('file-error').hidden = true));
  }

  openExample(example: Example): Promise<void> {
    return this.opening.show(textOf(example), (text) => {
      this.pipeline.setText(example.pipeline);
      this.load(`${example.name}.ll`, text, example.name);
      this.tabs.select(example.view);
    });
  }

  async openFile(file: File): Promise<void> {
    if (file.size > LARGEST_FILE_MEGABYTES * 2 ** 20) {
      return this.showFileError(`${file.name} is over ${LARGEST_FILE_MEGABYTES} MB. Use the gpuir command for it.`);
    }
    clearTimeout(this.typingTimer);
    const opened = file
      .arrayBuffer()
      .then((buffer) => this.worker.askInstead('open', { name: file.name, bytes: new Uint8Array(buffer) }));
    await this.opening.show(opened, ({ text, disassembled }) => {
      this.load(file.name, text, '');
      byId('disassembled').hidden = !disassembled;
    });
  }

  private load(name: string, text: string, exampleName: string): void {
    byId('file-name').textContent = this.name = name;
    byId<HTMLSelectElement>('examples').value = exampleName;
    byId('file-error').hidden = byId('disassembled').hidden = true;
    this.editor.setText(text);
    for (const view of Object.values(this.views)) view.reset?.();
    this.showNoRun(`Reading ${name}…`, '');
    this.run();
  }

  private runSoon(): void {
    // The answer on its way is about text that is gone, and its lines would be wrong.
    this.running.forget();
    clearTimeout(this.typingTimer);
    byId('results').setAttribute('aria-busy', 'true');
    const whenReady = (): void => (this.pipeline.isCompleting ? this.runSoon() : this.run());
    this.typingTimer = setTimeout(whenReady, TYPING_PAUSE_MILLISECONDS);
  }

  private run(): void {
    clearTimeout(this.typingTimer);
    byId('results').setAttribute('aria-busy', 'true');
    const job = { name: this.name, text: this.editor.text, pipeline: this.pipeline.text };
    void this.running.show(this.worker.askInstead('run', job), (run) => {
      this.showRun(run);
      // This is tried after each run until it works, since any question may be lost with its worker.
      if (this.pipeline.listing !== undefined) return;
      void this.listing.show(this.worker.ask('definitions'), (listing) => (this.pipeline.listing = listing));
    });
  }

  private stop(): void {
    clearTimeout(this.typingTimer);
    this.running.forget();
    this.worker.stop();
    this.showNoRun('Stopped', 'Your input is unchanged. Edit it or press Run to start again.');
  }

  private showRun(run: Run | undefined): void {
    this.latest = run;
    this.outdated = new Set(Object.values(this.views));
    const valid = run?.valid ? run : undefined;
    this.editor.showProblems(run?.diagnostics.items ?? [], valid?.findings.items ?? []);
    byId('input-summary').textContent = summaryOf(run);
    byId('input-summary').classList.toggle('failed', run?.valid === false);
    byId('pipeline-error').textContent = sentence(valid?.pipelineError ?? '');
    byId('lint-count').textContent = valid?.findings.total ? String(valid.findings.total) : '';
    byId<HTMLButtonElement>('download').disabled = valid === undefined || valid.pipelineError !== undefined;
    if (run?.valid === false) fill(byId('no-run'), [problemsOf(run.diagnostics, this.editor)]);
    this.showView();
    byId('results').setAttribute('aria-busy', 'false');
  }

  private showNoRun(title: string, detail: string): void {
    fill(byId('no-run'), [emptyState(title, detail)]);
    this.showRun(undefined);
  }

  private showView(): void {
    const run = this.latest?.valid ? this.latest : undefined;
    const view = this.views[this.tabs.current];
    this.tabs.showPanel(run !== undefined);
    byId('no-run').hidden = run !== undefined;
    if (run && this.outdated.delete(view)) view.show(run);
  }

  private showFileError(message: string): void {
    byId('file-error-message').textContent = message;
    byId('file-error').hidden = false;
  }

  private showBusy(busy: boolean): void {
    const show = (): void => {
      document.body.classList.toggle('busy', busy);
      byId('run').textContent = busy ? 'Stop' : 'Run';
    };
    if (busy) {
      this.busyTimer ??= setTimeout(show, NOTICEABLE_MILLISECONDS);
    } else {
      clearTimeout(this.busyTimer);
      this.busyTimer = undefined;
      show();
    }
  }
}

function summaryOf(run: Run | undefined): string {
  if (run === undefined) return '';
  if (!run.valid) return counted(run.diagnostics.total, 'error');
  const warnings = run.diagnostics.total > 0 ? ` · ${counted(run.diagnostics.total, 'warning')}` : '';
  return `${counted(run.functions.total, 'function')} · ${counted(run.instructions, 'instruction')}${warnings}`;
}
