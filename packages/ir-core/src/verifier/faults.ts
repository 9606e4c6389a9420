import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Place } from '../diagnostics/places.js';
import type { IrFunction } from '../globals/function.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { MetadataNode } from '../metadata/metadata.js';
import type { Module } from '../module/module.js';
import { printInstruction, printName } from '../printer/print.js';

/** What is wrong, or undefined. */
export type Problem = string | undefined;

type Subject = Exclude<Place, { kind: 'argument' }> | MetadataNode;

const BROKEN_DEBUG_INFO = 'invalid debug info is kept as it is';

/** Collects errors. One points into the input while that is still true to the IR; else it shows the IR. */
export class Faults {
  readonly diagnostics: Diagnostic[] = [];

  constructor(private readonly module: Module) {}

  /** Records the problem, if there is one. `fn` is the function whose body is being checked. */
  note(place: Subject, problem: Problem, fn?: IrFunction): void {
    if (problem !== undefined) this.diagnostics.push(this.diagnose('error', place, problem, fn));
  }

  /** Records a problem that has no place of its own, if there is one. */
  noteOfModule(problem: Problem): void {
    const { name } = this.module;
    if (problem !== undefined)
      this.diagnostics.push({ severity: 'error', message: problem, ...(name !== '' && { file: name }) });
  }

  /** Adds the problem to the module's warnings, unless they have one about debug info already. */
  warnOfDebugInfo(place: Instruction, problem: Problem): void {
    const warnings = this.module._warnings;
    if (problem === undefined || warnings.some(({ message }) => message.includes(BROKEN_DEBUG_INFO))) return;
    warnings.push(this.diagnose('warning', place, `${BROKEN_DEBUG_INFO}: ${problem}`, place.function));
  }

  private diagnose(severity: Diagnostic['severity'], place: Subject, problem: string, fn?: IrFunction): Diagnostic {
    const source = this.module._source;
    if (source && place._position >= 0 && !fn?.editCount) return source.diagnose(severity, problem, place._position);
    const block = place.kind === 'instruction' ? place._parent : place.kind === 'block' ? place : null;
    const owners = [fn, block, fn || place.kind === 'node' ? undefined : place];
    const where = owners.flatMap((owner) => (owner ? printName(owner) : [])).join(', ');
    return {
      severity,
      message: where === '' ? problem : `in ${where}: ${problem}`,
      ...(this.module.name !== '' && { file: this.module.name }),
      ...(place.kind === 'instruction' && { excerpt: `  ${printInstruction(place)}` }),
    };
  }
}
