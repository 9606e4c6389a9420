/** The page's entry point: wires the header's controls to the playground, and opens the first example. */
import { examples } from '../examples.js';
import { enableSplitter, enableThemeButton } from './appearance.js';
import { byId, element } from './elements.js';
import { onFileChosen } from './files.js';
import { Playground } from './playground.js';

const playground = new Playground();

const menu = byId<HTMLSelectElement>('examples');
for (const label of new Set(examples.map(({ group }) => group))) {
  const options = examples.filter(({ group }) => group === label).map(({ title, name }) => new Option(title, name));
  menu.append(Object.assign(element('optgroup', '', options), { label }));
}
menu.addEventListener('change', () => playground.openExample(examples.find(({ name }) => name === menu.value)!));

onFileChosen((file) => playground.openFile(file));
enableThemeButton();
enableSplitter();
void playground.openExample(examples[0]);
