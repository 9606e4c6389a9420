/** Strings that records name by their place in a list: sections, kinds of metadata, bundle tags and the like. */
export class StringList {
  private readonly indices = new Map<string, number>();

  constructor(first: Iterable<string> = []) {
    for (const text of first) this.indexOf(text);
  }

  /** Adds `text` if it is new. */
  indexOf(text: string): number {
    let index = this.indices.get(text);
    if (index === undefined) this.indices.set(text, (index = this.indices.size));
    return index;
  }

  get size(): number {
    return this.indices.size;
  }

  all(): string[] {
    return [...this.indices.keys()];
  }
}
