/** Turns a load or a store of a struct or an array into one for each of its scalars. */
import {
  Builder,
  elementOf,
  type Instruction,
  type InstructionOf,
  isAggregateType,
  isOpcode,
  memberCountOf,
  memberTypeOf,
  poison,
  type Type,
  type Value,
} from '@gpuir/ir-core';
import { addressAt } from '../memory/addresses.js';

const MOST_LEAVES = 64;

interface Leaf {
  readonly type: Type;
  readonly offset: number;
  readonly path: readonly number[];
}

/** Says whether it did. The `extractvalue`s that it makes are added to `made`. DXIL's structs, such as handles, stay whole. */
export function splitAggregateAccess(access: InstructionOf<'load' | 'store'>, made: Instruction[]): boolean {
  const whole = access.accessType;
  if (!isAggregateType(whole) || !access.isSimple || whole.types.module.dialect.family === 'dxil') return false;
  const leaves = leavesOf(whole);
  if (leaves === undefined) return false;
  const builder = Builder.before(access);
  let loaded: Value = poison(whole);
  for (const { type, offset, path } of leaves) {
    const { pointer, alignment } = addressAt(builder, access, offset, type);
    if (access.opcode === 'load') {
      loaded = builder.insertvalue(loaded, builder.load(type, pointer, { alignment }), path);
    } else {
      const member = knownMemberOf(access.value, path) ?? builder.extractvalue(access.value, path);
      if (member.kind === 'instruction') made.push(member);
      builder.store(member, pointer, { alignment });
    }
  }
  if (access.opcode === 'load') access.replaceAllUsesWith(loaded);
  if (loaded.kind === 'instruction') made.push(loaded);
  access.erase();
  return true;
}

/** A scalar of an aggregate that is a constant, or that `insertvalue` has put there. */
export function knownMemberOf(aggregate: Value, path: readonly number[]): Value | undefined {
  let from = aggregate;
  for (let step = 0; step < MOST_LEAVES && isOpcode(from, 'insertvalue'); step++) {
    const { indices } = from;
    if (indices.every((index, depth) => index === path[depth]))
      return indices.length === path.length ? from.value : undefined;
    from = from.aggregate;
  }
  return path.reduce<Value | undefined>((value, index) => value && elementOf(value, index), from);
}

function leavesOf(whole: Type): Leaf[] | undefined {
  const { dataLayout } = whole.types.module;
  const leaves: Leaf[] = [];
  // Empty members count too, or an array of a billion of them would be walked.
  let allowed = 4 * MOST_LEAVES;
  const visit = (type: Type, offset: number, path: readonly number[]): boolean => {
    if (!isAggregateType(type)) return leaves.push({ type, offset, path }) <= MOST_LEAVES;
    for (let i = 0; i < memberCountOf(type); i++) {
      const start =
        type.kind === 'struct' ? dataLayout.fieldOffsetsOf(type)[i] : i * dataLayout.allocSizeOf(type.element);
      if (allowed-- === 0 || !visit(memberTypeOf(type, i)!, offset + start, [...path, i])) return false;
    }
    return true;
  };
  return visit(whole, 0, []) ? leaves : undefined;
}
