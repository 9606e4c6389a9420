/** Launches the input's kernel when asked to, never by itself, and shows its findings and buffers. */
import type { InputEditor } from '../editor/input-editor.js';
import { byId, counted, element, emptyState, fill, sentence } from '../page/elements.js';
import { LatestAnswer, type WorkerClient } from '../page/worker-client.js';
import type { Launch } from '../protocol.js';
import { bufferCard } from './buffer-card.js';
import { findingCards, type PointAt } from './finding-cards.js';
import type { View } from './view.js';

interface Host {
  /** Resolves when the worker has the text that is on screen. */
  settle(): Promise<void>;
  readonly pointAt: PointAt;
}

export class LaunchView implements View {
  private readonly field = byId<HTMLTextAreaElement>('launch-file');
  private readonly outcome = byId('launch-outcome');
  private readonly answer = new LatestAnswer((message) =>
    fill(this.outcome, [emptyState('It could not run', sentence(message))]),
  );

  constructor(
    private readonly worker: WorkerClient,
    private readonly editor: InputEditor,
    private readonly host: Host,
  ) {
    byId('start-launch').addEventListener('click', () => this.launch());
    byId('draft-launch').addEventListener('click', () => this.draft());
    this.field.addEventListener('input', () => this.offerDraft());
  }

  get file(): string {
    return this.field.value;
  }

  set file(text: string) {
    this.field.value = text;
    this.offerDraft();
  }

  /** The last launch was of another text, so its lines would be wrong. */
  show(): void {
    this.answer.forget();
    const detail = 'Launch runs the input on your CPU, and finds races, stray accesses and values never written.';
    fill(this.outcome, [emptyState('Not launched yet', detail)]);
  }

  /** A draft never overwrites what the user wrote. */
  private offerDraft(): void {
    byId('draft-launch').hidden = this.file.trim() !== '';
  }

  private async draft(): Promise<void> {
    await this.host.settle();
    await this.answer.show(this.worker.ask('draftLaunch'), (text) => (this.file ||= text));
  }

  private async launch(): Promise<void> {
    await this.host.settle();
    fill(this.outcome, [emptyState('Launching…', '')]);
    await this.answer.show(this.worker.ask('launch', this.file), (launch) => this.showLaunch(launch));
  }

  private showLaunch({ workItems, findings, buffers, output, notes }: Launch): void {
    const summary = `${counted(workItems, 'work-item')} ran: ${counted(findings.total, 'finding')}`;
    const printed = [element('header', '', [element('h3', '', ['It printed'])]), element('pre', '', [output])];
    const cards = [
      Object.assign(element('h3', '', [summary]), { role: 'status' }),
      ...notes.map((note) => element('p', 'caution', [sentence(note)])),
      ...findingCards(findings, this.editor, this.host.pointAt),
      output !== '' && element('section', 'card neutral', printed),
      ...buffers.map(bufferCard),
    ];
    fill(this.outcome, [element('div', 'cards', cards)]);
  }
}
