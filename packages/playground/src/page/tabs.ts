/** The row of tabs over the views, with the arrow keys that a tab list is expected to have. */
import type { ViewName } from '../examples.js';
import { byId } from './elements.js';

const NAMES: readonly ViewName[] = ['passes', 'graph', 'lint', 'launch', 'info', 'result'];

export class Tabs {
  current: ViewName = NAMES[0];

  constructor(private readonly onChange: () => void) {
    NAMES.forEach((name, index) => {
      const tab = byId(`tab-${name}`);
      tab.addEventListener('click', () => this.select(name));
      tab.addEventListener('keydown', (event) => {
        const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
        if (target === undefined) return;
        event.preventDefault();
        this.select(NAMES.at(target % NAMES.length)!);
        byId(`tab-${this.current}`).focus();
      });
    });
  }

  /** A name that no tab has, as a link from a later release may hold, selects the first. */
  select(wanted: string): void {
    const chosen = (this.current = NAMES.find((name) => name === wanted) ?? NAMES[0]);
    for (const name of NAMES) {
      const tab = byId(`tab-${name}`);
      tab.setAttribute('aria-selected', String(name === chosen));
      tab.tabIndex = name === chosen ? 0 : -1;
    }
    this.onChange();
  }

  /** Shows the current tab's panel, or none. */
  showPanel(visible: boolean): void {
    for (const name of NAMES) byId(name).hidden = !visible || name !== this.current;
  }
}
