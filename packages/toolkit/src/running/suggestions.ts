/** Turns "unknown name" into "did you mean". */
import { type Registry, UsageError } from '@gpuir/pass-registry';
import { distance } from 'fastest-levenshtein';

const MOST_SUGGESTIONS = 3;

/** `; did you mean 'a' or 'b'?`, nearest first, or '' when no candidate is a slip or a fragment away from `name`. */
export function suggestion(name: string, candidates: Iterable<string>): string {
  const wanted = name.toLowerCase();
  const tolerance = Math.max(2, Math.floor(name.length / 3));
  const nearest = [...new Set(candidates)]
    .map((candidate) => ({ candidate, edits: distance(wanted, candidate.toLowerCase()) }))
    .filter(
      ({ candidate, edits }) => edits <= tolerance || (name.length > 2 && candidate.toLowerCase().includes(wanted)),
    )
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MOST_SUGGESTIONS);
  return nearest.length === 0 ? '' : `; did you mean ${nearest.map(({ candidate }) => `'${candidate}'`).join(' or ')}?`;
}

/** Every name that selects a pass, or an analysis. */
export function namesIn(registry: Registry, kind: 'pass' | 'analysis'): string[] {
  if (kind === 'analysis') return registry.analyses().map((analysis) => analysis.name);
  return ['verify', ...registry.passes().flatMap((pass) => [pass.name, ...(pass.aliases ?? [])])];
}

/** Calls `parse`, and adds the registry's nearest names to its complaint about an unknown one. */
export function suggesting<T>(registry: Registry, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof UsageError) || error.unknown === undefined) throw error;
    const { kind, name } = error.unknown;
    throw new UsageError(error.message + suggestion(name, namesIn(registry, kind)), error.unknown);
  }
}
