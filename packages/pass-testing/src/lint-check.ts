/** Checks that lint rules report exactly the lines that a file marks with `; finding RULE`. */
import { inputLocationOf, printName } from '@gpuir/ir-core';
import { type Note, type Registry, type RuleResult, runRules } from '@gpuir/pass-registry';
import { moduleOf, type TestFile, verified } from './test-file.js';

/** Returns the rules' section of the `.expected` file: their messages, traces and warnings. */
export function checkLint(file: TestFile, names: readonly string[], registry: Registry): string {
  const rules = names.map((name) => {
    const rule = registry.findRule(name);
    if (rule === undefined) throw new Error(`${file.name}: unknown rule '${name}'`);
    return rule;
  });
  const results = runRules(verified(moduleOf(file)), registry, rules);
  const found = new Set(
    results.flatMap(({ rule, findings }) => findings.map((each) => `${lineOf(each)}: ${rule.name}`)),
  );
  const marked = new Set(file.findings.map(({ line, rule }) => `${line}: ${rule}`));
  const faults = [
    ...[...marked].filter((key) => !found.has(key)).map((key) => `${file.name}:${key} should report this line`),
    ...[...found].filter((key) => !marked.has(key)).map((key) => `${file.name}:${key} should not report this line`),
  ];
  const messages = results.flatMap(messagesOf);
  if (faults.length > 0) throw new Error([...faults, ...messages].join('\n'));
  return messages.map((message) => `${message}\n`).join('');
}

function messagesOf({ rule, findings, warnings, unchecked }: RuleResult): string[] {
  return [
    ...warnings.map((warning) => `; warning: ${rule.name}: ${warning}`),
    ...unchecked.map((code) => `; line ${lineOf(code)}: ${rule.name} cannot check: ${code.message}`),
    ...findings.flatMap((finding) => [
      `; line ${lineOf(finding)}: ${rule.name}${finding.kernel ? ` in ${printName(finding.kernel)}` : ''}: ${finding.message}`,
      ...(finding.trace ?? []).map((note) => `;   line ${lineOf(note)}: ${note.message}`),
    ]),
  ];
}

function lineOf(note: Note): number | undefined {
  return inputLocationOf(note.at)?.line;
}
