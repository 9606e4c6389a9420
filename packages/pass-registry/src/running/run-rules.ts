/** Runs lint rules, and collects what each says. */
import type { Module } from '@gpuir/ir-core';
import type { LintContext, LintRule, LintSettings, RuleFinding, UncheckedCode } from '../definitions/lint-rule.js';
import type { Registry } from '../registry/registry.js';
import { AnalysisCache } from './analysis-cache.js';
import { blaming } from './pass-error.js';

/** What one lint rule said of a module. */
export interface RuleResult {
  readonly rule: LintRule;
  readonly findings: readonly RuleFinding[];
  readonly warnings: readonly string[];
  readonly unchecked: readonly UncheckedCode[];
  /** How many of each thing it checked. Empty if it does not count. */
  readonly checked: ReadonlyMap<string, number>;
}

/** Runs lint rules, by default those of the registry's that are not `optIn`, on a valid module. Throws a `PassError` if one throws. */
export function runRules(
  module: Module,
  registry: Registry,
  rules: readonly LintRule[] = registry.rules().filter((rule) => !rule.optIn),
  settings: LintSettings = { groupSizeOf: () => undefined },
): RuleResult[] {
  module._loadBodies();
  const shared = new AnalysisCache(registry)._moduleContext(module, {});
  return rules.map((rule) => {
    const findings: RuleFinding[] = [];
    const warnings: string[] = [];
    const unchecked: UncheckedCode[] = [];
    const checked = new Map<string, number>();
    const context: LintContext = {
      ...shared,
      ...settings,
      unchecked: (code) => void unchecked.push(code),
      checked: (noun, count) => void checked.set(noun, (checked.get(noun) ?? 0) + count),
      report: (finding) => void findings.push(finding),
      warn: (message) => void warnings.push(message),
    };
    const plugin = registry.pluginOf(rule);
    blaming(
      () => `rule '${rule.name}'${plugin ? ` of plugin '${plugin.name}'` : ''} failed`,
      () => rule.run(module, context),
    );
    return { rule, findings, warnings, unchecked, checked };
  });
}
