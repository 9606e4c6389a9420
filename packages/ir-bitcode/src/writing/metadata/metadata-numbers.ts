/**
 * Numbers the module's metadata. Each piece has a key from when it is first met. It is drafted when the search
 * reaches it, and listed once all that it names has been, so that few records name a later one.
 */
import { type Constant, isConstant, type Metadata, type MetadataNode } from '@gpuir/ir-core';
import { INLINE_NODE } from '@gpuir/ir-core/internal';
import { MetadataCode } from '../../records/record-codes.js';
import { type Draft, Space } from '../draft.js';
import { IdTable } from '../id-table.js';
import type { Target } from '../target.js';
import { placed, Unwritable } from '../unwritable.js';
import type { ValueNumbers } from '../values/value-numbers.js';
import { NodeDrafter } from './node-drafter.js';

/** A string, the constant that a wrapper holds, or a node. */
export type MetadataItem = string | Constant | MetadataNode;

/** Later releases read fastest in this order, and want their strings first. */
function rankOf(item: MetadataItem): number {
  if (typeof item === 'string') return 0;
  return item.kind !== 'node' ? 1 : item._distinct ? 2 : 3;
}

export class MetadataNumbers {
  /** By key. */
  readonly items: MetadataItem[] = [];
  /** By key: where the record of a node or a constant is in the draft. */
  readonly positions = new IdTable();
  /** The keys in the order of their numbers, and the numbers by key, after `assignNumbers`. */
  order: number[] = [];
  numbers: number[] = [];
  private readonly keys = new Map<MetadataItem, number>();
  /** Text repeats a `DIExpression` at each use. They are told apart by their fields. */
  private readonly expressions = new Map<string, number>();
  private readonly reached = new IdTable();
  private readonly nodes: NodeDrafter;

  constructor(
    private readonly target: Target,
    private readonly values: ValueNumbers,
    private readonly draft: Draft,
  ) {
    this.nodes = new NodeDrafter(target, draft, (metadata) => this.keyOf(metadata));
  }

  get keyCount(): number {
    return this.items.length;
  }

  keyOf(metadata: Metadata | string): number {
    if (typeof metadata === 'string') return this.keyIn(this.keys, metadata, metadata);
    if (metadata.kind === 'string') return this.keyOf(metadata.value);
    if (metadata.kind === 'value') {
      const { value } = metadata;
      if (!isConstant(value)) throw new Unwritable('a node cannot name a local value');
      return this.keyIn(this.keys, value, value);
    }
    if (metadata._id !== INLINE_NODE || metadata._name !== 'DIExpression')
      return this.keyIn(this.keys, metadata, metadata);
    const words = metadata._fields.map((field) =>
      typeof field === 'object' && field?.kind === 'keywords' ? field.words : field,
    );
    return this.keyIn(this.expressions, `${metadata._distinct},${words}`, metadata);
  }

  /** Lists the piece with this key, and all that it leads to. A chain may be of any length, so nothing recurses. */
  add(root: number): void {
    // A key whose bits are inverted stands for the end of that piece.
    const pending = [root];
    const postponed: number[] = [];
    while (pending.length > 0 || postponed.length > 0) {
      const isPostponed = pending.length === 0;
      const key = (isPostponed ? postponed : pending).pop()!;
      if (key < 0) {
        this.order.push(~key);
      } else if (this.reached.get(key) !== 0) {
        continue;
      } else if (!isPostponed && !this.target.isOldest && rankOf(this.items[key]) === 2) {
        // Cycles go through distinct nodes, so putting those off leaves every other node after its operands.
        postponed.push(key);
      } else {
        this.reached.set(key, 1);
        pending.push(~key);
        const named = this.draftItem(key);
        for (let i = named.length - 1; i >= 0; i--) if (this.reached.get(named[i]) === 0) pending.push(named[i]);
      }
    }
  }

  assignNumbers(): void {
    if (!this.target.isOldest) {
      const ranks: number[][] = [[], [], [], []];
      for (const key of this.order) ranks[rankOf(this.items[key])].push(key);
      this.order = ranks[0].concat(...ranks.slice(1));
    }
    this.numbers = new Array<number>(this.items.length).fill(0);
    this.order.forEach((key, number) => (this.numbers[key] = number));
  }

  private keyIn<T>(keys: Map<T, number>, identity: T, item: MetadataItem): number {
    let key = keys.get(identity);
    if (key === undefined) keys.set(identity, (key = this.items.push(item) - 1));
    return key;
  }

  /** Returns the keys of what it names. */
  private draftItem(key: number): readonly number[] {
    const { draft, values } = this;
    const item = this.items[key];
    if (typeof item === 'string') return [];
    this.positions.set(key, draft.position);
    if (item.kind !== 'node') {
      values.add(item);
      draft.reference(Space.Type, item.type._id);
      draft.reference(Space.Value, item._id);
      draft.end(MetadataCode.Value);
      return [];
    }
    try {
      return this.nodes.draftNode(item);
    } catch (error) {
      throw item._position < 0
        ? error
        : placed(error, this.target.module, { owner: undefined, position: item._position });
    }
  }
}
