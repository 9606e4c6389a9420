/**
 * Works out a module's dialect from what its text uses. Where the text gives no evidence, the choice is one
 * that every LLVM able to read the input can read too.
 */
import type { Dialect } from '@gpuir/ir-core';
import type { Findings } from '../lexing/survey.js';

/** A dialect that the top level can still amend. It is settled before any body is read. */
export type OpenDialect = { -readonly [Feature in keyof Dialect]: Dialect[Feature] };

/** What only the top level can tell. */
export interface TopLevelEvidence {
  /** Whether unnamed arguments of definitions are written with their numbers, if there are any. */
  numberedArguments: boolean | undefined;
  /** Whether aliases name their value type, if there are any. */
  aliasValueTypes: boolean | undefined;
}

export function dialectOf(findings: Findings, opaquePointers = findings.hasPtr): OpenDialect {
  return {
    opaquePointers,
    numberedLabels: findings.hasNumberedLabel,
    numberedArguments: false,
    debugRecords: findings.hasDebugRecord,
    splatConstants: findings.hasSplat,
    poison: opaquePointers || findings.hasPoison || findings.hasFreeze,
    aliasValueTypes: true,
    sevenDigitFloats: false,
    doubledBackslash: findings.doubledBackslash ?? opaquePointers,
  };
}

export function settleDialect(dialect: OpenDialect, evidence: TopLevelEvidence, hasSourceFileName: boolean): void {
  const numbersThings = dialect.poison || dialect.numberedLabels || evidence.numberedArguments === true;
  const isAfterDxil = numbersThings || hasSourceFileName;
  dialect.numberedLabels = numbersThings;
  dialect.numberedArguments = evidence.numberedArguments ?? numbersThings;
  dialect.aliasValueTypes = evidence.aliasValueTypes ?? isAfterDxil;
  dialect.sevenDigitFloats = !isAfterDxil;
}
