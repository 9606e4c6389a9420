/** Compares what two containers hold besides their modules, such as a root signature. */
import { containerOf } from '@gpuir/ir-analysis';
import type { Module } from '@gpuir/ir-core';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { both, type Pair } from './alignment.js';
import type { DiffLine } from './hunks.js';

/** The parts that the module says nothing of. */
const INDEPENDENT = new Map([
  ['RTS0', 'root signature'],
  ['PRIV', 'private data'],
]);

/** These change with the module, so they tell something new only when that is the same. */
const MIXED = new Map([
  ['RDAT', 'runtime data and subobjects'],
  ['STAT', 'reflection'],
]);

const DIGEST_DIGITS = 12;

/** A line for each part that only one has, or that differs. None unless both came in containers. */
export function changedParts(modules: Pair<Module>, areModulesSame: boolean): DiffLine[] {
  if (modules.some((module) => containerOf(module) === undefined)) return [];
  return [...INDEPENDENT, ...(areModulesSame ? MIXED : [])].flatMap(([name, meaning]) => {
    const texts = both(modules, (module) => {
      const data = containerOf(module)!.parts.find((part) => part.name === name)?.data;
      const digest = data && bytesToHex(sha256(data)).slice(0, DIGEST_DIGITS);
      return data && `${name} (${meaning}): ${data.length} bytes, SHA-256 ${digest}`;
    });
    if (texts[0] === texts[1]) return [];
    return texts.flatMap((text, side): DiffLine[] => (text ? [{ kind: side === 0 ? 'removed' : 'added', text }] : []));
  });
}
