/** The one-line editor for the pipeline, which completes the names of passes, analyses and options. */
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionKeymap,
  completionStatus,
  startCompletion,
} from '@codemirror/autocomplete';
import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import type { RegistryListing } from '@gpuir/toolkit';
import { mountEditor, replaceText } from './code-mirror.js';
import { suggestionsAt } from './completions.js';

/** A pasted line break becomes a space. */
const oneLine = EditorState.transactionFilter.of((transaction) => {
  const { newDoc } = transaction;
  if (newDoc.lines === 1) return transaction;
  const changes = { from: 0, to: newDoc.length, insert: newDoc.sliceString(0, newDoc.length, ' ') };
  return [transaction, { changes, selection: transaction.newSelection, sequential: true }];
});

const theme = EditorView.theme({
  '.cm-scroller': { scrollbarWidth: 'none' },
  '.cm-content': { padding: '5px 4px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { font: 'var(--code-font)', maxHeight: '330px', maxWidth: '440px' },
  '.cm-tooltip-autocomplete': { translate: '-10px 12px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '5px 10px', lineHeight: '18px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': {
    background: 'var(--accent-wash)',
    boxShadow: 'inset 3px 0 var(--accent)',
    color: 'var(--text)',
  },
  '.cm-completionMatchedText': { textDecoration: 'none', fontWeight: 'bold', color: 'var(--accent)' },
  '.cm-completionDetail': {
    display: 'block',
    margin: '0',
    font: '12px/16px var(--text-family)',
    color: 'var(--muted)',
    whiteSpace: 'normal',
  },
});

export class PipelineField {
  private readonly view: EditorView;
  /** What to complete from. */
  listing: RegistryListing | undefined;

  constructor(host: HTMLElement, { onChange, onSubmit }: { onChange(): void; onSubmit(): void }) {
    const submit = (): boolean => {
      acceptCompletion(this.view);
      closeCompletion(this.view);
      // An option that was just completed still needs its value.
      if (!this.text.endsWith('=')) onSubmit();
      return true;
    };
    this.view = mountEditor(host, 'Pipeline', [
      oneLine,
      history(),
      placeholder('Pass names, with commas between. Press ↓ for the list.'),
      autocompletion({
        icons: false,
        defaultKeymap: false,
        interactionDelay: 0,
        override: [
          ({ state, pos, explicit }) => {
            // This runs a moment after the typing. A list that opened once the focus had left would never close.
            if (this.listing === undefined || !this.view.hasFocus) return null;
            const suggestions = suggestionsAt(state.doc.toString(), pos, this.listing);
            // With no word begun, Enter would take the first name, which nobody chose.
            return explicit || suggestions.from < pos ? suggestions : null;
          },
        ],
      }),
      keymap.of([
        { key: 'Enter', run: submit, shift: submit },
        { key: 'Tab', run: acceptCompletion },
        ...completionKeymap,
        { key: 'ArrowDown', run: startCompletion },
        ...standardKeymap,
        ...historyKeymap,
      ]),
      theme,
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ]);
  }

  /** A comma at the end only means that the next name is still to come. */
  get text(): string {
    return this.view.state.doc.toString().replace(/,\s*$/, '');
  }

  /** Whether the user is part of the way through a name, which is too soon to call it unknown. */
  get isCompleting(): boolean {
    const { state } = this.view;
    if (this.listing === undefined || completionStatus(state) !== 'active') return false;
    const { from, to, options } = suggestionsAt(state.doc.toString(), state.selection.main.head, this.listing);
    return !options.some(({ apply }) => apply === state.sliceDoc(from, to));
  }

  setText(text: string): void {
    replaceText(this.view, text);
  }
}
