/**
 * Pairs the definitions of two modules. Other modules see a name, so most go by that. One that is private or internal
 * goes by what it holds first, as `@.str.3` becomes `@.str.4` whenever a string is added before it.
 */
import { both, type Pair } from './alignment.js';
import { type Definition, linesOf, type Listing, spell } from './listing.js';

/** Each definition of the first listing that has a counterpart, with it. */
export function matchGlobals(listings: Pair<Listing>): Map<Definition, Definition> {
  const partners = new Map<Definition, Definition>();
  const taken = new Set<Definition>();
  const all = both(listings, ({ definitions }) => [...definitions.values()]);
  const contents = new Map(all.flat().flatMap((each) => (isLocal(each) ? [[each, contentsOf(each)] as const] : [])));
  const criteria: ((definition: Definition) => string | undefined)[] = [
    (each) => `${each.name} ${contents.get(each) ?? ''}`,
    (each) => contents.get(each),
    (each) => each.name,
  ];
  for (const keyOf of criteria) {
    const free = new Map<string | undefined, Definition[]>();
    for (const each of all[1].toReversed()) {
      const key = taken.has(each) ? undefined : keyOf(each);
      if (key !== undefined) (free.get(key) ?? free.set(key, []).get(key)!).push(each);
    }
    for (const each of all[0]) {
      const partner = partners.has(each) ? undefined : free.get(keyOf(each))?.pop();
      if (partner === undefined) continue;
      partners.set(each, partner);
      taken.add(partner);
    }
  }
  return partners;
}

function isLocal({ name, head }: Definition): boolean {
  return name[0] === '@' && /^(?:define )?(?:private|internal) /.test(head.phrase[0]);
}

function contentsOf(definition: Definition): string {
  const withoutNames = (reference: string): string => (reference[0] === '"' ? reference : reference[0]);
  return linesOf(definition)
    .map(({ phrase }) => spell(phrase, withoutNames))
    .join('\n');
}
