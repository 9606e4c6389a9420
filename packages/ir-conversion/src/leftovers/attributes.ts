/** Drops the attributes that a release lacks and that are only hints. Any other is left for the verifier to refuse. */
import { releasesOf } from '@gpuir/ir-core';
import { editSets } from '../attribute-edits.js';
import type { AttributeRewrite } from '../step.js';

/** What a program computes is the same without these: they are promises, or wishes about code and checks. */
const HINTS: ReadonlySet<string> = new Set([
  ...['norecurse', 'inaccessiblememonly', 'inaccessiblemem_or_argmemonly', 'writeonly', 'speculatable', 'immarg'],
  ...['willreturn', 'nofree', 'nosync', 'noundef', 'mustprogress', 'nocallback', 'nofpclass', 'range', 'writable'],
  ...['initializes', 'dead_on_unwind', 'dead_on_return', 'nocreateundeforpoison', 'nodivergencesource', 'noext'],
  ...['allocsize', 'allocalign', 'allocptr', 'allockind', 'vscale_range', 'coro_elide_safe'],
  ...['hot', 'nomerge', 'noprofile', 'skipprofile', 'optforfuzzing', 'optdebug', 'nooutline', 'flatten'],
  ...['disable_sanitizer_instrumentation', 'nosanitize_coverage', 'nosanitize_bounds'],
]);

export const dropLackingAttributes: AttributeRewrite = (list, owner, conversion) =>
  editSets(list, (set, place) =>
    set.all().reduce((kept, attribute) => {
      const { name } = attribute;
      if (!HINTS.has(name) || releasesOf.attribute(attribute, place).since <= conversion.release) return kept;
      conversion.dropHint(`the attribute ${name}`, owner);
      return kept.without(name);
    }, set),
  );
