/** A module holds only what its dialect has. */
import type { AttributeSet } from '../attributes/attribute-set.js';
import type { AttributePlace } from '../attributes/attribute-table.js';
import * as Form from '../instructions/form.js';
import type { CallDetail } from '../instructions/instruction-details.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { OpcodeInfo } from '../instructions/opcodes.js';
import { type Report, reportAttributeSet, reportInstruction } from '../releases/dated-constructs.js';
import { accepts, describeAbsence, type Dialect } from '../releases/dialect.js';
import { ALWAYS } from '../releases/release.js';
import type { Problem } from './faults.js';

/** The first construct that `reportOn` finds in the subject and the dialect lacks. */
export function checkDialect<T>(dialect: Dialect, subject: T, reportOn: (subject: T, report: Report) => void): Problem {
  let problem: Problem;
  reportOn(subject, (what, releases) => {
    if (!accepts(dialect, releases)) problem ??= describeAbsence(dialect, what, releases);
  });
  return problem;
}

export function checkAttributeDialect(dialect: Dialect, set: AttributeSet, place: AttributePlace): Problem {
  return checkDialect(dialect, set, (each, report) => reportAttributeSet(each, place, report));
}

/** Checks instructions, and remembers the opcodes and flags that it has accepted, so that most need no more. */
export class InstructionDialect {
  /** For each opcode, the last flags that were accepted with it. */
  private readonly accepted: number[] = new Array<number>(128).fill(-1);
  private acceptedConvention = '';

  constructor(private readonly dialect: Dialect) {}

  check(instruction: Instruction): Problem {
    const { _info: info, _flags: flags } = instruction;
    const known = this.accepted[info.index];
    const hasKnownFlags = known === flags || (known >= 0 && flags === 0);
    if (hasKnownFlags && this.hasNothingElse(instruction, info)) return undefined;
    const problem = checkDialect(this.dialect, instruction, reportInstruction);
    if (problem !== undefined) return problem;
    if (flags !== 0 || known < 0) this.accepted[info.index] = flags;
    if (instruction.opcode === 'call') this.acceptedConvention = instruction.callingConvention;
    return undefined;
  }

  private hasNothingElse(instruction: Instruction, { form }: OpcodeInfo): boolean {
    if (instruction.type._releases !== ALWAYS) return false;
    if (instruction._secondType !== null && instruction._secondType._releases !== ALWAYS) return false;
    if (form === Form.Load || form === Form.Store || form === Form.Atomic) return instruction._detail === null;
    if (instruction.opcode === 'alloca') return instruction.addressSpace === 0 || this.dialect.oldest >= 5;
    if (instruction.opcode !== 'call') return form !== Form.Call;
    const { callingConvention } = instruction;
    return (
      (callingConvention === '' || callingConvention === this.acceptedConvention) &&
      (instruction._detail as CallDetail).bundles.length === 0 &&
      instruction.callee.kind !== 'asm'
    );
  }
}

const checkers = new WeakMap<Dialect, InstructionDialect>();

export function instructionDialectOf(dialect: Dialect): InstructionDialect {
  return checkers.get(dialect) ?? checkers.set(dialect, new InstructionDialect(dialect)).get(dialect)!;
}
