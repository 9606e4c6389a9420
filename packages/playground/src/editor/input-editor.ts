/** The editor that holds the input: its errors and findings in place, and the lines that a view points at. */
import { history, historyKeymap, undo } from '@codemirror/commands';
import { type Diagnostic as Underline, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { type Line, StateEffect, StateField, Transaction } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap, placeholder } from '@codemirror/view';
import type { Diagnostic } from '@gpuir/ir-core';
import type { Finding } from '../protocol.js';
import { tokenAt } from '../tokens.js';
import { irExtensions, mountEditor, replaceText } from './code-mirror.js';
import { replacements, replacing, type Setting, settingAfter } from './replacements.js';

const setMarks = StateEffect.define<DecorationSet>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (current, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? Decoration.none : current),
  provide: (field) => EditorView.decorations.from(field),
});

const underline = (colour: string): Record<string, string> => ({
  backgroundImage: 'none',
  textDecoration: `underline wavy var(${colour}) 1px`,
  textUnderlineOffset: '3px',
  textDecorationSkipInk: 'none',
});

const theme = EditorView.theme({
  '.cm-line:has(.cm-lintRange-error, .cm-lintPoint-error)': {
    background: 'var(--removed-wash)',
    boxShadow: 'inset 3px 0 var(--removed)',
  },
  '.cm-line.chosen': { background: 'var(--accent-wash)', boxShadow: 'inset 3px 0 var(--accent)' },
  '.cm-line.related': { background: 'var(--faint-accent-wash)', boxShadow: 'inset 1px 0 var(--accent)' },
  '.cm-lintRange-error': underline('--removed'),
  '.cm-lintRange-warning': underline('--warning'),
  '.cm-diagnostic': { font: 'var(--text-font)', padding: '6px 10px' },
});

interface Owner {
  onEdit(): void;
  /** The whole text has been replaced, or that has been undone. */
  onReplace(setting: Setting, isUndone: boolean): void;
  /** What goes with the text now. */
  setting(): Setting;
}

export class InputEditor {
  private readonly view: EditorView;

  constructor(
    private readonly host: HTMLElement,
    private readonly owner: Owner,
  ) {
    this.view = mountEditor(host, 'Input IR', [
      irExtensions,
      history(),
      keymap.of([...historyKeymap, ...lintKeymap]),
      placeholder('Paste LLVM IR, or drop a .ll, .bc or .dxil file.'),
      marks,
      theme,
      replacements(() => owner.setting()),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        const last = transactions.findLast(settingAfter);
        if (last) owner.onReplace(settingAfter(last)!, last.isUserEvent('undo'));
        else if (docChanged) owner.onEdit();
      }),
    ]);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** This is one edit, so undo brings back the text that was there, with its setting. The first has none before it. */
  replace(text: string, setting: Setting): void {
    const current = this.owner.setting();
    const annotations = Transaction.addToHistory.of(current.name !== '');
    replaceText(this.view, text, { effects: replacing(current, setting), annotations });
    this.view.scrollDOM.scrollTo(0, 0);
    this.owner.onReplace(setting, false);
  }

  undo(): void {
    undo(this.view);
  }

  showProblems(diagnostics: readonly Diagnostic[], findings: readonly Finding[]): void {
    const ofReader = diagnostics.flatMap(({ line, column, severity, message }): Underline[] => {
      if (line === undefined) return [];
      const { from, text } = this.lineAt(line);
      const start = Math.min((column ?? 1) - 1, text.length);
      const length = start < text.length ? tokenAt(text, start).text.length : 0;
      const shownAs = severity === 'note' ? 'info' : severity;
      return [{ from: from + start, to: from + start + length, severity: shownAs, message }];
    });
    const ofRules = findings.flatMap(({ line, message, rule }): Underline[] => {
      if (line === undefined) return [];
      const { to, text } = this.lineAt(line);
      return [{ from: to - text.trimStart().length, to, severity: 'warning', message, source: rule }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, [...ofReader, ...ofRules]));
  }

  /** Marks one line strongly, putting the cursor on it, and others faintly. With no lines, clears the marks. */
  mark(chosen?: number, related: readonly (number | undefined)[] = []): void {
    const ranges = [...new Set([chosen, ...related])].flatMap((line) => {
      if (line === undefined) return [];
      return Decoration.line({ class: line === chosen ? 'chosen' : 'related' }).range(this.lineAt(line).from);
    });
    const effects = setMarks.of(Decoration.set(ranges, true));
    if (chosen === undefined) return this.view.dispatch({ effects });
    const { to, text } = this.lineAt(chosen);
    const anchor = to - text.trimStart().length;
    this.view.dispatch({ effects, selection: { anchor } });
    // CodeMirror's own scrolling would move the whole page too, and on a phone take away what the user just chose.
    const { scrollDOM } = this.view;
    const offset = this.view.lineBlockAt(anchor).top - scrollDOM.scrollTop - scrollDOM.clientHeight / 2;
    if (Math.abs(offset) > scrollDOM.clientHeight / 3) scrollDOM.scrollTop += offset;
  }

  /** Scrolls the page to the editor, where the two panes do not fit on the screen together. */
  bringIntoView(): void {
    this.host.scrollIntoView({ block: 'nearest' });
  }

  /** Puts the cursor there, ready for typing. */
  goTo(line: number, column = 1): void {
    const { from, to } = this.lineAt(line);
    const anchor = Math.min(from + column - 1, to);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    this.view.focus();
  }

  private lineAt(number: number): Line {
    const { doc } = this.view.state;
    return doc.line(Math.min(number, doc.lines));
  }
}
