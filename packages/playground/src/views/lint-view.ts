/** The lint's findings, and the calls that it could not see into. */
import type { InputEditor } from '../editor/input-editor.js';
import { byId, element, emptyState, fill, sentence } from '../page/elements.js';
import type { ValidRun } from '../protocol.js';
import { findingCards, type PointAt } from './finding-cards.js';
import type { View } from './view.js';

export class LintView implements View {
  constructor(
    private readonly editor: InputEditor,
    private readonly pointAt: PointAt,
  ) {}

  show({ lint: { findings, unchecked, warnings } }: ValidRun): void {
    const cautions = warnings.map((warning) => element('p', 'caution', [`${sentence(warning)}.`]));
    if (findings.total + unchecked.total === 0) {
      const detail = 'Lint looks for barriers that only some work-items of a group reach. To find races, use Launch.';
      return fill(byId('lint'), [emptyState('No findings', detail, cautions)]);
    }
    const cards = [
      ...cautions,
      ...findingCards(findings, this.editor, this.pointAt),
      unchecked.total > 0 && element('h3', '', ['Could not be checked']),
      ...findingCards(unchecked, this.editor, this.pointAt),
    ];
    fill(byId('lint'), [element('div', 'cards', cards)]);
  }
}
