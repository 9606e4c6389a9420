/** Runs the lint rules on a module, and sorts what they say by what the user has reviewed. */
import { sourceNameOf } from '@gpuir/ir-analysis';
import type { IrFunction, Module } from '@gpuir/ir-core';
import {
  type LintRule,
  type LintSettings,
  type Registry,
  runRules,
  type UncheckedCode,
  UsageError,
} from '@gpuir/pass-registry';
import { nameOf } from '../places.js';
import { requireValid } from '../reading/require-valid.js';
import { type Finding, toFinding } from './finding.js';
import { merged, withFingerprints } from './fingerprints.js';
import { namesFunction } from './kernel-names.js';

/** A call that a rule could not see into. The module is not clean while there is one. */
export interface UncheckedCall extends Finding {
  /** The function as the source spells it, or `asm` or `indirect`. */
  readonly callee: string;
  /** Its name in the IR. */
  readonly symbol: string;
}

/** Silences what a rule says, wherever all the keys that are given match. */
export interface Suppression {
  readonly rule: string;
  /** Mangled or not, and with or without template arguments. For a rule that has no kernels, the function. */
  readonly kernel?: string;
  /** The module's name. */
  readonly input?: string;
  /** With this, it covers only the calls of that function which could not be checked, and no finding. */
  readonly callee?: string;
  /** Why it is harmless, for whoever reads the list next. */
  readonly reason?: string;
}

/** The size of the groups in which a kernel is launched, or in which all are. */
export interface GroupSizeSetting {
  /** One to three numbers. */
  readonly size: readonly number[];
  readonly kernel?: string;
}

/** How to lint. */
export interface LintOptions {
  readonly ignore?: readonly Suppression[];
  /** Rules to run besides those that are always on: their names, or `all`. */
  readonly rules?: readonly string[];
  /** For kernels that state no size. The first that matches counts. */
  readonly groupSizes?: readonly GroupSizeSetting[];
  /** The fingerprints of findings that are known already. */
  readonly baseline?: readonly string[];
}

/** What the rules said of one module. */
export interface LintResult {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly UncheckedCall[];
  /** The findings and the unchecked calls that `ignore` or the baseline silenced. */
  readonly ignored: readonly Finding[];
  /** What is not a finding but should be shown, such as that the module has no kernel. */
  readonly warnings: readonly string[];
  /** How many of each thing were checked, such as `kernel` and `barrier`. */
  readonly checked: Readonly<Record<string, number>>;
  /** No rule found anything to check, so the lack of findings means nothing. */
  readonly isVacuous: boolean;
}

/** The rules that are always on, and those that are named. Throws a `UsageError` for a name that no rule has. */
export function selectRules(registry: Registry, names: readonly string[] = []): LintRule[] {
  const stray = names.find((name) => name !== 'all' && registry.findRule(name) === undefined);
  if (stray !== undefined) throw new UsageError(`unknown rule '${stray}'`);
  return registry.rules().filter(({ name, optIn }) => !optIn || names.includes(name) || names.includes('all'));
}

/** Verifies the module and runs the rules. Throws an `IrError`, or a `PassError` if a rule fails. */
export function lintModule(module: Module, registry: Registry, options: LintOptions = {}): LintResult {
  requireValid(module);
  const results = runRules(module, registry, selectRules(registry, options.rules), settingsOf(options));
  const findings = withFingerprints(
    results.flatMap(({ rule, findings }) => findings.map((each) => toFinding(each, rule.name, module.name))),
  ).map((finding) => judge(finding, options));
  const unchecked = withFingerprints(
    results.flatMap(({ rule, unchecked }) => unchecked.map((each) => toUncheckedCall(each, rule.name, module.name))),
  ).map((call) => judge(call, { ignore: options.ignore }));

  const checked: Record<string, number> = {};
  for (const [noun, count] of results.flatMap((result) => [...result.checked]))
    checked[noun] = Math.max(checked[noun] ?? 0, count);
  const isOpen = (finding: Finding): boolean => finding.suppression === undefined;
  return {
    findings: merged(findings.filter(isOpen)),
    unchecked: merged(unchecked.filter(isOpen)),
    ignored: [findings, unchecked].flatMap((list: readonly Finding[]) => merged(list.filter((each) => !isOpen(each)))),
    warnings: results.flatMap((result) => result.warnings),
    checked,
    isVacuous: results.every(({ checked }) => checked.size > 0 && [...checked.values()].every((count) => count === 0)),
  };
}

function settingsOf({ groupSizes = [] }: LintOptions): LintSettings {
  const appliesTo = (fn: IrFunction, { kernel }: GroupSizeSetting): boolean =>
    kernel === undefined || namesFunction(kernel, nameOf(fn), sourceNameOf(fn));
  return {
    groupSizeOf(fn) {
      const size = groupSizes.find((setting) => appliesTo(fn, setting))?.size;
      return size && [size[0], size[1] ?? 1, size[2] ?? 1];
    },
  };
}

function toUncheckedCall(code: UncheckedCode, rule: string, input: string): UncheckedCall {
  const { callee } = code;
  const names =
    typeof callee === 'string' ? { callee, symbol: callee } : { callee: sourceNameOf(callee), symbol: nameOf(callee) };
  return { ...toFinding(code, rule, input), ...names };
}

function judge<F extends Finding>(finding: F, { ignore = [], baseline = [] }: LintOptions): F {
  const entry = ignore.find((each) => covers(each, finding));
  if (entry !== undefined) return { ...finding, suppression: { by: 'ignore', reason: entry.reason } };
  return baseline.includes(finding.fingerprint!) ? { ...finding, suppression: { by: 'baseline' } } : finding;
}

function covers({ rule, kernel, input, callee }: Suppression, finding: Finding | UncheckedCall): boolean {
  const owner = finding.kernel === null ? 'function' : 'kernel';
  return (
    rule === finding.rule &&
    (input === undefined || input === finding.input) &&
    (kernel === undefined || namesFunction(kernel, finding[owner], finding.demangled?.[owner])) &&
    (callee === undefined || ('callee' in finding && namesFunction(callee, finding.symbol, finding.callee)))
  );
}
