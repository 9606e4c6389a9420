/** Hands out a value as another type of pointer, and makes each such cast once. */
import {
  Builder,
  type Instruction,
  type IrFunction,
  isAggregateType,
  isConstant,
  isTerminator,
  memberCountOf,
  memberTypeOf,
  type Type,
  undef,
  type Value,
} from '@gpuir/ir-core';
import { splitEdge } from '@gpuir/ir-editing';
import { leadingPath } from './addresses.js';
import { retypeConstant } from './constant-casts.js';

/** `value` as `type`, which differs only in what pointers point at. A first member is reached by indices. */
export function castPointers(builder: Builder, value: Value, type: Type): Value {
  if (value.type === type) return value;
  if (isConstant(value)) return retypeConstant(value, type);
  if (isAggregateType(type)) {
    let result: Value = undef(type);
    for (let i = 0; i < memberCountOf(type); i++) {
      const member = castPointers(builder, builder.extractvalue(value, [i]), memberTypeOf(type, i)!);
      result = builder.insertvalue(result, member, [i]);
    }
    return result;
  }
  const whole = value.type.kind === 'pointer' ? value.type.pointee : undefined;
  const path = whole && type.kind === 'pointer' ? leadingPath(whole, (each) => each === type.pointee) : undefined;
  if (path === undefined) return builder.cast('bitcast', value, type);
  // Before LLVM 17, `inbounds` on an offset of zero still promised that the pointer is inside an object.
  const isObject = value.kind === 'instruction' && value.opcode === 'alloca';
  return builder.getelementptr(whole!, value, [0, ...path.indices], { flags: isObject ? ['inbounds'] : [] });
}

/** The casts of one function. Each stands just after the definition of its value, and so serves every use. */
export class Casts {
  private readonly made = new Map<Value, Map<Type, Value>>();
  private lastEntryAlloca: Instruction | undefined;
  private readonly entryAllocas = new Set<Value>();

  constructor(private readonly fn: IrFunction) {}

  /** Makes operand `index` of `user` have this type. */
  require(user: Instruction, index: number, type: Type): void {
    const value = user.operand(index);
    if (value.type !== type) user.setOperand(index, this.of(value, type));
  }

  of(value: Value, type: Type): Value {
    if (value.type === type) return value;
    if (isConstant(value)) return retypeConstant(value, type);
    let casts = this.made.get(value);
    if (casts === undefined) this.made.set(value, (casts = new Map()));
    let cast = casts.get(type);
    if (cast === undefined) casts.set(type, (cast = castPointers(this.builderAfter(value), value, type)));
    return cast;
  }

  /** Says that `to` has taken the place of `from`, and of all its uses. */
  noteReplacement(from: Value, to: Value): void {
    const casts = this.made.get(from);
    if (casts !== undefined && !this.made.has(to)) this.made.set(to, casts);
  }

  private builderAfter(value: Value): Builder {
    if (this.entryAllocas.size === 0) {
      for (let each = this.fn.entry.first; each?.opcode === 'alloca'; each = each.next) {
        this.entryAllocas.add((this.lastEntryAlloca = each));
      }
    }
    if (value.kind !== 'instruction' || this.entryAllocas.has(value)) {
      return this.lastEntryAlloca ? Builder.after(this.lastEntryAlloca) : Builder.atStart(this.fn.entry);
    }
    if (!isTerminator(value)) return Builder.after(value);
    // The result of an `invoke` exists only along its first edge, where a phi may need the cast already.
    const [next] = value.successors();
    const isOwn = next.predecessors().length === 1 && next.phis().length === 0;
    return Builder.atStart(isOwn ? next : splitEdge(value.parent, next));
  }
}
