/** What the input is: the tables of `gpuir info`. */
import { byId, element, emptyState, fill } from '../page/elements.js';
import { LatestAnswer, type WorkerClient } from '../page/worker-client.js';
import type { View } from './view.js';

export class InfoView implements View {
  private readonly answer = new LatestAnswer((message) => fill(byId('info'), [emptyState('No information', message)]));

  constructor(private readonly worker: WorkerClient) {}

  show(): void {
    void this.answer.show(this.worker.ask('info'), (sections) => {
      const cards = sections.map(({ title, table }) =>
        element('section', 'card neutral', [
          element('header', '', [element('h3', '', [title])]),
          Object.assign(element('pre', '', [table]), { tabIndex: 0 }),
        ]),
      );
      fill(byId('info'), [element('div', 'cards', cards)]);
    });
  }

  reset(): void {
    fill(byId('info'), []);
  }
}
