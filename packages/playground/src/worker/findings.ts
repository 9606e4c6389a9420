/** Lints a module, and ties each finding, of the lint or of a launch, to lines of the IR and to rows of the graph. */
import { type Module, type Place, printName } from '@gpuir/ir-core';
import { createRegistry, type Finding as Reported, type FindingNote, lintModule, toFinding } from '@gpuir/toolkit';
import { type Capped, capped, type Finding, type FindingStep, type Lint } from '../protocol.js';
import { functionAround, noteOn, rowIdsOf } from './notes.js';
import { plugins } from './registry.js';

export const MOST_FINDINGS = 50;
const MOST_NOTES = 30;

type Rule = NonNullable<(typeof plugins)[number]['rules']>[number];

/** A finding as its rule gave it: with the places themselves. */
export type RuleFinding = Parameters<typeof toFinding>[0] & { readonly rule: string };

interface Linted {
  readonly lint: Lint;
  /** One for each kernel and each copy of a line, where the lint shows only the first. */
  readonly all: readonly RuleFinding[];
}

const results = new WeakMap<Module, Linted>();

/** The graph and the list both come from this one result, so they agree. The module must not be edited afterwards. */
export function linted(module: Module): Linted {
  if (!results.has(module)) results.set(module, lint(module));
  return results.get(module)!;
}

/**
 * With debug info, a finding's location is in the program's source, which the page does not have. So this listens to
 * the rules, to learn the places themselves.
 */
function lint(module: Module): Linted {
  const [all, unchecked]: RuleFinding[][] = [[], []];
  const overheard = (rule: Rule): Rule => ({
    ...rule,
    run: (subject, context) =>
      rule.run(subject, {
        ...context,
        report(finding) {
          all.push({ ...finding, rule: rule.name });
          context.report(finding);
        },
        unchecked(code) {
          unchecked.push({ ...code, rule: rule.name });
          context.unchecked(code);
        },
      }),
  });
  const registry = createRegistry(plugins.map((plugin) => ({ ...plugin, rules: plugin.rules?.map(overheard) ?? [] })));
  const result = lintModule(module, registry);
  const lists = { findings: shownOf(result.findings, all), unchecked: shownOf(result.unchecked, unchecked) };
  return { all, lint: { ...lists, warnings: result.warnings.slice(0, MOST_NOTES) } };
}

function shownOf(reported: readonly Reported[], heard: readonly RuleFinding[]): Capped<Finding> {
  const keyOf = ({ rule, kernel, location, ir }: Reported): string => JSON.stringify([rule, kernel, location, ir]);
  const byKey = new Map(heard.toReversed().map((each) => [keyOf(toFinding(each, each.rule, '')), each]));
  const items = reported.slice(0, MOST_FINDINGS).map((each) => findingOf(byKey.get(keyOf(each))!));
  return { items, total: reported.length };
}

export function findingOf(finding: RuleFinding): Finding {
  const { rule, at, trace = [] } = finding;
  const reported = toFinding(finding, rule, '');
  const kernel = finding.kernel && printName(finding.kernel);
  const stepOf = ({ message, location }: FindingNote, place: Place): FindingStep => {
    const fn = functionAround(place);
    return {
      ...noteOn(place, message),
      source: location?.directory === undefined ? undefined : `${location.file}:${location.line}`,
      spot: fn && { function: printName(fn), kernel, row: rowIdsOf(fn).get(place)! },
    };
  };
  // Where inlined code is at fault, the report has one more note, which is about the finding's own place.
  const steps = reported.trace.map((note, index) => stepOf(note, trace[index]?.at ?? at));
  return { ...stepOf(reported, at), rule, kernel: reported.demangled!.kernel, trace: capped(steps, MOST_NOTES) };
}
