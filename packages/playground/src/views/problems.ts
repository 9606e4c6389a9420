/** The errors that stand in for a view while the input is invalid, or cannot be converted. */
import type { Diagnostic } from '@gpuir/ir-core';
import type { InputEditor } from '../editor/input-editor.js';
import { button, code, element, remainderOf, sentence } from '../page/elements.js';
import type { Capped } from '../protocol.js';

const LONGEST_EXCERPT = 200;

export function problemsOf(
  { title, detail }: { title: string; detail: string },
  diagnostics: Capped<Diagnostic>,
  editor: InputEditor,
): HTMLElement {
  const items = diagnostics.items.map(({ message, line, column, excerpt }) => {
    const content = [
      element('span', 'message', [sentence(message)]),
      line !== undefined && element('span', 'place', [`line ${line}`]),
      excerpt !== undefined && code(excerpt.trim().slice(0, LONGEST_EXCERPT)),
    ];
    const note = line ? button('note', content, () => editor.goTo(line, column)) : element('div', 'note', content);
    return element('li', '', [note]);
  });
  const heading = element('header', '', [element('h3', '', [title]), element('p', '', [detail])]);
  const card = element('article', 'card failed', [
    heading,
    element('ul', '', items),
    remainderOf(diagnostics, 'error'),
  ]);
  return element('div', 'cards', [card]);
}
