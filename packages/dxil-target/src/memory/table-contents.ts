/** Collects what is written to a local array, leaf by leaf, and turns it into one constant. */
import {
  baseAndOffsetOf,
  isLinkTimeConstant,
  leafCountOf,
  leavesOf,
  memberAt,
  memberOffsetOf,
  readConstant,
} from '@gpuir/ir-analysis';
import {
  type ArrayType,
  type Constant,
  constantAggregate,
  constantInt,
  type DataLayout,
  elementOf,
  type InstructionOf,
  isAggregateType,
  memberCountOf,
  memberTypeOf,
  type Type,
  undef,
  type Value,
} from '@gpuir/ir-core';

/** Each method that records a write returns why the array is not a constant table, or undefined if it may be. */
export class TableContents {
  /** By byte offset. A leaf that was given only `undef` has no entry. */
  private readonly leaves = new Map<number, Constant>();
  private readonly layout: DataLayout;

  /** `mayReadPadding` says whether a load may see any bit that belongs to no leaf. */
  constructor(
    private readonly type: ArrayType,
    private readonly mayReadPadding: () => boolean,
  ) {
    this.layout = type.types.module.dataLayout;
  }

  /** Records a store of a whole member, of any depth. */
  store(offset: number, value: Value): string | undefined {
    if (!isLinkTimeConstant(value)) return 'it is given a value that is not known before the program runs';
    if (memberAt(this.type, offset, value.type) === undefined)
      return 'a store does not fill exactly one of its elements';
    return this.put(offset, value);
  }

  /** Records a `memset`, `memcpy` or `memmove` to it. */
  writeBlock(offset: number, call: InstructionOf<'call'>): string | undefined {
    const [, source, length] = call.arguments();
    if (length.kind !== 'int') return 'it is filled to a length that is not constant';
    const size = Number(length.unsigned);
    if (source.kind === 'int') {
      // Not an array of `i8`, whose elements DXIL's layout pads to four bytes.
      const bytesFor = (type: Type): Constant => {
        const bits = 8 * this.layout.storeSizeOf(type);
        return constantInt(type.types.integer(bits), (BigInt.asUintN(bits, -1n) / 0xffn) * source.unsigned);
      };
      return this.fill(offset, size, (type) => readConstant(bytesFor(type), 0, type));
    }
    const { base, offset: start } = baseAndOffsetOf(source);
    const data = base.kind === 'variable' && base.isConstant ? base.definitiveInitializer : undefined;
    if (data === undefined) return 'it is filled from something that is not constant';
    // Between two objects of one type, padding is copied to padding and so does not matter.
    const isWhole =
      data.type === this.type && offset === 0 && start === 0 && size === this.layout.allocSizeOf(this.type);
    return isWhole ? this.store(0, data) : this.fill(offset, size, (type, at) => readConstant(data, start + at, type));
  }

  /** The whole array, with `undef` where nothing was written. */
  toConstant(type: Type = this.type, offset = 0): Constant {
    if (!isAggregateType(type)) return this.leaves.get(offset) ?? undef(type);
    if (leafCountOf(type) === 0) return undef(type);
    const members = Array.from({ length: memberCountOf(type) }, (_, i) =>
      this.toConstant(memberTypeOf(type, i), offset + memberOffsetOf(type, i)),
    );
    return constantAggregate(type, members);
  }

  /** An initializer cannot say what is in padding, so the leaves must tile the range unless no load looks there. */
  private fill(
    start: number,
    size: number,
    read: (type: Type, at: number) => Constant | undefined,
  ): string | undefined {
    if (start < 0 || start + size > this.layout.allocSizeOf(this.type)) return 'a block of bytes lies outside it';
    const cutsElement = 'a block of bytes covers part of an element';
    if (size > 0 && this.isWithinLeaf(start)) return cutsElement;
    let bits = 0;
    for (let at = 0; at < size;) {
      const type = memberAt(this.type, start + at)?.type;
      if (type === undefined) {
        at++;
        continue;
      }
      if (at + this.layout.storeSizeOf(type) > size) return cutsElement;
      const value = read(type, at);
      const obstacle = value === undefined ? `some bytes cannot be read as ${type}` : this.store(start + at, value);
      if (obstacle !== undefined) return obstacle;
      at += this.layout.storeSizeOf(type);
      bits += this.layout.bitSizeOf(type);
    }
    return bits < 8 * size && this.mayReadPadding() ? 'a block of bytes covers padding that a load may see' : undefined;
  }

  /** Whether the byte belongs to a leaf, and is not its first. */
  private isWithinLeaf(offset: number): boolean {
    for (let start = offset; start >= 0; start--) {
      const type = memberAt(this.type, start)?.type;
      if (type !== undefined) return start < offset && offset < start + this.layout.storeSizeOf(type);
    }
    return false;
  }

  private put(offset: number, value: Constant): string | undefined {
    if (value.kind === 'undef' || value.kind === 'poison') return undefined;
    if (!isAggregateType(value.type)) return this.putLeaf(offset, withoutPoison(value));
    for (const leaf of leavesOf(value.type)) {
      const member = leaf.indices.reduce<Constant | undefined>(
        (outer, index) => outer && elementOf(outer, index),
        value,
      );
      const obstacle = member
        ? this.put(offset + leaf.offset, member)
        : 'it is given an aggregate that cannot be taken apart';
      if (obstacle !== undefined) return obstacle;
    }
    return undefined;
  }

  /** Constants are interned by their bits, so `0.0` and `-0.0` differ and a NaN equals itself. */
  private putLeaf(offset: number, value: Constant): string | undefined {
    if ((this.leaves.get(offset) ?? value) !== value) return `two different values are written at byte ${offset}`;
    this.leaves.set(offset, value);
    return undefined;
  }
}

/** A load that runs before the store sees `undef`, which poison may not replace. */
function withoutPoison(leaf: Constant): Constant {
  if (leaf.kind !== 'aggregate' || !leaf.elements.some((lane) => lane.kind === 'poison')) return leaf;
  return constantAggregate(
    leaf.type,
    leaf.elements.map((lane) => (lane.kind === 'poison' ? undef(lane.type) : lane)),
  );
}
