import { type Attribute, AttributeSet } from '@gpuir/ir-core';
import type { AttributeGroup } from '@gpuir/ir-core/internal';

/** Interns attribute sets by the path of attributes that leads to them, so a set seen before allocates nothing. */
export class AttributeTrie {
  private children: Map<unknown, AttributeTrie> | null = null;
  private cached: AttributeSet | null = null;

  constructor(
    private readonly parent: AttributeTrie | null,
    /** Null for a step that is only part of an attribute, such as the `align` of `align 8`. */
    private readonly entry: Attribute | AttributeGroup | null,
  ) {}

  find(key: unknown): AttributeTrie | undefined {
    return this.children?.get(key);
  }

  add(key: unknown, entry: Attribute | AttributeGroup | null): AttributeTrie {
    const child = new AttributeTrie(this, entry);
    (this.children ??= new Map()).set(key, child);
    return child;
  }

  get set(): AttributeSet {
    if (this.cached !== null) return this.cached;
    const entries = [this.entry];
    for (let step = this.parent; step !== null; step = step.parent) entries.push(step.entry);
    return (this.cached = AttributeSet._from(entries.filter((entry) => entry !== null).reverse()));
  }
}
