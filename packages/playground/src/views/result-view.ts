/** The whole module after the last pass. */
import { EditorState } from '@codemirror/state';
import { irExtensions, mountEditor, replaceText } from '../editor/code-mirror.js';
import { byId, emptyState, fill } from '../page/elements.js';
import { LatestAnswer, type WorkerClient } from '../page/worker-client.js';
import type { ValidRun } from '../protocol.js';
import type { View } from './view.js';

export class ResultView implements View {
  private readonly editor = mountEditor(byId('output'), 'Resulting IR', [irExtensions, EditorState.readOnly.of(true)]);
  private readonly answer = new LatestAnswer((message) => this.showNone(message));

  constructor(private readonly worker: WorkerClient) {}

  show({ pipelineError }: ValidRun): void {
    if (pipelineError !== undefined) return this.showNone('Mend the pipeline above.');
    void this.answer.show(this.worker.ask('output'), (text) => {
      fill(byId('no-output'), []);
      byId('output').hidden = false;
      replaceText(this.editor, text);
    });
  }

  reset(): void {
    replaceText(this.editor, '');
  }

  private showNone(reason: string): void {
    this.answer.forget();
    byId('output').hidden = true;
    fill(byId('no-output'), [emptyState('No result', reason)]);
  }
}
