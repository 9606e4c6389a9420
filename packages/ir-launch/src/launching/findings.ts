/** Turns what the threads logged into the findings of a launch. */
import { debugPositionOf, type Instruction, type IrFunction } from '@gpuir/ir-core';
import type { LoggedFinding } from '../checks/finding-log.js';
import type { Program } from '../compiler/program.js';
import type { LaunchFinding } from './description.js';

/** What one thread found. It is plain data, so it can be posted from a worker. */
export interface ThreadReport {
  readonly findings: readonly LoggedFinding[];
  readonly racedBeforeWritten: readonly number[];
  /** What was printed, by each group that printed anything. */
  readonly output: readonly (readonly [group: number, text: string])[];
}

/** Made-up inputs may break what a kernel takes for granted, so with them only these are faults of the kernel. */
export function holdsForAnyInput({ rule, allocation }: LoggedFinding, program: Program): boolean {
  if (rule === 'undefined-behavior') return false;
  return rule === 'divergent-barrier' || program.layout.allocations[allocation ?? 0].plan.kind === 'group';
}

/** Those of all threads, without the uninitialized values that a race explains. */
export function loggedFindingsOf(reports: readonly ThreadReport[]): LoggedFinding[] {
  const raced = new Set(reports.flatMap((report) => report.racedBeforeWritten));
  return reports
    .flatMap((report) => report.findings)
    .filter(({ rule, allocation }) => rule !== 'uninitialized-value' || !raced.has(allocation ?? -1));
}

/** Copies of an instruction, as in an unrolled loop, are one place if debug info says so. */
export function mergeFindings(logged: readonly LoggedFinding[], program: Program, kernel: IrFunction): LaunchFinding[] {
  const instructionAt = (site: number): Instruction | undefined => program.instructions[site >> 1];
  const placeOf = (site: number): string => {
    const position = debugPositionOf(instructionAt(site)?.debugLocation);
    return position?.line ? JSON.stringify(position) : `${site >> 1}`;
  };
  const merged = new Map<string, LaunchFinding>();
  for (const { rule, site, message, notes, count } of logged) {
    const key = [rule, ...[site, notes[0]?.site ?? 0].map(placeOf).sort()].join();
    const trace = notes.map((note) => ({ at: instructionAt(note.site) ?? kernel, message: note.message }));
    const first = merged.get(key) ?? { rule, kernel, at: instructionAt(site) ?? kernel, message, trace, count: 0 };
    merged.set(key, { ...first, count: first.count + count });
  }
  return [...merged.values()];
}
