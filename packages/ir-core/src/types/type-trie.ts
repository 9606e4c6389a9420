import type { Type } from './type.js';

/** Finds a struct or a function type by the list of its parts, without building a key. */
export class TypeTrie {
  /** The type whose parts lead here. */
  type: Type | null = null;
  /** Most steps have one way on, which needs no map. */
  private firstPart: Type | null = null;
  private firstChild: TypeTrie | null = null;
  private others: Map<Type, TypeTrie> | null = null;

  step(part: Type): TypeTrie {
    if ((this.firstPart ??= part) === part) return (this.firstChild ??= new TypeTrie());
    let child = (this.others ??= new Map()).get(part);
    if (child === undefined) this.others.set(part, (child = new TypeTrie()));
    return child;
  }

  after(parts: readonly Type[]): TypeTrie {
    return parts.reduce<TypeTrie>((trie, part) => trie.step(part), this);
  }
}
