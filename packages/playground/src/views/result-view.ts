/** The whole module after the last pass, converted to another dialect if one is chosen. */
import { EditorState } from '@codemirror/state';
import { RELEASES } from '@gpuir/ir-core';
import { irExtensions, mountEditor, replaceText } from '../editor/code-mirror.js';
import type { InputEditor } from '../editor/input-editor.js';
import { byId, type Child, emptyState, fill } from '../page/elements.js';
import { LatestAnswer, type WorkerClient } from '../page/worker-client.js';
import type { ValidRun } from '../protocol.js';
import { problemsOf } from './problems.js';
import { remarksOf } from './remarks.js';
import type { View } from './view.js';

const DIALECTS = ['dxil', 'nvvm', ...RELEASES.map((release) => `llvm${release}`).reverse()];

export class ResultView implements View {
  private readonly editor = mountEditor(byId('output'), 'Resulting IR', [irExtensions, EditorState.readOnly.of(true)]);
  private readonly menu = byId<HTMLSelectElement>('dialect');
  private readonly answer = new LatestAnswer((message) => this.showInstead(emptyState('No result', message)));
  private hasResult = false;

  constructor(
    private readonly worker: WorkerClient,
    private readonly input: InputEditor,
  ) {
    this.menu.append(...DIALECTS.map((dialect) => new Option(dialect)));
    this.menu.addEventListener('change', () => this.draw());
  }

  /** '' if the module stays in its own. */
  get dialect(): string {
    return this.menu.value;
  }

  set dialect(name: string) {
    this.menu.value = DIALECTS.includes(name) ? name : '';
  }

  show({ pipelineError }: ValidRun): void {
    this.hasResult = pipelineError === undefined;
    this.draw();
  }

  reset(): void {
    replaceText(this.editor, '');
  }

  private draw(): void {
    const { dialect } = this;
    if (!this.hasResult) return this.showInstead(emptyState('No result', 'Mend the pipeline above.'));
    if (dialect === '') return void this.answer.show(this.worker.ask('output'), (text) => this.showText(text, []));
    void this.answer.show(this.worker.ask('convert', dialect), (result) => {
      if ('text' in result) return this.showText(result.text, remarksOf(result.remarks, this.input));
      const heading = { title: `This cannot be converted to ${dialect}`, detail: 'Choose another, or edit the input.' };
      this.showInstead(problemsOf(heading, result.faults, this.input));
    });
  }

  private showText(text: string, remarks: readonly Child[]): void {
    fill(byId('no-output'), []);
    fill(byId('conversion-remarks'), remarks);
    byId('output').hidden = false;
    replaceText(this.editor, text);
  }

  private showInstead(reason: HTMLElement): void {
    this.answer.forget();
    byId('output').hidden = true;
    fill(byId('conversion-remarks'), []);
    fill(byId('no-output'), [reason]);
  }
}
