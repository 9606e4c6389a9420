/** Compares two printed modules function by function, and stops at as many lines as anyone would read. */
import { diffArrays, structuredPatch, type StructuredPatchHunk } from 'diff';
import type { Diff, DiffLine } from '../protocol.js';
import { tokensOf } from '../tokens.js';
import { shortened } from './notes.js';

const MOST_LINES = 1000;
/** Comparing costs the square of this. */
const MOST_EDITS = 3000;
const MOST_EDITS_IN_A_LINE = 8;

export function diffModules(before: string, after: string): Diff {
  const lines: DiffLine[] = [];
  let [oldOffset, newOffset] = [0, 0];
  for (const [old, changed] of pairsOf(before, after)) {
    if (old !== changed) {
      const text = /^define [^@]*(@(?:"[^"]*"|[^(]*))/.exec(changed)?.[1] ?? 'Globals';
      const patch = structuredPatch('', '', old, changed, '', '', { context: 3, maxEditLength: MOST_EDITS });
      if (patch === undefined) lines.push({ kind: 'heading', text: `${text} changed too much to compare` });
      for (const hunk of patch?.hunks ?? []) {
        lines.push({ kind: 'heading', text });
        for (const line of linesOf(hunk, oldOffset, newOffset)) lines.push(line);
      }
      if (lines.length > MOST_LINES) return { lines: emphasized(lines.slice(0, MOST_LINES)), complete: false };
    }
    oldOffset += old.split('\n').length - 1;
    newOffset += changed.split('\n').length - 1;
  }
  return { lines: emphasized(lines), complete: true };
}

function pairsOf(before: string, after: string): [string, string][] {
  const [old, changed] = [before, after].map((text) => text.split(/^(?=define )/m));
  return old.length === changed.length ? old.map((piece, index) => [piece, changed[index]]) : [[before, after]];
}

function linesOf(hunk: StructuredPatchHunk, oldOffset: number, newOffset: number): DiffLine[] {
  let [old, changed] = [oldOffset + hunk.oldStart, newOffset + hunk.newStart];
  return hunk.lines.map((line): DiffLine => {
    const text = shortened(line.slice(1));
    if (line[0] === '-') return { kind: 'removed', text, before: old++ };
    if (line[0] === '+') return { kind: 'added', text, after: changed++ };
    return { kind: 'same', text, before: old++, after: changed++ };
  });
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
