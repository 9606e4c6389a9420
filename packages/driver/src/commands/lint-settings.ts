/** Joins the flags of `gpuir lint` with the configuration. */
import { UsageError } from '@gpuir/pass-registry';
import type { GroupSizeSetting, LintOptions, Suppression } from '@gpuir/toolkit';
import { type Arguments, isSet, valueOf, valuesOf } from '../command-line/parse-arguments.js';
import { contains, realPathOf } from '../files/paths.js';
import { path } from '../node-modules.js';
import type { Project } from '../plugins/load-project.js';
import { installAdvice } from '../plugins/official-plugins.js';
import { unknownName } from '../plugins/unknown-names.js';
import type { Baseline } from './lint-baseline.js';

export interface LintSettings {
  readonly rules: readonly string[];
  readonly baseline: Baseline | undefined;
  /** The options for the input at that path. */
  optionsFor(input: string): LintOptions;
}

export async function lintSettingsOf(args: Arguments, project: Project): Promise<LintSettings> {
  const { lint = {} } = project.config;
  const rules = [...(lint.rules ?? []), ...valuesOf(args, 'rule').flatMap((text) => text.split(','))];
  const ignore: Suppression[] = [...(lint.ignore ?? []), ...valuesOf(args, 'ignore').map(parseSuppression)];
  await requireKnownRules(project, rules, ignore);
  const groupSizes = groupSizesOf(args, project);
  const baseline = await baselineOf(args, project);
  const isUpdating = isSet(args, 'update-baseline');

  /** An entry's `input` is a file or a folder. The library knows nothing of paths, so the key is settled here. */
  const forInput = <Entry extends { readonly input?: string }>(entries: readonly Entry[], input: string): Entry[] =>
    entries
      .filter(
        (entry) =>
          entry.input === undefined ||
          contains(realPathOf(path.resolve(project.folder, entry.input)), realPathOf(input)),
      )
      .map((entry) => ({ ...entry, input: undefined }));
  return {
    rules,
    baseline,
    optionsFor: (input) => ({
      rules,
      ignore: forInput(ignore, input),
      groupSizes: forInput(groupSizes, input),
      baseline: isUpdating ? [] : baseline?.fingerprintsOf(input),
    }),
  };
}

function parseSuppression(text: string): Suppression {
  const [rule, kernel] = text.split(/:(.*)/s);
  return { rule, kernel };
}

async function requireKnownRules(
  { registry }: Project,
  rules: readonly string[],
  ignore: readonly Suppression[],
): Promise<void> {
  const known = registry.rules().map((rule) => rule.name);
  const unknown = rules.find((name) => name !== 'all' && !known.includes(name));
  if (unknown !== undefined) throw await unknownName(`unknown rule '${unknown}'`, unknown, known);
  if (registry.rules().every((rule) => rule.optIn) && (rules.length === 0 || known.length === 0)) {
    throw new UsageError(`no lint rule is loaded, not even 'divergent-barrier': ${installAdvice('divergent-barrier')}`);
  }
  const stray = ignore.find(({ rule }) => !known.includes(rule));
  if (stray) throw await unknownName(`cannot ignore the unknown rule '${stray.rule}'`, stray.rule, known);
}

/** The flag comes first, so it overrides the configuration. */
function groupSizesOf(args: Arguments, { config }: Project): (GroupSizeSetting & { readonly input?: string })[] {
  const flag = valueOf(args, 'group-size');
  if (flag !== undefined && !/^[1-9]\d{0,8}(,[1-9]\d{0,8}){0,2}$/.test(flag)) {
    throw new UsageError(`--group-size takes one to three whole numbers from 1, as in 8,8, not '${flag}'`);
  }
  const configured = [...(config.lint?.groupSize ?? [])];
  const forAll = configured.filter((each) => typeof each === 'number');
  return [
    ...(flag === undefined ? [] : [{ size: flag.split(',').map(Number) }]),
    ...(forAll.length > 0 ? [{ size: forAll }] : configured.filter((each) => typeof each !== 'number')),
  ];
}

async function baselineOf(args: Arguments, { config, folder }: Project): Promise<Baseline | undefined> {
  const configured = config.lint?.baseline;
  const file = valueOf(args, 'baseline') ?? (configured === undefined ? undefined : path.resolve(folder, configured));
  const isUpdating = isSet(args, 'update-baseline');
  if (file !== undefined) return new (await import('./lint-baseline.js')).Baseline(file, isUpdating);
  if (isUpdating)
    throw new UsageError("--update-baseline needs --baseline FILE, or 'lint.baseline' in the configuration");
  return undefined;
}
