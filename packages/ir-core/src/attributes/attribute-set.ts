/** Immutable collections of attributes. To change one, make a new one and hand it to its function or call. */
import type { Snippet } from '../printer/snippet.js';
import type { Dialect } from '../releases/dialect.js';
import type { Type } from '../types/type.js';
import type { Attribute } from './attribute.js';

/** `attributes #0 = { ... }`. Text may mention a group before it defines it. */
export class AttributeGroup {
  /** Its printed number, or -1 until it is first printed. */
  id = -1;
  items: readonly Attribute[] = [];
}

const toAttribute = (attribute: Attribute | string): Attribute =>
  typeof attribute === 'string' ? { form: 'flag', name: attribute } : attribute;

/** The attributes in one place: on a function, on its result, or on one parameter. */
export class AttributeSet {
  static readonly empty: AttributeSet = new AttributeSet([]);

  /** @internal Its printed form, cached. */
  _text: Snippet | undefined = undefined;
  /** @internal A bit for each kind of place that the verifier has found this set valid in. */
  _validPlaces = 0;
  /** @internal The last type and place that it was found valid for, where their kinds are not enough. */
  _validType: Type | null = null;
  /** @internal */
  _validPlace = '';
  /** @internal The dialect that those bits speak of. */
  _validDialect: Dialect | null = null;
  /** @internal The verifier found in it an attribute that concerns the rest of its list. */
  _isSpecial = false;

  private constructor(
    /** @internal In the order in which they are written. */
    readonly _entries: readonly (Attribute | AttributeGroup)[],
  ) {}

  /** A set of these attributes. A string stands for a flag such as `nounwind`. */
  static of(...attributes: (Attribute | string)[]): AttributeSet {
    const byName = new Map<string, Attribute>();
    for (const attribute of attributes.map(toAttribute)) {
      byName.delete(attribute.name);
      byName.set(attribute.name, attribute);
    }
    return AttributeSet._from([...byName.values()]);
  }

  /** @internal */
  static _from(entries: readonly (Attribute | AttributeGroup)[]): AttributeSet {
    return entries.length === 0 ? AttributeSet.empty : new AttributeSet(entries);
  }

  /** Every attribute, those of `#N` groups included. */
  all(): Attribute[] {
    const all: Attribute[] = [];
    for (const entry of this._entries) {
      if (entry instanceof AttributeGroup) for (const item of entry.items) all.push(item);
      else all.push(entry);
    }
    return all;
  }

  /** Looks up a keyword attribute, or a string attribute by its key. */
  get(name: string): Attribute | undefined {
    for (const entry of this._entries) {
      if (entry instanceof AttributeGroup) {
        for (const item of entry.items) if (item.name === name) return item;
      } else if (entry.name === name) {
        return entry;
      }
    }
    return undefined;
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  /** This set with `attribute` added, in place of any of the same name. */
  with(attribute: Attribute | string): AttributeSet {
    const added = toAttribute(attribute);
    return new AttributeSet([...this.without(added.name)._entries, added]);
  }

  without(name: string): AttributeSet {
    return this.has(name) ? AttributeSet._from(this.all().filter((attribute) => attribute.name !== name)) : this;
  }
}

/** All the attributes of a function or of a call. */
export class AttributeList {
  static readonly empty: AttributeList = new AttributeList();

  constructor(
    /** Those of the function or the call as a whole. */
    readonly fn: AttributeSet = AttributeSet.empty,
    readonly result: AttributeSet = AttributeSet.empty,
    /** May be shorter than the list of parameters. */
    readonly parameters: readonly AttributeSet[] = [],
  ) {}

  parameter(index: number): AttributeSet {
    return index < this.parameters.length ? this.parameters[index] : AttributeSet.empty;
  }

  withFunction(set: AttributeSet): AttributeList {
    return new AttributeList(set, this.result, this.parameters);
  }

  withResult(set: AttributeSet): AttributeList {
    return new AttributeList(this.fn, set, this.parameters);
  }

  withParameter(index: number, set: AttributeSet): AttributeList {
    const length = Math.max(index + 1, this.parameters.length);
    const parameters = Array.from({ length }, (_, i) => (i === index ? set : this.parameter(i)));
    return new AttributeList(this.fn, this.result, parameters);
  }
}
