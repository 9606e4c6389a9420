/** What the page's three CodeMirror editors share: how they are mounted, their looks, and IR's colours. */
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { defaultKeymap, isolateHistory } from '@codemirror/commands';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import type { Extension, TransactionSpec } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { Tag } from '@lezer/highlight';
import { tokenAt, type TokenKind } from '../tokens.js';

const COLOURED: readonly TokenKind[] = [
  'comment',
  'label',
  'local',
  'global',
  'metadata',
  'string',
  'type',
  'constant',
  'keyword',
];
const TAGS = Object.fromEntries(COLOURED.map((kind) => [`ir-${kind}`, Tag.define()]));

const irLanguage = StreamLanguage.define({
  tokenTable: TAGS,
  languageData: { commentTokens: { line: ';' } },
  token(stream) {
    const { kind, text } = tokenAt(stream.string, stream.pos);
    stream.pos += text.length;
    return kind === 'plain' ? null : `ir-${kind}`;
  },
});

const irColours = HighlightStyle.define(
  COLOURED.map((kind) => ({
    tag: TAGS[`ir-${kind}`],
    color: `var(--token-${kind})`,
    fontWeight: kind === 'label' ? 'bold' : 'normal',
  })),
);

const theme = EditorView.theme({
  '&': { height: '100%', color: 'var(--text)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: 'var(--code-font)' },
  '.cm-content': { caretColor: 'var(--text)', padding: '8px 0' },
  '.cm-gutters': { background: 'var(--surface)', color: 'var(--muted)', border: 'none' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '40px', padding: '0 8px' },
  '.cm-placeholder': { color: 'var(--muted)' },
  '.cm-selectionMatch, .cm-searchMatch': { background: 'var(--accent-wash)' },
  '.cm-panels': { background: 'var(--canvas)', color: 'var(--text)', borderColor: 'var(--line)' },
  '.cm-panel.cm-search label, .cm-button, .cm-textfield': { fontSize: '12px' },
  '.cm-button, .cm-button:active, .cm-textfield': {
    background: 'var(--surface)',
    border: '1px solid var(--strong-line)',
    borderRadius: '4px',
  },
  '.cm-tooltip': {
    background: 'var(--surface)',
    border: '1px solid var(--strong-line)',
    borderRadius: '6px',
    boxShadow: 'var(--shadow)',
    overflow: 'hidden',
  },
});

/** For an editor that shows IR. */
export const irExtensions: Extension = [
  lineNumbers(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  irLanguage,
  syntaxHighlighting(irColours),
  keymap.of([...defaultKeymap, ...searchKeymap]),
];

/** In a shadow root CodeMirror adopts its style sheet, so the page's security policy need not allow inline styles. */
export function mountEditor(host: HTMLElement, label: string, extensions: Extension): EditorView {
  const root = host.attachShadow({ mode: 'open' });
  const attributes = EditorView.contentAttributes.of({ 'aria-label': label });
  return new EditorView({ root, parent: root, extensions: [extensions, theme, attributes] });
}

/**
 * One edit that can be undone, and that tells no listener. It is not dispatched, since an editor that is out of sight
 * would then draw every line: 10 seconds for 7 MB.
 */
export function replaceText(view: EditorView, text: string, extra: TransactionSpec = {}): void {
  const changes = { from: 0, to: view.state.doc.length, insert: text };
  view.setState(
    view.state.update({ changes, selection: { anchor: 0 }, annotations: isolateHistory.of('full') }, extra).state,
  );
}
