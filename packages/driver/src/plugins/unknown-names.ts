/** Says what to do about a name that no loaded plugin declares: install a package, or mend the spelling. */
import { UsageError } from '@gpuir/pass-registry';
import { loadSuggestions } from '@gpuir/toolkit/internal';
import type { Project } from './load-project.js';
import { installAdvice, OFFICIAL_PLUGINS } from './official-plugins.js';

/** How `opt` is asked for a standard pipeline: `-O2`, or `-passes=default<O2>`. */
const LLVM_LEVEL = /^(O[0-3sz]|default)$/;

/** `complaint`, followed by the package that has `name`, or else by the nearest candidates. */
export async function unknownName(complaint: string, name: string, candidates: string[]): Promise<UsageError> {
  const advice = candidates.includes(name) ? undefined : installAdvice(name);
  if (advice !== undefined) return new UsageError(`${complaint}: ${advice}`);
  const { suggestion } = await loadSuggestions();
  return new UsageError(complaint + (suggestion(name, candidates) || "; 'gpuir passes' lists them all"));
}

/** Adds advice to the pipeline parser's complaint about an unknown name. Any other error is returned as it is. */
export async function withAdvice(
  error: unknown,
  { registry, config }: Project,
  others: string[] = [],
): Promise<unknown> {
  if (!(error instanceof UsageError) || error.unknown === undefined) return error;
  const { kind, name } = error.unknown;
  if (kind === 'pass' && LLVM_LEVEL.test(name)) {
    return new UsageError(
      `gpuir has no optimization levels, so no '${name}': name each pass, as in -passes=mem2reg,dce`,
    );
  }
  const { namesIn } = await loadSuggestions();
  if (kind === 'analysis' && registry.findPass(name)) return new UsageError(`'${name}' is a pass, not an analysis`);
  if (registry.findRule(name)) return new UsageError(`'${name}' is a lint rule: gpuir lint runs it`);
  const official = Object.values(OFFICIAL_PLUGINS).flatMap((names) => names[kind]);
  const pipelines = kind === 'pass' ? Object.keys(config.pipelines ?? {}) : [];
  const candidates = [...namesIn(registry, kind), ...pipelines, ...official.filter((each) => each !== name), ...others];
  return unknownName(error.message, name, candidates);
}
