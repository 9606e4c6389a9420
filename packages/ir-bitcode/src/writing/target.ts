/** The release that is being written, and the refusal of what it lacks. */
import { callingConventionCode, type Dialect, type Instruction, type Module, type Releases } from '@gpuir/ir-core';
import {
  accepts,
  describeAbsence,
  InstructionDialect,
  type Report,
  reportInstruction,
  since,
} from '@gpuir/ir-core/internal';
import { Unwritable } from './unwritable.js';

export class Target {
  /** LLVM 3.7 is written in DXC's very order, with its abbreviations. */
  readonly isOldest: boolean;
  private readonly dialect: Dialect;
  private readonly instructions: InstructionDialect;
  private readonly conventions = new Map<string, number>();

  constructor(
    readonly module: Module,
    readonly release: number,
  ) {
    this.isOldest = release < 3.8;
    this.dialect = { ...module.dialect, oldest: release, newest: release };
    this.instructions = new InstructionDialect(this.dialect);
  }

  /** Throws unless the release has the construct. */
  readonly require: Report = (what, releases) => {
    if (!accepts(this.dialect, releases)) throw this.absence(what, releases);
  };

  requireSince(release: number, what: string): void {
    if (this.release < release) throw this.absence(what, since(release));
  }

  requireInstruction(instruction: Instruction): void {
    // DXC's text may have fast-math flags on a call, which its bitcode leaves out.
    if (this.instructions.check(instruction) === undefined) return;
    const isDropped = (what: string): boolean => this.isOldest && what.endsWith(' on call') && !what.includes('tail');
    reportInstruction(instruction, (what, releases) => isDropped(what) || this.require(what, releases));
  }

  private absence(what: string, releases: Releases): Unwritable {
    const later = releases.since > this.release ? releases.since : undefined;
    return new Unwritable(describeAbsence(this.dialect, what, releases), later);
  }

  conventionCode(convention: string): number {
    const code = this.conventions.get(convention) ?? callingConventionCode(convention);
    if (code === undefined) throw new Unwritable(`the calling convention ${convention} has no known number`);
    this.conventions.set(convention, code);
    return code;
  }
}
