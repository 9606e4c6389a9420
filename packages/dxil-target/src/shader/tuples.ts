/** Reads and makes the tuples of `!dx.*` metadata. Many are lists in which a tag is followed by its value. */
import { type Constant, constantInt, elementOf, type Metadata, type MetadataNode, type Module } from '@gpuir/ir-core';

/** What `Module.metadataTuple` takes. */
export type Operand = Metadata | Constant | string | null;

/** The operands that are nodes. */
export function nodesOf(list: MetadataNode | undefined): MetadataNode[] {
  return (list?.operands ?? []).filter((operand) => operand?.kind === 'node');
}

/** Every operand as an unsigned number; 0 for any that is none. */
export function numbersOf(list: MetadataNode | undefined): number[] {
  return list?.operands.map((_, index) => list.getNumber(index) ?? 0) ?? [];
}

/** The elements of the constant array that is a tuple's first operand, which is how it holds bytes or words. */
export function arrayIn(holder: MetadataNode | undefined): number[] {
  const array = holder?.getValue(0);
  // No such array is near this long, and `zeroinitializer` can claim any length.
  if (array?.type.kind !== 'array' || array.type.length > 2 ** 20) return [];
  return Array.from({ length: array.type.length }, (_, index) => {
    const element = elementOf(array, index);
    return element?.kind === 'int' ? Number(element.unsigned) : 0;
  });
}

/** A list of tags and values. */
export class Tags {
  constructor(private readonly list: MetadataNode | undefined) {}

  /** The position of the tag's value, or -1. */
  positionOf(tag: number): number {
    const count = this.list?.operands.length ?? 0;
    for (let at = 0; at + 1 < count; at += 2) if (this.list?.getNumber(at) === tag) return at + 1;
    return -1;
  }

  number(tag: number): number | undefined {
    return this.list?.getNumber(this.positionOf(tag));
  }

  string(tag: number): string | undefined {
    return this.list?.getString(this.positionOf(tag));
  }

  node(tag: number): MetadataNode | undefined {
    return this.list?.getNode(this.positionOf(tag));
  }

  /**
   * A copy in which the tag has this value, or with null is absent; null if nothing is left. A list is never edited
   * in place, since equal lists are one node. A new tag 0 goes first, and any other last.
   */
  with(module: Module, tag: number, value: Operand): MetadataNode | null {
    const operands: Operand[] = [...(this.list?.operands ?? [])];
    const pair = value === null ? [] : [word(module, tag), value];
    const position = this.positionOf(tag);
    if (position >= 0) operands.splice(position - 1, 2, ...pair);
    else operands.splice(tag === 0 ? 0 : operands.length, 0, ...pair);
    return operands.length === 0 ? null : module.metadataTuple(operands);
  }
}

/** An `i32`. */
export function word(module: Module, value: number): Constant {
  return constantInt(module.types.i32, value);
}
