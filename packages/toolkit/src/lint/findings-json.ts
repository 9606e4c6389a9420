/** The JSON of `gpuir lint`. Scripts rely on its fields, so they are picked by name. */
import type { SourceLocation } from '@gpuir/ir-core';
import type { Finding, FindingNote } from './finding.js';
import type { UncheckedCall } from './lint-module.js';

/** A message and its place, in JSON. */
export interface NoteJson {
  readonly message: string;
  readonly location: SourceLocation | null;
}

/** A finding, in JSON. */
export interface FindingJson
  extends
    NoteJson,
    Pick<Finding, 'rule' | 'input' | 'kernel' | 'function' | 'demangled' | 'alsoIn' | 'count' | 'fingerprint'> {
  readonly trace: readonly NoteJson[];
}

/** What a run over one or more files has to say besides its findings. */
export interface RunDetails {
  readonly unchecked: readonly UncheckedCall[];
  /** The inputs that could not be read or checked at all. */
  readonly failed: readonly { readonly input: string; readonly message: string }[];
  readonly checked: Readonly<Record<string, number>>;
}

/** What `gpuir lint --format json` prints. */
export interface FindingsJson extends Partial<Omit<RunDetails, 'unchecked'>> {
  readonly findings: readonly FindingJson[];
  readonly unchecked?: readonly (FindingJson & { readonly callee: string })[];
}

/** The findings as a value for `JSON.stringify`. */
export function findingsToJson(findings: readonly Finding[], details?: RunDetails): FindingsJson {
  const json = { findings: findings.map(findingToJson) };
  if (details === undefined) return json;
  const unchecked = details.unchecked.map((call) => ({ ...findingToJson(call), callee: call.callee }));
  return { ...json, unchecked, failed: details.failed, checked: details.checked };
}

function findingToJson(finding: Finding): FindingJson {
  const { rule, input, kernel, function: fn, demangled, alsoIn, count, fingerprint } = finding;
  const trace = finding.trace.map(noteToJson);
  return { rule, input, kernel, function: fn, demangled, alsoIn, ...noteToJson(finding), trace, count, fingerprint };
}

function noteToJson({ message, location }: FindingNote): NoteJson {
  return { message, location: location && { file: location.file, line: location.line, column: location.column } };
}
