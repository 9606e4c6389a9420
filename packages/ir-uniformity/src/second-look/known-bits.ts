/**
 * The bits of each integer that are the same in every run. A bit-field shares a word with its neighbours, and this finds
 * a constant one among those that vary, as the kind of a cooperative group is beside its size and its mask.
 */
import type { Instruction, Value } from '@gpuir/ir-core';
import { WIDEST_INTEGER } from './bounds.js';

/** The bits that are known to be set, and those that are known to be clear. Both go on for ever past the value's width. */
interface Bits {
  readonly ones: bigint;
  readonly zeros: bigint;
}

const UNKNOWN: Bits = { ones: 0n, zeros: 0n };

export class KnownBits {
  private readonly known = new Map<Value, Bits>();

  /** `instructions` are in reverse post-order. Nothing is known of what comes round a loop. */
  constructor(
    instructions: readonly Instruction[],
    private readonly assumeDefined = false,
  ) {
    for (const instruction of instructions) {
      const width = widthOf(instruction);
      const bits = width === undefined ? UNKNOWN : this.compute(instruction, BigInt(width));
      if (width === undefined || bits === UNKNOWN) continue;
      const all = (1n << BigInt(width)) - 1n;
      this.known.set(instruction, { ones: bits.ones & all, zeros: bits.zeros | ~all });
    }
  }

  /** The value, taken as unsigned, if every bit of it is known. */
  onlyValueOf(value: Value): bigint | undefined {
    const { ones, zeros } = this.of(value);
    return (ones | zeros) === -1n ? ones : undefined;
  }

  private of(value: Value): Bits {
    if (value.kind === 'int') return { ones: value.unsigned, zeros: ~value.unsigned };
    const width = widthOf(value);
    return this.known.get(value) ?? (width === undefined ? UNKNOWN : { ones: 0n, zeros: -1n << BigInt(width) });
  }

  private compute(instruction: Instruction, width: bigint): Bits {
    switch (instruction.opcode) {
      // A struct that holds a pointer in a union is copied as that pointer.
      case 'inttoptr':
      case 'ptrtoint':
      case 'zext':
      case 'trunc':
        return this.of(instruction.value);
      case 'freeze':
        return this.assumeDefined ? this.of(instruction.value) : UNKNOWN;
      case 'and':
      case 'or': {
        const [a, b] = [this.of(instruction.left), this.of(instruction.right)];
        if (instruction.opcode === 'or') return { ones: a.ones | b.ones, zeros: a.zeros & b.zeros };
        return { ones: a.ones & b.ones, zeros: a.zeros | b.zeros };
      }
      case 'shl':
      case 'lshr': {
        const [{ ones, zeros }, by] = [this.of(instruction.left), this.onlyValueOf(instruction.right)];
        if (by === undefined || by >= width) return UNKNOWN;
        if (instruction.opcode === 'lshr') return { ones: ones >> by, zeros: zeros >> by };
        return { ones: ones << by, zeros: (zeros << by) | ((1n << by) - 1n) };
      }
      case 'select':
        return this.commonTo([instruction.trueValue, instruction.falseValue]);
      case 'phi':
        return this.commonTo(instruction.incoming().map(({ value }) => value));
      default:
        return UNKNOWN;
    }
  }

  private commonTo(values: readonly Value[]): Bits {
    const all = values.map((value) => this.of(value));
    return all.reduce((a, b) => ({ ones: a.ones & b.ones, zeros: a.zeros & b.zeros }), all[0] ?? UNKNOWN);
  }
}

function widthOf({ type }: Value): number | undefined {
  if (type.kind === 'pointer') return type.types.module.dataLayout.pointerBits(type.addressSpace);
  return type.kind === 'integer' && type.bits <= WIDEST_INTEGER ? type.bits : undefined;
}
