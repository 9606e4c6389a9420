/** Groups the findings that are one bug in the source, and gives each group a name that survives edits. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Finding } from './finding.js';
import { withoutTemplateArguments } from './kernel-names.js';

function ownerOf({ demangled }: Finding): string {
  return withoutTemplateArguments(demangled?.kernel ?? demangled?.function ?? '');
}

/**
 * A fingerprint is made of the rule, the kernel without its template arguments, and how many such findings come before
 * it in the source. Baselines store it, so this must never change. Copies of one line, from instantiating a template or
 * unrolling a loop, get the same.
 */
export function withFingerprints<F extends Finding>(findings: readonly F[]): F[] {
  const ordinals = new Map<string, Map<unknown, number>>();
  const fingerprints = new Map<F, string>();
  for (const finding of findings.toSorted(bySourceOrder)) {
    const { rule, location } = finding;
    const owner = `${rule}\n${ownerOf(finding)}`;
    if (!ordinals.has(owner)) ordinals.set(owner, new Map());
    const places = ordinals.get(owner)!;
    const isInSource = location?.directory !== undefined;
    const place = isInSource
      ? `${location.file}\n${location.line}\n${location.column}\n${'callee' in finding ? String(finding.callee) : ''}`
      : finding;
    if (!places.has(place)) places.set(place, places.size);
    fingerprints.set(finding, bytesToHex(sha256(utf8ToBytes(`${owner}\n${places.get(place)}`))).slice(0, 16));
  }
  return findings.map((finding) => ({ ...finding, fingerprint: fingerprints.get(finding) }));
}

function bySourceOrder({ location: a }: Finding, { location: b }: Finding): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column;
}

/** The first finding of each fingerprint, with the kernels of the others. */
export function merged<F extends Finding>(findings: readonly F[]): F[] {
  const groups = new Map<string | undefined, { readonly first: F; readonly kernels: Set<string | null | undefined> }>();
  for (const finding of findings) {
    if (!groups.has(finding.fingerprint)) groups.set(finding.fingerprint, { first: finding, kernels: new Set() });
    groups.get(finding.fingerprint)!.kernels.add(finding.demangled?.kernel);
  }
  return [...groups.values()].map(({ first, kernels }) =>
    kernels.size > 1 ? { ...first, alsoIn: [...kernels].slice(1) } : first,
  );
}
