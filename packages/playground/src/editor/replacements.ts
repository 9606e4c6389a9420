/** Makes the input's name, and what else came with its text, part of the editor's history. */
import { invertedEffects, isolateHistory } from '@codemirror/commands';
import { EditorState, type Extension, StateEffect, type Transaction } from '@codemirror/state';
import type { Session } from '../page/session.js';

/** What goes with a text. An example or a link brings its own choices, whereas a file or a paste leaves the user's. */
export type Setting = Pick<Session, 'name' | 'original' | 'example'> &
  Partial<Pick<Session, 'pipeline' | 'dialect' | 'launchFile'>>;

const PASTED: Setting = { name: 'pasted.ll', original: undefined, example: '' };

const replacement = StateEffect.define<{ readonly from: Setting; readonly to: Setting }>();

/** Undoing it brings back only what `to` replaces. */
export function replacing(current: Setting, to: Setting): StateEffect<unknown> {
  const { name, original, example } = current;
  return replacement.of({ from: to.pipeline === undefined ? { name, original, example } : current, to });
}

/** The setting that a transaction brings in, if it replaces the input or undoes that. */
export function settingAfter({ effects }: Transaction): Setting | undefined {
  return effects.findLast((effect) => effect.is(replacement))?.value.to;
}

/** A paste over the whole text counts as a new input. */
export function replacements(current: () => Setting): Extension {
  return [
    invertedEffects.of(({ effects }) =>
      effects.flatMap((effect) =>
        effect.is(replacement) ? replacement.of({ from: effect.value.to, to: effect.value.from }) : [],
      ),
    ),
    EditorState.transactionExtender.of((transaction) => {
      const { doc, selection } = transaction.startState;
      if (!transaction.isUserEvent('input.paste') || selection.main.to - selection.main.from < doc.length) return null;
      return { effects: replacing(current(), PASTED), annotations: isolateHistory.of('full') };
    }),
  ];
}
