/** The result of a comparison, and its form as a unified diff. */
import type { Pair } from './alignment.js';
import type { Line } from './listing.js';

/** One line of a diff. One that both sides have is spelled as the second spells it. */
export interface DiffLine {
  readonly kind: 'same' | 'removed' | 'added';
  readonly text: string;
  /** Its number in the first printed text, unless it was added. */
  readonly before?: number;
  /** Its number in the second printed text, unless it was removed. */
  readonly after?: number;
}

/** Neighbouring changes, with the lines around them. */
export interface Hunk {
  /** A function's name with its `@`, or else `globals`, `attributes`, `metadata` or `container`. */
  readonly title: string;
  readonly lines: readonly DiffLine[];
}

const MARKS = { same: ' ', removed: '-', added: '+' };

/** Both lists as one, given the lines that are the same in both, in order. */
export function merge([before, after]: Pair<readonly Line[]>, same: readonly Pair<Line>[]): DiffLine[] {
  const lines: DiffLine[] = [];
  let [i, j] = [0, 0];
  for (const pair of [...same, undefined]) {
    for (; i < before.length && before[i] !== pair?.[0]; i++)
      lines.push({ kind: 'removed', text: before[i].text, before: before[i].number });
    for (; j < after.length && after[j] !== pair?.[1]; j++)
      lines.push({ kind: 'added', text: after[j].text, after: after[j].number });
    if (pair) lines.push({ kind: 'same', text: pair[1].text, before: before[i++].number, after: after[j++].number });
  }
  return lines;
}

/** The changes among the lines, each with `context` lines on either side. */
export function hunksOf(title: string, lines: readonly DiffLine[], context: number): Hunk[] {
  const spans: { start: number; end: number }[] = [];
  lines.forEach(({ kind }, i) => {
    if (kind === 'same') return;
    const last = spans.at(-1);
    if (last && i - context <= last.end) last.end = i + context + 1;
    else spans.push({ start: Math.max(0, i - context), end: i + context + 1 });
  });
  return spans.map(({ start, end }) => ({ title, lines: lines.slice(start, end) }));
}

/** The hunks as a unified diff, under `---` and `+++` lines if `names` are given; '' if there are none. */
export function formatDiff(hunks: readonly Hunk[], names?: readonly [before: string, after: string]): string {
  if (hunks.length === 0) return '';
  const texts = hunks.map(({ title, lines }) => {
    const [before, after] = (['before', 'after'] as const).map((side) => {
      const numbers = lines.flatMap((line) => line[side] ?? []);
      return `${numbers[0] ?? 0},${numbers.length}`;
    });
    return `@@ -${before} +${after} @@ ${title}\n${lines.map(({ kind, text }) => `${MARKS[kind]}${text}\n`).join('')}`;
  });
  return (names ? `--- ${names[0]}\n+++ ${names[1]}\n` : '') + texts.join('');
}
