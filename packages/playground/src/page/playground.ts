/** Ties the editor and the pipeline field to the worker, and hands each run to the view that is showing. */
import { InputEditor } from '../editor/input-editor.js';
import { PipelineField } from '../editor/pipeline-field.js';
import type { Setting } from '../editor/replacements.js';
import { type Example, textOf, type ViewName } from '../examples.js';
import type { Job, Run, SaveRequest, Spot } from '../protocol.js';
import { GraphView } from '../views/graph-view.js';
import { InfoView } from '../views/info-view.js';
import { LaunchView } from '../views/launch-view.js';
import { LintView } from '../views/lint-view.js';
import { PassesView } from '../views/passes-view.js';
import { problemsOf } from '../views/problems.js';
import { ResultView } from '../views/result-view.js';
import type { View } from '../views/view.js';
import { button, byId, counted, emptyState, fill, sentence } from './elements.js';
import { download } from './files.js';
import { hideNotice, showNotice } from './notice.js';
import type { Session } from './session.js';
import { keepSession } from './storage.js';
import { Tabs } from './tabs.js';
import { LatestAnswer, WorkerClient } from './worker-client.js';

const TYPING_PAUSE_MILLISECONDS = 350;
/** Shorter work would only make the page flicker. */
const NOTICEABLE_MILLISECONDS = 300;
const LARGEST_FILE_MEGABYTES = 50;

export class Playground {
  private readonly worker = new WorkerClient((busy) => this.showBusy(busy));
  private readonly editor: InputEditor = new InputEditor(byId('editor'), {
    onEdit: () => {
      hideNotice('replaced');
      this.runSoon();
    },
    onReplace: (setting, isUndone) => this.showInput(setting, isUndone),
    setting: () => ({ ...this.origin, ...this.choices }),
  });
  private readonly pipeline = new PipelineField(byId('pipeline'), {
    onChange: () => this.runSoon(),
    onSubmit: () => this.run(),
  });
  private readonly tabs = new Tabs(() => this.showView());
  private readonly views = {
    passes: new PassesView(this.worker, this.editor),
    graph: new GraphView(this.worker, this.editor),
    lint: new LintView(this.editor, (spot) => this.pointAt(spot)),
    launch: new LaunchView(this.worker, this.editor, {
      settle: () => this.settle(),
      pointAt: (spot) => this.pointAt(spot),
    }),
    info: new InfoView(this.worker),
    result: new ResultView(this.worker, this.editor),
  } satisfies Record<ViewName, View>;
  private readonly running = new LatestAnswer((message) => this.showNoRun('gpuir failed', message));
  private readonly listing = new LatestAnswer((message) => this.showNoRun('gpuir failed', message));
  private readonly opening = new LatestAnswer((message) => {
    showNotice('error', message);
    this.run(); // The file may have displaced a run of the text that stays.
  });
  private readonly saving = new LatestAnswer((message) => showNotice('error', `Nothing was downloaded: ${message}`));

  private origin: Pick<Session, 'name' | 'original' | 'example'> = { name: '', original: undefined, example: '' };
  private latest: Run | undefined;
  /** Resolves when the run that was last started is on show. */
  private shown = Promise.resolve();
  /** The views that have not been shown the latest run. */
  private outdated = new Set<View>();
  private typingTimer: number | undefined;
  private busyTimer: number | undefined;

  constructor() {
    byId('run').addEventListener('click', () => (document.body.classList.contains('busy') ? this.stop() : this.run()));
    byId('results').addEventListener('change', () => this.keep());
    addEventListener('pagehide', () => this.keep());
    addEventListener('beforeunload', () => this.keep());
  }

  get session(): Session {
    return { ...this.origin, ...this.choices, text: this.editor.text, view: this.tabs.current };
  }

  open({ text, view, ...setting }: Session): void {
    this.editor.replace(text, setting);
    this.tabs.select(view);
  }

  openExample(example: Example): Promise<void> {
    const { name, pipeline, view, launchFile = '' } = example;
    return this.opening.show(textOf(example), (text) =>
      this.open({
        name: `${name}.ll`,
        text,
        original: undefined,
        example: name,
        pipeline,
        dialect: '',
        launchFile,
        view,
      }),
    );
  }

  async openFile(file: File): Promise<void> {
    const { name, size } = file;
    if (size > LARGEST_FILE_MEGABYTES * 2 ** 20)
      return showNotice('error', `${name} is over ${LARGEST_FILE_MEGABYTES} MB. Use the gpuir command for it.`);
    clearTimeout(this.typingTimer);
    const opened = file.arrayBuffer().then(async (buffer) => {
      const bytes = new Uint8Array(buffer);
      return { bytes, ...(await this.worker.askInstead('open', { name, bytes })) };
    });
    await this.opening.show(opened, ({ bytes, text, disassembled }) =>
      this.editor.replace(text, { name, original: disassembled ? bytes : undefined, example: '' }),
    );
  }

  /** Saves the result of what is on screen, whether or not that has been run yet. */
  async download(format: SaveRequest['format']): Promise<void> {
    const request = { ...this.job, dialect: this.views.result.dialect, format };
    const file = this.settle().then(() => this.worker.ask('save', request));
    await this.saving.show(file, ({ bytes, warnings }) => {
      download(request.name, format, bytes);
      if (warnings.length > 0) showNotice('news', warnings.map(sentence).join('\n'));
      else hideNotice('error');
    });
  }

  private get choices(): Pick<Session, 'pipeline' | 'dialect' | 'launchFile'> {
    return { pipeline: this.pipeline.text, dialect: this.views.result.dialect, launchFile: this.views.launch.file };
  }

  private get job(): Job {
    const { name, original } = this.origin;
    return { name, original, text: this.editor.text, pipeline: this.pipeline.text };
  }

  /** The editor's whole text has been replaced, or that has been undone. */
  private showInput({ pipeline, dialect, launchFile, ...origin }: Setting, isUndone: boolean): void {
    const replaced = this.origin.name;
    this.origin = origin;
    if (pipeline !== undefined) this.pipeline.setText(pipeline);
    if (dialect !== undefined) this.views.result.dialect = dialect;
    if (launchFile !== undefined) this.views.launch.file = launchFile;
    byId('file-name').textContent = byId('file-name').title = origin.name;
    byId<HTMLSelectElement>('examples').value = origin.example;
    byId('disassembled').hidden = origin.original === undefined;
    const undo = button('control', ['Undo'], () => this.editor.undo());
    if (isUndone || replaced === '') hideNotice();
    else showNotice('replaced', `This took the place of ${replaced}.`, undo);
    for (const view of Object.values<View>(this.views)) view.reset?.();
    this.showNoRun(`Reading ${origin.name}…`, '');
    this.run();
  }

  private keep(): void {
    // A tab that has opened nothing yet must not overwrite what another kept.
    if (this.origin.name !== '') byId('not-kept').hidden = keepSession(this.session);
  }

  private runSoon(): void {
    // The answer on its way is about text that is gone, and its lines would be wrong. So may the last error be.
    this.running.forget();
    clearTimeout(this.typingTimer);
    byId('results').setAttribute('aria-busy', 'true');
    byId<HTMLButtonElement>('download').disabled = false;
    const whenReady = (): void => {
      if (!this.pipeline.isCompleting) return this.run();
      byId('pipeline-error').textContent = '';
      this.runSoon();
    };
    this.typingTimer = setTimeout(whenReady, TYPING_PAUSE_MILLISECONDS);
  }

  private run(): void {
    clearTimeout(this.typingTimer);
    this.typingTimer = undefined;
    byId('results').setAttribute('aria-busy', 'true');
    this.keep();
    this.shown = this.running.show(this.worker.askInstead('run', this.job), (run) => {
      // This is tried after each run until it works, since any question may be lost with its worker.
      if (this.pipeline.listing === undefined)
        void this.listing.show(this.worker.ask('definitions'), (listing) => (this.pipeline.listing = listing));
      this.showRun(run);
    });
  }

  /** Resolves when the worker has run what is on screen. */
  private settle(): Promise<void> {
    if (this.typingTimer !== undefined) this.run();
    return this.shown;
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
    this.views.graph.target = undefined;
    const valid = run?.valid ? run : undefined;
    this.editor.showProblems(run?.diagnostics.items ?? [], valid?.lint.findings.items ?? []);
    byId('input-summary').textContent = summaryOf(run);
    byId('input-summary').classList.toggle('failed', run?.valid === false);
    byId('pipeline-error').textContent = sentence(valid?.pipelineError ?? '');
    byId('lint-count').textContent = valid?.lint.findings.total ? String(valid.lint.findings.total) : '';
    byId<HTMLButtonElement>('download').disabled = run?.valid === false || valid?.pipelineError !== undefined;
    if (run?.valid === false) {
      const heading = { title: 'The input is not valid IR', detail: 'The passes run again as soon as it is.' };
      fill(byId('no-run'), [problemsOf(heading, run.diagnostics, this.editor)]);
    }
    this.showView();
    byId('results').setAttribute('aria-busy', 'false');
  }

  private showNoRun(title: string, detail: string): void {
    fill(byId('no-run'), [emptyState(title, detail)]);
    this.showRun(undefined);
  }

  private showView(): void {
    const run = this.latest?.valid ? this.latest : undefined;
    const view: View = this.views[this.tabs.current];
    this.tabs.showPanel(run !== undefined);
    byId('no-run').hidden = run !== undefined;
    if (run && this.outdated.delete(view)) view.show(run);
  }

  /** The graph opens there when it is next shown. */
  private pointAt(spot: Spot | undefined): void {
    this.views.graph.target = spot;
    this.outdated.add(this.views.graph);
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
