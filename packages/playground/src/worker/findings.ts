/** Lints a module, and ties each finding to lines of the IR. */
import type { Module, Place } from '@gpuir/ir-core';
import { createRegistry, type Finding as Reported, type FindingNote, lintModule, toFinding } from '@gpuir/toolkit';
import { capped, type Finding, type Note, type ValidRun } from '../protocol.js';
import { noteOn } from './notes.js';
import { plugins } from './registry.js';

const MOST_FINDINGS = 50;
const MOST_NOTES = 30;

type Rule = NonNullable<(typeof plugins)[number]['rules']>[number];

/**
 * With debug info, a finding's location is in the program's source, which the page does not have. So this listens to
 * the rules, to learn the places themselves.
 */
export function findingsOf(module: Module): Pick<ValidRun, 'findings' | 'lintWarnings'> {
  const reported = new Map<string, { readonly at: Place; readonly trace?: readonly { readonly at: Place }[] }>();
  const keyOf = ({ rule, kernel, location, ir }: Reported): string => JSON.stringify([rule, kernel, location, ir]);
  const overheard = (rule: Rule): Rule => ({
    ...rule,
    run: (subject, context) =>
      rule.run(subject, {
        ...context,
        report(finding) {
          const key = keyOf(toFinding(finding, rule.name, module.name));
          if (!reported.has(key)) reported.set(key, finding);
          context.report(finding);
        },
      }),
  });
  const registry = createRegistry(plugins.map((plugin) => ({ ...plugin, rules: plugin.rules?.map(overheard) ?? [] })));
  const { findings, warnings } = lintModule(module, registry);
  const items = findings.slice(0, MOST_FINDINGS).map((finding): Finding => {
    const { at, trace = [] } = reported.get(keyOf(finding))!;
    const notes = finding.trace.map((note, step) => located(note, trace[step]?.at ?? at));
    return { ...located(finding, at), rule: finding.rule, kernel: finding.kernel, trace: capped(notes, MOST_NOTES) };
  });
  return { findings: { items, total: findings.length }, lintWarnings: warnings.slice(0, MOST_NOTES) };
}

function located({ message, location }: FindingNote, at: Place): Note {
  const source = location?.directory === undefined ? undefined : `${location.file}:${location.line}`;
  return { ...noteOn(at, message), source };
}
