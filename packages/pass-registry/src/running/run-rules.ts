import type { Module } from '@gpuir/ir-core';
import type { LintContext, LintRule, RuleFinding } from '../definitions/lint-rule.js';
import type { Registry } from '../registry/registry.js';
import { AnalysisCache } from './analysis-cache.js';
import { blaming } from './pass-error.js';

/** What one lint rule said of a module. */
export interface RuleResult {
  readonly rule: LintRule;
  readonly findings: readonly RuleFinding[];
  readonly warnings: readonly string[];
}

/** Runs lint rules, by default all of the registry's, on a valid module. Throws a `PassError` if one throws. */
export function runRules(
  module: Module,
  registry: Registry,
  rules: readonly LintRule[] = registry.rules(),
): RuleResult[] {
  module._loadBodies();
  const shared = new AnalysisCache(registry)._moduleContext(module, {});
  return rules.map((rule) => {
    const findings: RuleFinding[] = [];
    const warnings: string[] = [];
    const context: LintContext = {
      ...shared,
      report: (finding) => void findings.push(finding),
      warn: (message) => void warnings.push(message),
    };
    const plugin = registry.pluginOf(rule);
    blaming(
      () => `rule '${rule.name}'${plugin ? ` of plugin '${plugin.name}'` : ''} failed`,
      () => rule.run(module, context),
    );
    return { rule, findings, warnings };
  });
}
