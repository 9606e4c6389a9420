import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Place } from '../diagnostics/places.js';
import type { IrFunction } from '../globals/function.js';
import type { MetadataNode } from '../metadata/metadata.js';
import type { Module } from '../module/module.js';
import { printInstruction, printName } from '../printer/print.js';

/** What is wrong, or undefined. */
export type Problem = string | undefined;

/** Collects errors. One points into the input while that is still true to the IR; else it shows the IR. */
export class Faults {
  readonly diagnostics: Diagnostic[] = [];

  constructor(private readonly module: Module) {}

  /** Records the problem, if there is one. `fn` is the function whose body is being checked. */
  note(place: Exclude<Place, { kind: 'argument' }> | MetadataNode, problem: Problem, fn?: IrFunction): void {
    if (problem === undefined) return;
    const source = this.module._source;
    if (source && place._position >= 0 && !fn?.editCount) {
      this.diagnostics.push(source.diagnose('error', problem, place._position));
      return;
    }
    const block = place.kind === 'instruction' ? place._parent : place.kind === 'block' ? place : null;
    const owners = [fn, block, fn || place.kind === 'node' ? undefined : place];
    const where = owners.flatMap((owner) => (owner ? printName(owner) : [])).join(', ');
    this.diagnostics.push({
      severity: 'error',
      message: where === '' ? problem : `in ${where}: ${problem}`,
      ...(this.module.name !== '' && { file: this.module.name }),
      ...(place.kind === 'instruction' && { excerpt: `  ${printInstruction(place)}` }),
    });
  }
}
