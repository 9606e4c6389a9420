/**
 * Works out a module's dialect: the one stated, or else the releases that its text allows. Only the survey and the
 * top level count as evidence, so the answer does not depend on which bodies have been read. Where the text shows no
 * spelling, the choice is one that every LLVM able to read the input can read too.
 */
import { type Dialect, dialects, type Module, type Releases, releasesOf } from '@gpuir/ir-core';
import { FEATURES, NEWEST_RELEASE, OLDEST_RELEASE } from '@gpuir/ir-core/internal';
import type { Findings } from '../lexing/survey.js';

/** A dialect that the top level can still amend. It is settled before any body is read. */
type OpenDialect = { -readonly [Feature in keyof Dialect]: Dialect[Feature] };

/** The triple that DXC writes. Those of LLVM's own DirectX target name a shader model. */
const DXC_TRIPLE = 'dxil-ms-dx';

export class DialectEvidence {
  readonly dialect: OpenDialect;
  /** Whether unnamed arguments of definitions are written with their numbers, if there are any. */
  numberedArguments: boolean | undefined = undefined;
  /** Whether aliases name their value type, if there are any. */
  aliasValueTypes: boolean | undefined = undefined;
  private since = OLDEST_RELEASE;
  private until = NEWEST_RELEASE;

  constructor(
    private readonly findings: Findings,
    readonly stated: Dialect | undefined,
    opaquePointers: boolean | undefined,
  ) {
    if (stated === undefined) {
      this.dialect = openDialect(findings, opaquePointers ?? findings.hasPtr);
      return;
    }
    const hasBothStyles =
      stated.newest >= FEATURES.opaquePointers.since && stated.oldest <= FEATURES.typedPointers.until;
    const isOpaque = hasBothStyles && (findings.hasPtr || findings.hasStar) ? findings.hasPtr : stated.opaquePointers;
    this.dialect = { ...stated, opaquePointers: opaquePointers ?? isOpaque };
    findings.hasNumberedLabel = stated.numberedLabels;
  }

  /** Takes note of a construct. One that later releases upgrade sets no upper bound. */
  note({ since, until, isUpgraded }: Releases): void {
    if (since > this.since) this.since = since;
    if (until < this.until && !isUpgraded) this.until = until;
  }

  /** Call when the top level has been read. */
  settle(module: Module): void {
    const { dialect, findings } = this;
    if (this.stated !== undefined) {
      dialect.debugRecords &&=
        findings.hasDebugRecord || !module.functions().some(({ name }) => name.startsWith('llvm.dbg.'));
      return;
    }
    if (this.numberedArguments) this.note(FEATURES.numberedArguments);
    if (this.aliasValueTypes) this.note(FEATURES.aliasValueTypes);
    if (findings.hasPtr) this.note(FEATURES.opaquePointers);
    if (findings.hasSplat) this.note(FEATURES.splat);
    if (findings.hasDebugRecord) this.note(FEATURES.debugRecords);
    const isNumbered = dialect.poison || this.numberedArguments === true || module.sourceFileName !== undefined;
    findings.hasAmbiguousLabels = findings.hasNumberedLabel && !isNumbered;
    if (findings.hasNumberedLabel) this.note(FEATURES.numberedLabels);
    // What a body holds is no reason to doubt that a shader is DXC's: it is then an error in the shader.
    if (this.since === OLDEST_RELEASE && isFromDxc(module)) {
      const { opaquePointers, doubledBackslash } = dialect;
      Object.assign(dialect, dialects.dxil, { opaquePointers, doubledBackslash });
      return;
    }
    this.settleReleases();
    this.settleSpellings(module.sourceFileName !== undefined);
  }

  private settleReleases(): void {
    const { dialect, findings } = this;
    if (dialect.opaquePointers) this.note(FEATURES.opaquePointers);
    if (findings.hasFreeze) this.note(releasesOf.opcode('freeze'));
    if (findings.hasPoison) this.note(FEATURES.poison);
    // Text that no one release printed, as hand-written text often is not, may be meant for any in between.
    const until = Math.min(this.until, dialect.newest);
    dialect.oldest = Math.min(this.since, until);
    dialect.newest = Math.max(this.since, until);
  }

  private settleSpellings(hasSourceFileName: boolean): void {
    const { dialect } = this;
    const numbersThings = dialect.poison || dialect.numberedLabels || this.numberedArguments === true;
    const isAfterDxil = numbersThings || hasSourceFileName;
    dialect.poison &&= dialect.oldest >= FEATURES.poison.since || this.findings.hasPoison;
    dialect.numberedLabels = numbersThings;
    dialect.numberedArguments = this.numberedArguments ?? numbersThings;
    dialect.aliasValueTypes = this.aliasValueTypes ?? isAfterDxil;
    dialect.sevenDigitFloats = !isAfterDxil;
  }
}

function openDialect(findings: Findings, opaquePointers: boolean): OpenDialect {
  return {
    family: 'llvm',
    oldest: OLDEST_RELEASE,
    newest: findings.hasStar && !opaquePointers ? FEATURES.typedPointers.until : NEWEST_RELEASE,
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

function isFromDxc(module: Module): boolean {
  if (module.triple !== '') return module.triple === DXC_TRIPLE;
  return module.namedMetadataNames().some((name) => name.startsWith('dx.'));
}
