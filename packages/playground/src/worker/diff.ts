/** Compares two printed modules by structure, so that a renumbered value is no change, and marks what differs in a line. */
import { diffPrinted } from '@gpuir/ir-tools';
import { diffArrays } from 'diff';
import type { Diff, DiffLine } from '../protocol.js';
import { tokensOf } from '../tokens.js';
import { shortened } from './notes.js';

/** As many as anyone would read. */
const MOST_LINES = 1000;
const MOST_EDITS_IN_A_LINE = 8;

export function diffOf(before: string, after: string): Diff {
  const all = diffPrinted(before, after).flatMap(({ title, lines }): DiffLine[] => [
    { kind: 'heading', text: title },
    ...lines,
  ]);
  const lines = all.slice(0, MOST_LINES).map((line) => ({ ...line, text: shortened(line.text) }));
  return { lines: emphasized(lines), complete: lines.length === all.length };
}

/**
 * Marks the tokens that differ between a line and its replacement. Where lines give way to as many others they pair up
 * in order, and elsewhere by the value that they define.
 */
function emphasized(lines: DiffLine[]): DiffLine[] {
  const signs = lines.map(({ kind }) => kind[0]).join('');
  for (const { 1: removed, 2: added, index: start } of signs.matchAll(/(r+)(a+)/g)) {
    const end = start + removed.length;
    const byName = new Map(lines.slice(end, end + added.length).map((line, index) => [definedBy(line), end + index]));
    for (let old = start; old < end; old++) {
      const name = definedBy(lines[old]);
      const changed = removed.length === added.length ? old + removed.length : name && byName.get(name);
      if (!changed) continue;
      [lines[old], lines[changed]] = comparePair(lines[old], lines[changed]);
    }
  }
  return lines;
}

function definedBy({ text }: DiffLine): string | undefined {
  return /^ *([%@]\S+) = /.exec(text)?.[1];
}

function comparePair(old: DiffLine, changed: DiffLine): [DiffLine, DiffLine] {
  const [from, to] = [old, changed].map(({ text }) => tokensOf(text).map((token) => token.text));
  const parts = diffArrays(from, to, { maxEditLength: MOST_EDITS_IN_A_LINE }) ?? [];
  const marked = (line: DiffLine, own: 'added' | 'removed', other: 'added' | 'removed'): DiffLine => {
    const differs = parts.filter((part) => !part[other]).flatMap((part) => part.value.map(() => part[own]));
    return { ...line, emphasis: differs.flatMap((yes, index) => (yes ? [index] : [])) };
  };
  return [marked(old, 'removed', 'added'), marked(changed, 'added', 'removed')];
}
