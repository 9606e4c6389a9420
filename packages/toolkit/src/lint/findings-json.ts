/** The JSON of `gpuir lint`. Scripts rely on its fields, so they are picked by name. */
import type { SourceLocation } from '@gpuir/ir-core';
import type { Finding, FindingNote } from './lint-module.js';

/** A message and its place, in JSON. */
export interface NoteJson {
  readonly message: string;
  readonly location: SourceLocation | null;
}

/** What `gpuir lint --format json` prints. */
export interface FindingsJson {
  readonly findings: readonly (Pick<Finding, 'rule' | 'input' | 'kernel' | 'function'> &
    NoteJson & { readonly trace: readonly NoteJson[] })[];
}

/** The findings as a value for `JSON.stringify`. */
export function findingsToJson(findings: readonly Finding[]): FindingsJson {
  return {
    findings: findings.map((finding) => ({
      rule: finding.rule,
      input: finding.input,
      kernel: finding.kernel,
      function: finding.function,
      ...noteToJson(finding),
      trace: finding.trace.map(noteToJson),
    })),
  };
}

function noteToJson({ message, location }: FindingNote): NoteJson {
  return { message, location: location && { file: location.file, line: location.line, column: location.column } };
}
