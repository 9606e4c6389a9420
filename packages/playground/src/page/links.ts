/** Links that carry the user's work: making one, and opening one. */
import { element } from './elements.js';
import { showNotice } from './notice.js';
import { type Session, sessionFromFragment, sessionToFragment } from './session.js';

/** Shows the link as well as copying it, since a browser may refuse the clipboard. */
export async function shareLink(session: Session): Promise<void> {
  try {
    const value = new URL(sessionToFragment(session), location.href).href;
    const field = Object.assign(element('input', 'control'), { value, readOnly: true, ariaLabel: 'Link' });
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    showNotice('news', `${copied ? 'Copied' : 'Copy this link'}. It holds the whole input.`, field);
    field.select();
  } catch (error) {
    showNotice('error', (error as Error).message);
  }
}

/** Takes the work out of the address, so that a reload brings back later edits rather than the link's text. */
export function takeLinkedSession(): Session | undefined {
  try {
    const session = sessionFromFragment(location.hash);
    if (session) history.replaceState(null, '', location.pathname + location.search);
    return session;
  } catch (error) {
    showNotice('error', (error as Error).message);
    return undefined;
  }
}
