/** The lines that differ between two texts. */
import { structuredPatch } from 'diff';

/** The search is quadratic in the number of edits. Past this many, the whole text is shown as replaced. */
const MOST_EDITS = 3000;

/** Hunks with three lines of context, each headed by `title`; '' if the texts are equal. */
export function unifiedDiff(before: string, after: string, title: string): string {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS });
  return (patch?.hunks ?? [replacement(before, after)])
    .map(({ oldStart, oldLines, newStart, newLines, lines }) => {
      const heading = `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@ ${title}`.trimEnd();
      return `${heading}\n${lines.join('\n')}\n`;
    })
    .join('');
}

function replacement(before: string, after: string): ReturnType<typeof structuredPatch>['hunks'][number] {
  const marked = (mark: string, text: string): string[] =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => mark + line);
  const [removed, added] = [marked('-', before), marked('+', after)];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: removed.concat(added) };
}
