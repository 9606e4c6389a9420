/** A finding, of the lint or of a launch, with the steps that lead to it. Every step is a link to its line. */
import type { InputEditor } from '../editor/input-editor.js';
import { button, type Child, code, counted, element, remainderOf, sentence } from '../page/elements.js';
import type { Capped, Finding, FindingStep, Spot } from '../protocol.js';

/** Told of the step that was chosen, so that the graph can open there. */
export type PointAt = (spot: Spot | undefined) => void;

export function findingCards(findings: Capped<Finding>, editor: InputEditor, pointAt: PointAt): Child[] {
  return [...findings.items.map((finding) => cardOf(finding, editor, pointAt)), remainderOf(findings, 'finding')];
}

function cardOf(finding: Finding, editor: InputEditor, pointAt: PointAt): HTMLElement {
  const { message, rule, kernel, trace, count = 1 } = finding;
  const steps = [...trace.items, finding];
  const lines = steps.map(({ line }) => line);
  const itemOf = (step: FindingStep): HTMLElement => {
    const words = [step.source?.replace(/^.*[\\/]/, ''), step.line && `line ${step.line}`].filter(Boolean).join(' · ');
    const place = Object.assign(element('span', 'place', [words]), { title: step.source ?? '' });
    const ir = Object.assign(code(step.ir), { title: step.ir });
    const note = button('note', [element('span', 'message', [sentence(step.message)]), place, ir], () => {
      editor.mark(step.line, lines);
      editor.bringIntoView();
      pointAt(step.spot);
    });
    return element('li', '', [note]);
  };
  const facts = [rule, kernel !== null && `in kernel ${kernel}`, count > 1 && counted(count, 'time')];
  return element('article', 'card finding', [
    element('header', '', [
      element('h3', '', [sentence(message)]),
      element('p', '', [facts.filter(Boolean).join(', ')]),
    ]),
    // The two accesses of a race are in no order, so they stand side by side, unnumbered.
    rule === 'data-race'
      ? element('ul', 'rivals', steps.map(ownSideOf).map(itemOf))
      : element('ol', 'trace', steps.map(itemOf)),
    remainderOf(trace, 'step'),
  ]);
}

/** A race's message tells of both accesses, and the heading has all of it. */
function ownSideOf(step: FindingStep): FindingStep {
  return { ...step, message: step.message.replace(/, which .*/, '') };
}
