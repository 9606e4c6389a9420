/** The panel beside the graph: the legend, and what is known of the chosen value or block. */
import { button, type Child, code, counted, element, remainderOf, sentence } from '../page/elements.js';
import type { Colouring, Explanation, Graph, RowNote, Tone } from '../protocol.js';
import { SIGNS } from './graph-drawing.js';

const MOST_USES_LISTED = 20;

const LEGENDS: Readonly<Record<Colouring, readonly (readonly [kind: 'block' | 'value', Tone, string])[]>> = {
  uniformity: [
    ['value', 'good', 'Same in all work-items'],
    ['value', 'warning', 'Varies between them'],
    ['block', 'good', 'Uniform block: all run it'],
    ['block', 'warning', 'Varying block: only some may'],
  ],
  reachability: [
    ['value', 'good', 'Value is known'],
    ['block', 'good', 'Always reached'],
    ['block', 'neutral', 'May be reached'],
    ['block', 'muted', 'Never reached'],
  ],
};

export function legendOf(colouring: Colouring): Child[] {
  return LEGENDS[colouring].map(([kind, tone, words]) =>
    element('li', '', [element('span', `swatch of-${kind} ${tone}`, [kind === 'value' && SIGNS[tone]]), words]),
  );
}

export function invitation(colouring: Colouring, remark: string | undefined): Child[] {
  const answer = colouring === 'uniformity' ? 'why it varies' : 'what it simplifies to';
  return [
    remark !== undefined && element('p', 'caution', [remark]),
    element('p', 'hint', [`Choose a value to mark its definition and its uses, and to see ${answer}.`]),
    element('p', 'hint', ['Drag to pan and scroll to zoom. Or move with ↑ and ↓, and choose with Enter.']),
  ];
}

/** These stay above whatever is chosen. */
export function findingsOf({ findings }: Graph, follow: (note: RowNote) => void): Child[] {
  const links = findings.items.map((note) => button('caution', [sentence(note.message)], () => follow(note)));
  return [...links, remainderOf(findings, 'finding')];
}

export function explanationOf(explanation: Explanation, follow: (note: RowNote) => void): Child[] {
  const { name, category, definition, causes, uses } = explanation;
  const link = (note: RowNote): HTMLElement => {
    const words = note.message && element('span', 'message', [note.message]);
    return element('li', '', [button('note', [code(note.ir), words], () => follow(note))]);
  };
  const listed = { items: uses.slice(0, MOST_USES_LISTED), total: uses.length };
  const addsToBadge = causes.total === 0 && definition.message !== '' && definition.message !== category?.label;
  return [
    element('h3', '', [code(name), category && element('span', `badge ${category.tone}`, [category.label])]),
    definition.ir !== name && element('p', 'definition', [code(definition.ir)]),
    addsToBadge && element('p', '', [sentence(definition.message)]),
    causes.total > 0 && element('h4', '', ['Why it varies']),
    causes.total > 0 && element('ol', 'trace', causes.items.map(link)),
    remainderOf(causes, 'step'),
    uses.length > 0 && element('h4', '', [counted(uses.length, 'use')]),
    uses.length > 0 && element('ul', '', listed.items.map(link)),
    remainderOf(listed, 'use'),
  ];
}
