/** Compares how two data layouts put a type in memory, and makes types that the new one lays out as the old one did. */
import {
  type Constant,
  constantAggregate,
  type DataLayout,
  elementOf,
  isNullValue,
  isSized,
  memberCountOf,
  memberTypeOf,
  nullValue,
  type Type,
  undef,
} from '@gpuir/ir-core';
import { hasUnknownSize } from '../pointers/addresses.js';

/** One member of an aggregate or a vector, in the old layout. */
export interface Slot {
  readonly type: Type;
  readonly offset: number;
}

export class StoredTypes {
  private readonly differing = new Map<Type, boolean>();

  constructor(
    readonly before: DataLayout,
    readonly after: DataLayout,
  ) {}

  /** Whether the type's size, or the offset of any part of it, has changed. */
  differs(type: Type): boolean {
    let differs = this.differing.get(type);
    if (differs === undefined) {
      const isLaidOut = isSized(type) && !hasUnknownSize(type);
      differs = isLaidOut && (this.before.allocSizeOf(type) !== this.after.allocSizeOf(type) || this.hasMoved(type));
      this.differing.set(type, differs);
    }
    return differs;
  }

  /** Whether a load or a store of the whole would touch other bytes. */
  hasMoved(type: Type): boolean {
    const { before, after } = this;
    if (type.kind === 'vector') return before.laneStrideOf(type) !== after.laneStrideOf(type);
    if (type.kind === 'array') return this.differs(type.element);
    if (type.kind !== 'struct') return false;
    return (
      before.fieldOffsetsOf(type).join() !== after.fieldOffsetsOf(type).join() ||
      type.fields.some((field) => this.differs(field))
    );
  }

  /** Undefined for a vector whose lanes were packed as bits. */
  slotOf(type: Type, index: number): Slot | undefined {
    const member = memberTypeOf(type, index)!;
    if (type.kind === 'struct') return { type: member, offset: this.before.fieldOffsetsOf(type)[index] };
    const stride = this.strideOf(type);
    return stride === undefined ? undefined : { type: member, offset: index * stride };
  }

  /** The distance between the members of an array or a vector. */
  strideOf(type: Type): number | undefined {
    return type.kind === 'vector' ? this.before.laneStrideOf(type) : this.before.allocSizeOf(memberOf(type));
  }

  /** The constant as one that fills `size` bytes as it used to. Undefined if that cannot be written. */
  stored(constant: Constant, size = this.before.allocSizeOf(constant.type)): Constant | undefined {
    const { type } = constant;
    if (!this.differs(type) && this.after.allocSizeOf(type) === size) return constant;
    if (isNullValue(constant)) return nullValue(this.bytes(type, size));
    if (constant.kind === 'undef' || constant.kind === 'poison') return undef(this.bytes(type, size));
    const count = memberCountOf(type);
    const parts: Constant[] = count === 0 ? [constant] : [];
    for (let index = 0; index < count; index++) {
      const [start, end] = [
        this.slotOf(type, index)?.offset,
        index + 1 < count ? this.slotOf(type, index + 1)?.offset : size,
      ];
      const member = elementOf(constant, index);
      const part = member && start !== undefined && end !== undefined ? this.stored(member, end - start) : undefined;
      if (part === undefined) return undefined;
      parts.push(part);
    }
    const padding = size - parts.reduce((sum, part) => sum + this.after.allocSizeOf(part.type), 0);
    if (padding < 0) return undefined;
    if (padding > 0) parts.push(nullValue(this.bytes(type, padding)));
    return constantAggregate(
      type.types.struct(
        parts.map((part) => part.type),
        true,
      ),
      parts,
    );
  }

  /** `[size x i8]`, in the module of `model`. */
  bytes(model: Type, size = this.before.allocSizeOf(model)): Type {
    return model.types.array(model.types.i8, size);
  }
}

function memberOf(type: Type): Type {
  return type.kind === 'array' ? type.element : type;
}
