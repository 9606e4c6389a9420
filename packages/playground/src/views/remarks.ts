/** What a pass or a conversion said of its work, each remark with a link to its line. */
import type { InputEditor } from '../editor/input-editor.js';
import { button, type Child, element, remainderOf } from '../page/elements.js';
import type { Capped, Remark } from '../protocol.js';

export function remarksOf(remarks: Capped<Remark>, editor: InputEditor): Child[] {
  const link = (line: number): HTMLElement =>
    button('place', [`line ${line}`], () => {
      editor.mark(line);
      editor.bringIntoView();
    });
  const rows = remarks.items.map(({ kind, message, line }) =>
    element('p', 'remark', [
      element('span', kind === 'applied' ? 'badge good' : 'badge warning', [kind]),
      element('span', '', [message]),
      line !== undefined && link(line),
    ]),
  );
  return [...rows, remainderOf(remarks, 'remark')];
}
