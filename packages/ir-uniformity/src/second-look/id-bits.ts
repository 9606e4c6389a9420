/**
 * Which bits of the work-item's id each value depends on, in a group that is whole sub-groups in a row. It shows that a
 * reduction made of shuffles is uniform: combining a value with that of the lane whose id differs in one bit, in an
 * order that does not matter, gives both lanes the same, so the result no longer depends on that bit.
 */
import type { CollectiveOperation } from '@gpuir/ir-analysis';
import { type Instruction, isCallSite, isCommutative, isOpcode, type Value } from '@gpuir/ir-core';
import { agreementOn, numberIn } from '../linking/agreement.js';
import { isPowerOfTwo } from './integers.js';
import type { Premises } from './premises.js';
import type { Queries } from './queries.js';

/** It may depend on anything. */
const ANY = -1;
const MOST_SWEEPS = 20;
const COMMUTATIVE_INTRINSIC =
  /^(llvm\.([su](min|max)|(min|max)(num|imum|imumnum))\.|llvm\.nvvm\.f(min|max)\.|__nv_f(min|max)f?$)/;

export class IdBits {
  private readonly masks = new Map<Value, number>();
  /** The values that are the id itself, with some bits cleared. */
  private readonly parts = new Set<Value>();
  private readonly lanes: number;
  private readonly whole: number;

  /** `instructions` are in reverse post-order. */
  constructor(
    instructions: readonly Instruction[],
    private readonly queries: Queries,
    private readonly premises: Premises,
  ) {
    const { groupSize: [x, y, z] = [0, 0, 0], subgroupSize = 0 } = queries.shape;
    this.lanes = subgroupSize - 1;
    this.whole = 2 ** Math.ceil(Math.log2(x)) - 1;
    const applies = y * z === 1 && x % subgroupSize === 0 && queries.context.options.scope === 'workgroup';
    for (let sweep = 0; applies && this.sweep(instructions); sweep++) {
      if (sweep < MOST_SWEEPS) continue;
      this.masks.clear();
      break;
    }
  }

  /** Whether the instruction is uniform even though it has an operand that is not. */
  provesUniform(instruction: Instruction): boolean {
    if (!this.masks.has(instruction) || instruction.opcode === 'phi') return false;
    const startsVarying =
      this.premises.isSource(instruction) || instruction.operands().some((each) => this.of(each) !== 0);
    return startsVarying && this.compute(instruction) === 0;
  }

  private sweep(instructions: readonly Instruction[]): boolean {
    let hasChanged = false;
    for (const instruction of instructions) {
      if (instruction.type.kind === 'void') continue;
      const mask = this.premises.isUniform(instruction)
        ? 0
        : this.compute(instruction) | (this.masks.get(instruction) ?? 0);
      hasChanged ||= mask !== this.masks.get(instruction);
      this.masks.set(instruction, mask);
    }
    return hasChanged;
  }

  private of(value: Value): number {
    if (value.kind === 'instruction') return this.masks.get(value) ?? 0;
    return value.kind === 'argument' && !this.premises.isUniform(value) ? ANY : 0;
  }

  private compute(instruction: Instruction): number {
    const query = this.queries.of(instruction);
    const isId = query?.name === 'local-linear-id' || (query?.name === 'local-id' && query.dimension === 0);
    if (isId || query?.name === 'subgroup-local-id') {
      this.parts.add(instruction);
      return isId ? this.whole : this.lanes;
    }
    if (!this.premises.followsOperands(instruction)) return ANY;
    const operation = isCallSite(instruction) ? this.queries.context.operationOf(instruction) : undefined;
    if (operation?.kind === 'collective') return this.acrossLanes(instruction, operation);
    if (this.premises.isSource(instruction) || instruction.opcode === 'alloca') return ANY;
    const operands = instruction.operands().filter((each) => each.kind !== 'block');
    const kept = this.bitsKeptBy(instruction);
    if (kept !== undefined && this.parts.has(operands[0])) {
      this.parts.add(instruction);
      return this.of(operands[0]) & kept;
    }
    const all = operands.reduce((mask, each) => mask | this.of(each), 0);
    return all === ANY ? ANY : all & ~this.bitFoldedBy(instruction);
  }

  private bitsKeptBy(instruction: Instruction): number | undefined {
    if (instruction.opcode === 'zext' || instruction.opcode === 'trunc') return ANY;
    if ((instruction.opcode !== 'and' && instruction.opcode !== 'urem') || instruction.right.kind !== 'int')
      return undefined;
    const { unsigned } = instruction.right;
    const mask = instruction.opcode === 'and' ? unsigned : isPowerOfTwo(unsigned) ? unsigned - 1n : undefined;
    return mask === undefined ? undefined : Number(BigInt.asIntN(32, mask));
  }

  private acrossLanes(call: Instruction, operation: CollectiveOperation): number {
    const { computes } = operation;
    if (!this.takesAllLanes(call, operation)) return ANY;
    const all = call.operands().reduce((mask, each) => mask | this.of(each), 0);
    const agreement = agreementOn(operation, call.operands(), 'subgroup');
    if (computes?.name === 'shuffle' && computes.mode === 'xor' && numberIn(computes.lane) !== undefined) return all;
    const isExchange =
      computes?.name === 'shuffle' &&
      (computes.mode !== 'index' || numberIn(computes.clamp ?? this.lanes) !== this.lanes);
    if (all === ANY || isExchange || 'reason' in agreement) return all === ANY ? ANY : all | this.lanes;
    return agreement.given.reduce((mask, each) => mask | this.of(each), all & ~this.lanes);
  }

  private takesAllLanes(call: Instruction, { scope, mask, computes }: CollectiveOperation): boolean {
    const isOneSegment =
      computes?.name !== 'shuffle' || computes.mode !== 'xor' || numberIn(computes.clamp ?? this.lanes) === this.lanes;
    return (
      scope === 'subgroup' && numberIn(mask ?? ANY) === ANY && isOneSegment && this.premises.isUniform(call.parent)
    );
  }

  /** The bit `m`, if the instruction combines a value with its own shuffle by `xor m`. Else 0. */
  private bitFoldedBy(instruction: Instruction): number {
    const isSymmetric = isCallSite(instruction)
      ? instruction.argumentCount === 2 && COMMUTATIVE_INTRINSIC.test(instruction.calledFunction?.name ?? '')
      : isCommutative(instruction.opcode);
    if (!isSymmetric) return 0;
    const [a, b] = instruction.operands(0, 2).map((each) => this.beforeBitCast(each));
    return this.partnerBit(a, b) || this.partnerBit(b, a);
  }

  private partnerBit(own: Value, shuffled: Value): number {
    const operation = isCallSite(shuffled) ? this.queries.context.operationOf(shuffled) : undefined;
    if (!isCallSite(shuffled) || operation?.kind !== 'collective' || !this.premises.followsOperands(shuffled)) return 0;
    const { computes } = operation;
    if (computes?.name !== 'shuffle' || computes.mode !== 'xor' || this.beforeBitCast(computes.value) !== own) return 0;
    const bit = numberIn(computes.lane) ?? 0;
    return isPowerOfTwo(BigInt(bit)) && bit <= this.lanes && this.takesAllLanes(shuffled, operation) ? bit : 0;
  }

  private beforeBitCast(value: Value): Value {
    return isOpcode(value, 'bitcast') && this.premises.followsOperands(value) ? value.value : value;
  }
}
