/** One step for each pass, and under them the chosen step's remarks and diff. */
import type { InputEditor } from '../editor/input-editor.js';
import { byId, type Child, code, element, emptyState, fill, remainderOf } from '../page/elements.js';
import { LatestAnswer, type WorkerClient } from '../page/worker-client.js';
import type { Changes, DiffLine, Step, ValidRun } from '../protocol.js';
import { remarksOf } from './remarks.js';
import type { View } from './view.js';

const SIGNS = { same: '', added: '+', removed: '−' } as const;

export class PassesView implements View {
  private readonly body = byId('changes');
  private readonly answer = new LatestAnswer((message) => fill(this.body, [emptyState('No diff', message)]));
  private names: readonly string[] = [];
  private chosen = 0;

  constructor(
    private readonly worker: WorkerClient,
    private readonly editor: InputEditor,
  ) {}

  show({ steps, pipelineError }: ValidRun): void {
    // A step that was just typed is the one that its author wants to see.
    const typed = this.names.length === 0 ? -1 : steps.findIndex(({ name }, index) => name !== this.names[index]);
    this.chosen = typed >= 0 ? typed : Math.max(0, Math.min(this.chosen, steps.length - 1));
    if (pipelineError === undefined) this.names = steps.map(({ name }) => name);
    const cards = steps.map((step, index) => this.cardOf(step, index));
    fill(byId('steps'), cards);
    if (steps.length > 0) {
      cards[this.chosen].scrollIntoView({ block: 'nearest', inline: 'nearest' });
      return this.choose(steps[this.chosen], this.chosen);
    }
    this.answer.forget();
    fill(this.body, [
      pipelineError === undefined
        ? emptyState('No passes yet', 'Name some in the pipeline above, such as mem2reg,instsimplify,dce.')
        : emptyState('No pass has run', 'Mend the pipeline above. Press ↓ there for the list of names.'),
    ]);
  }

  reset(): void {
    this.names = [];
    this.chosen = 0;
    fill(this.body, []);
  }

  private cardOf(step: Step, index: number): HTMLElement {
    const radio = Object.assign(element('input'), { type: 'radio', name: 'step', checked: index === this.chosen });
    radio.addEventListener('change', () => this.choose(step, index));
    const time = step.milliseconds < 0.1 ? '<0.1' : step.milliseconds.toFixed(step.milliseconds < 10 ? 1 : 0);
    return element('label', step.changed ? 'step' : 'step idle', [
      radio,
      element('span', 'name', [step.name]),
      element('span', 'figures', [`${effectOf(step)} · ${time} ms`]),
    ]);
  }

  private choose(step: Step, index: number): void {
    this.chosen = index;
    void this.answer.show(this.worker.ask('changes', index), (changes) => {
      fill(this.body, [this.remarksOf(changes), bodyOf(step, changes)]);
      this.body.scrollTop = 0;
    });
  }

  private remarksOf({ remarks, statistics }: Changes): Child {
    if (remarks.total + statistics.length === 0) return undefined;
    const counts = statistics.map(([what, count]) => `${what}: ${count.toLocaleString('en')}`).join(' · ');
    return element('div', 'remarks', [
      counts && element('p', 'remark', [element('span', 'badge', ['counts']), element('span', '', [counts])]),
      ...remarksOf(remarks, this.editor),
    ]);
  }
}

function effectOf({ changed, growth }: Step): string {
  if (!changed) return 'no change';
  if (growth === 0) return 'changed';
  const size = Math.abs(growth);
  return `${growth < 0 ? '−' : '+'}${size.toLocaleString('en')} instruction${size === 1 ? '' : 's'}`;
}

function bodyOf({ name, changed }: Step, { diff, report }: Changes): HTMLElement {
  if (report.total > 0) {
    const lines = report.items.map((text, index): DiffLine => ({ kind: 'same', text, after: index + 1 }));
    return listing(lines, remainderOf(report, 'line'), `What ${name} printed`);
  }
  if (!changed) return emptyState('No change', `${name} left the module as it was.`);
  if (diff.lines.length === 0) return emptyState('No change of substance', `${name} changed only names or order.`);
  const cut =
    !diff.complete && element('p', 'aside', ['The diff is cut short here. The whole module is under Result.']);
  return listing(diff.lines, cut, `What ${name} changed`);
}

function listing(lines: readonly DiffLine[], ending: Child, label: string): HTMLElement {
  const scroller = element('div', 'diff', [element('div', '', [...lines.map(lineOf), ending])]);
  const last = lines.reduce((most, { before = 0, after = 0 }) => Math.max(most, before, after), 0);
  scroller.style.setProperty('--digits', String(String(last).length));
  return Object.assign(scroller, { tabIndex: 0, role: 'region', ariaLabel: label });
}

function lineOf({ kind, text, before, after, emphasis }: DiffLine): HTMLElement {
  if (kind === 'heading') return element('div', 'heading', [text]);
  return element('div', `line ${kind}`, [
    element('span', 'number', [before?.toString()]),
    element('span', 'number', [after?.toString()]),
    element('span', 'sign', [SIGNS[kind]]),
    code(text, emphasis),
  ]);
}
