/** The bar over the editor, which says one thing at a time: what went wrong, or what was just done. */
import { byId, type Child, element, fill } from './elements.js';

type Kind = 'error' | 'replaced' | 'news';

const bar = (): HTMLElement => byId('notice');

export function showNotice(kind: Kind, message: string, extra?: Child): void {
  fill(byId('notice-content'), [element('span', '', [message]), extra]);
  Object.assign(bar(), { className: kind, hidden: false });
}

/** Given a kind, it leaves a notice of any other. */
export function hideNotice(kind?: Kind): void {
  if (kind === undefined || bar().className === kind) bar().hidden = true;
}
