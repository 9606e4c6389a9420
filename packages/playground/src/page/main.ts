/** The page's entry point: wires the header's controls to the playground, and opens the user's work or an example. */
import { examples } from '../examples.js';
import type { SaveRequest } from '../protocol.js';
import { enableSplitter, enableThemeButton } from './appearance.js';
import { byId, element } from './elements.js';
import { onFileChosen } from './files.js';
import { shareLink, takeLinkedSession } from './links.js';
import { hideNotice } from './notice.js';
import { Playground } from './playground.js';
import { recallSession } from './storage.js';

enableThemeButton();
enableSplitter();
const playground = new Playground();

const menu = byId<HTMLSelectElement>('examples');
for (const label of new Set(examples.map(({ group }) => group))) {
  const options = examples.filter(({ group }) => group === label).map(({ title, name }) => new Option(title, name));
  menu.append(Object.assign(element('optgroup', '', options), { label }));
}
menu.addEventListener('change', () => playground.openExample(examples.find(({ name }) => name === menu.value)!));

onFileChosen((file) => playground.openFile(file));
byId('share').addEventListener('click', () => shareLink(playground.session));
byId('dismiss').addEventListener('click', () => hideNotice());
byId('download').addEventListener('click', () =>
  playground.download(byId<HTMLSelectElement>('format').value as SaveRequest['format']),
);

function openLink(): void {
  const linked = takeLinkedSession();
  if (linked) playground.open(linked);
}

// The user's own work is opened first, so that undo brings it back from under a link.
const kept = recallSession();
if (kept) playground.open(kept);
void Promise.resolve(kept ?? playground.openExample(examples[0])).then(openLink);
addEventListener('hashchange', openLink);
