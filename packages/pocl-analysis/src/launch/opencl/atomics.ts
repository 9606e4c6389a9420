/** OpenCL's atomics: those of 1.2, which order nothing, and those of 2.0, which take an order. */
import type { AtomicOperation, MemoryOptions } from '@gpuir/ir-analysis';
import { bitsOf, type BuiltIn, scalarsOf } from '../built-in.js';
import type { OpenClCall } from './signature.js';

/** From `memory_order_release` on, an order includes a release. */
const RELEASE = 3;

const NAME = /^atom(?:ic)?_(fetch_)?(\w+?)(_explicit)?$/;
const OF_VERSION_1 = new Set(['add', 'sub', 'xchg', 'inc', 'dec', 'cmpxchg', 'min', 'max', 'and', 'or', 'xor']);

/** Where the order is among the arguments of those that are not like `atomic_fetch_add_explicit`. */
const ORDER_INDICES: Readonly<Record<string, number>> = {
  flag_test_and_set: 1,
  flag_clear: 1,
  compare_exchange_strong: 3,
  compare_exchange_weak: 3,
};

export const atomicFunction: BuiltIn<OpenClCall> = (call, emit) => {
  const [match, fetches, name, isExplicit] = NAME.exec(call.identifier) ?? [];
  if (match === undefined) return undefined;
  const { type, isSigned, isFloat } = call;
  const operands = scalarsOf(call);
  const [pointer, value] = operands;
  const order = isExplicit && name !== 'load' ? emit.constantOf(operands[ORDER_INDICES[name] ?? 2]) : undefined;
  const isRelaxed = (!fetches && OF_VERSION_1.has(name)) || (order ?? RELEASE) < RELEASE;
  const options: MemoryOptions = { atomic: isRelaxed ? 'relaxed' : 'release' };
  const { i32 } = emit.types;
  switch (name) {
    case 'init':
    case 'store':
    case 'flag_clear':
      emit.store(pointer, [name === 'flag_clear' ? emit.constant(i32, 0) : value], name === 'init' ? {} : options);
      return [];
    case 'load':
      return emit.load(type, pointer, { atomic: 'relaxed' });
    case 'flag_test_and_set':
      return [
        emit.convert(
          emit.compare('ne', emit.atomic('xchg', pointer, emit.constant(i32, 1), options), emit.constant(i32, 0)),
          type,
        ),
      ];
    case 'inc':
    case 'dec':
      return [emit.atomic(name === 'inc' ? 'add' : 'sub', pointer, emit.constant(type, 1), options)];
    case 'xchg':
    case 'exchange':
      return [emit.atomic('xchg', pointer, value, options)];
    case 'cmpxchg':
      return [emit.compareExchange(pointer, value, operands[2], options)];
    case 'compare_exchange_strong':
    case 'compare_exchange_weak': {
      const desired = emit.cast('bitcast', operands[2], emit.types.integer(bitsOf(operands[2])));
      const [expected] = emit.load(desired.type, value);
      const old = emit.compareExchange(pointer, expected, desired, options);
      emit.store(value, [old], { enabled: emit.compare('ne', old, expected) });
      return [emit.convert(emit.compare('eq', old, expected), type)];
    }
  }
  if (!OF_VERSION_1.has(name)) return undefined;
  const prefix = isFloat ? 'f' : !isSigned && (name === 'min' || name === 'max') ? 'u' : '';
  return [emit.atomic((prefix + name) as AtomicOperation, pointer, value, options)];
};
