/** The lint findings, each with the steps that lead to it. Every step is a link to its line. */
import type { InputEditor } from '../editor/input-editor.js';
import { button, byId, code, element, emptyState, fill, remainderOf, sentence } from '../page/elements.js';
import type { Finding, Note, ValidRun } from '../protocol.js';
import type { View } from './view.js';

export class LintView implements View {
  constructor(private readonly editor: InputEditor) {}

  show({ findings, lintWarnings }: ValidRun): void {
    const warnings = lintWarnings.map((warning) => element('p', 'caution', [`${sentence(warning)}.`]));
    if (findings.total === 0) {
      const detail = 'Lint looks for barriers that only some work-items of a group reach.';
      return fill(byId('lint'), [emptyState('No findings', detail, warnings)]);
    }
    const cards = findings.items.map((finding) => this.cardOf(finding));
    fill(byId('lint'), [element('div', 'cards', [...warnings, ...cards, remainderOf(findings, 'finding')])]);
  }

  private cardOf(finding: Finding): HTMLElement {
    const { message, rule, kernel, trace } = finding;
    const lines = [...trace.items, finding].map(({ line }) => line);
    const step = (note: Note, words: string): HTMLElement => {
      const place = [note.source, note.line && `line ${note.line}`].filter(Boolean).join(' · ');
      const content = [element('span', 'message', [words]), element('span', 'place', [place]), code(note.ir)];
      return element('li', '', [button('note', content, () => this.editor.mark(note.line, lines))]);
    };
    return element('article', 'card finding', [
      element('header', '', [
        element('h3', '', [sentence(message)]),
        element('p', '', [kernel === null ? rule : `${rule}, in kernel ${kernel}`]),
      ]),
      element('ol', 'trace', [
        ...trace.items.map((note) => step(note, sentence(note.message))),
        step(finding, sentence(message)),
      ]),
      remainderOf(trace, 'step'),
    ]);
  }
}
