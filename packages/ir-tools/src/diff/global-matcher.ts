/**
 * Pairs the definitions of two modules. Other modules see a name, so most go by that. One that is private or internal
 * goes by what it holds and by what names it first, as `@.str.3` becomes `@.str.4` whenever a string is added before it.
 */
import { both, type Pair } from './alignment.js';
import { type Definition, Interner, linesOf, type Listing, placesOf, spell } from './listing.js';

/** Each definition of the first listing that has a counterpart, with it. */
export function matchGlobals(listings: Pair<Listing>): Map<Definition, Definition> {
  const partners = new Map<Definition, Definition>();
  const taken = new Set<Definition>();
  const all = both(listings, ({ definitions }) => [...definitions.values()]);
  const contents = new Map(all.flat().flatMap((each) => (isLocal(each) ? [[each, contentsOf(each)] as const] : [])));
  const routes = new Interner();
  const origins = new Map(listings.flatMap((listing) => [...originsOf(listing, contents, routes)]));
  const criteria: ((definition: Definition) => string | undefined)[] = [
    (each) => origins.get(each),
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

/** For each local global that a visible one leads to: the way there, through what each on it holds. */
function originsOf(
  { definitions }: Listing,
  contents: Map<Definition, string>,
  routes: Interner,
): Map<Definition, string> {
  const visible = [...definitions.keys()].sort().filter((name) => !contents.has(definitions.get(name)!));
  const origins = new Map(visible.map((name) => [definitions.get(name)!, name]));
  for (const [user, origin] of origins) {
    const counts = new Map<string, number>();
    for (const { phrase } of linesOf(user)) {
      for (const i of placesOf(phrase, '@')) {
        const used = definitions.get(phrase[i]);
        if (used === undefined || origins.has(used)) continue;
        const held = contents.get(used)!;
        counts.set(held, (counts.get(held) ?? 0) + 1);
        origins.set(used, String(routes.of(`${origin} ${counts.get(held)} ${held}`)));
      }
    }
  }
  return origins;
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
