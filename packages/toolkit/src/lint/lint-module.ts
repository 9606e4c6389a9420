/** Runs the lint rules, and turns what they find into plain data that outlives the module. */
import type { Module } from '@gpuir/ir-core';
import { type Note, type Registry, type RuleFinding, runRules } from '@gpuir/pass-registry';
import { functionOf, type Location, locationOf, nameOf, printPlace } from '../places.js';
import { requireValid } from '../reading/require-valid.js';

/** A message about one place. */
export interface FindingNote {
  readonly message: string;
  /** The source position when there is debug info, else the position in the IR text, else null. */
  readonly location: Location | null;
  /** The instruction as it is printed, or the name of any other place. */
  readonly ir: string;
}

/** One bug. */
export interface Finding extends FindingNote {
  readonly rule: string;
  /** The module's name. */
  readonly input: string;
  readonly kernel: string | null;
  /** The function that holds the place, which the kernel may only call. */
  readonly function: string | null;
  /** The steps that lead to it, from the first cause on. */
  readonly trace: readonly FindingNote[];
}

/** Silences the findings of a rule in one kernel or, without `kernel`, in all. */
export interface Suppression {
  readonly rule: string;
  /** For a rule that does not work kernel by kernel, the name of the function. */
  readonly kernel?: string;
  /** Why the finding is harmless, for whoever reads the list next. */
  readonly reason?: string;
}

/** How to lint. */
export interface LintOptions {
  readonly ignore?: readonly Suppression[];
}

/** What the rules said of one module. */
export interface LintResult {
  readonly findings: readonly Finding[];
  /** The findings that a suppression silenced. */
  readonly ignored: readonly Finding[];
  /** What is not a finding but should be shown, such as that the module has no kernel. */
  readonly warnings: readonly string[];
}

/** Verifies the module and runs every rule of the registry. Throws an `IrError`, or a `PassError` if a rule fails. */
export function lintModule(module: Module, registry: Registry, { ignore = [] }: LintOptions = {}): LintResult {
  requireValid(module);
  const results = runRules(module, registry);
  const all = results.flatMap(({ rule, findings }) => findings.map((each) => toFinding(each, rule.name, module.name)));
  const isIgnored = (finding: Finding): boolean =>
    ignore.some(
      ({ rule, kernel }) =>
        rule === finding.rule && (kernel === undefined || kernel === (finding.kernel ?? finding.function)),
    );
  return {
    findings: all.filter((finding) => !isIgnored(finding)),
    ignored: all.filter(isIgnored),
    warnings: results.flatMap((result) => result.warnings),
  };
}

function toFinding(finding: RuleFinding, rule: string, input: string): Finding {
  const fn = functionOf(finding.at);
  return {
    rule,
    input,
    kernel: finding.kernel ? nameOf(finding.kernel) : null,
    function: fn ? nameOf(fn) : null,
    ...toNote(finding),
    trace: (finding.trace ?? []).map(toNote),
  };
}

function toNote({ message, at }: Note): FindingNote {
  return { message, location: locationOf(at), ir: printPlace(at) };
}
