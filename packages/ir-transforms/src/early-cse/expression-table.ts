/** The instructions that have been seen on the way down the dominator tree, found by what they compute. */
import {
  areIdentical,
  cloneInstruction,
  type Instruction,
  isBinary,
  isCommutative,
  type Type,
  type Value,
} from '@gpuir/ir-core';

/** A map from which all that was entered since a mark can be taken out again. */
export class ScopedMap<K, V> {
  private readonly entries = new Map<K, V | undefined>();
  private readonly history: { readonly key: K; readonly old: V | undefined }[] = [];

  get mark(): number {
    return this.history.length;
  }

  get(key: K): V | undefined {
    return this.entries.get(key);
  }

  set(key: K, value: V): void {
    this.history.push({ key, old: this.entries.get(key) });
    this.entries.set(key, value);
  }

  returnTo(mark: number): void {
    while (this.history.length > mark) {
      const { key, old } = this.history.pop()!;
      this.entries.set(key, old);
    }
  }
}

interface Entry {
  readonly instruction: Instruction;
  /** The state of memory that its result depends on; 0 if it reads none. */
  readonly generation: number;
  readonly next: Entry | undefined;
}

/** How many instructions with one hash are compared. Only those that differ in little, such as attributes, share one. */
const MOST_COMPARED = 16;

export class ExpressionTable {
  readonly entries = new ScopedMap<number, Entry>();
  private readonly numbers = new Map<Value | Type | string, number>();

  /** An earlier instruction that gives the same result. If there is none, this one is entered. */
  findOrAdd(instruction: Instruction, generation: number): Instruction | undefined {
    const hash = this.hashOf(instruction, generation);
    const first = this.entries.get(hash);
    for (let entry = first, left = MOST_COMPARED; entry !== undefined && left > 0; entry = entry.next, left--) {
      if (entry.generation === generation && computeTheSame(entry.instruction, instruction)) return entry.instruction;
    }
    this.entries.set(hash, { instruction, generation, next: first });
    return undefined;
  }

  private hashOf(instruction: Instruction, generation: number): number {
    let hash = mix(mix(this.numberOf(instruction.opcode), this.numberOf(instruction.type)), generation);
    if (instruction.operandCount === 2 && (isBinary(instruction) || instruction.opcode.endsWith('cmp'))) {
      const [left, right] = [this.numberOf(instruction.operand(0)), this.numberOf(instruction.operand(1))];
      return mix(mix(hash, Math.min(left, right)), Math.max(left, right));
    }
    for (let i = 0; i < instruction.operandCount; i++) hash = mix(hash, this.numberOf(instruction.operand(i)));
    return instruction.opcode === 'extractvalue' ? instruction.indices.reduce(mix, hash) : hash;
  }

  private numberOf(part: Value | Type | string): number {
    let number = this.numbers.get(part);
    if (number === undefined) this.numbers.set(part, (number = this.numbers.size));
    return number;
  }
}

/** The result fits in 30 bits, so that a `Map` need not box it. */
function mix(hash: number, part: number): number {
  return (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + part) & 0x3fffffff;
}

/** Flags are left aside: the instruction that stays keeps only those that both have. */
function computeTheSame(a: Instruction, b: Instruction): boolean {
  if (areIdentical(a, b)) return true;
  if (a.opcode !== b.opcode || a.type !== b.type || a.operandCount !== b.operandCount) return false;
  if (a.operandCount === 2 && a.operand(0) === b.operand(1) && a.operand(1) === b.operand(0)) {
    if (isBinary(a)) return isCommutative(a.opcode) || a.left === a.right;
    if ((a.opcode === 'icmp' || a.opcode === 'fcmp') && b.opcode === a.opcode)
      return a.predicate === mirror(b.predicate);
  }
  return areIdentical(withoutFlags(a), withoutFlags(b));
}

function mirror(predicate: string): string {
  return predicate.replace(/[gl](?=[te]$)/, (letter) => (letter === 'g' ? 'l' : 'g'));
}

function withoutFlags(instruction: Instruction): Instruction {
  const copy = cloneInstruction(instruction);
  while (copy.flags().length > 0) copy.setFlag(copy.flags()[0], false);
  return copy;
}
