/**
 * libNVVM has no fence and no atomic load or store: it drops such a load without a word. Nor does it heed an ordering.
 * In PTX a volatile access is a relaxed atomic one, and `membar` a fence, on every GPU.
 */
import { type Builder, type InstructionOf, undef, type Value } from '@gpuir/ir-core';
import type { Conversion } from '../../conversion.js';
import { choose, number, widthOf } from '../../intrinsics/arithmetic.js';
import { expandAtomics, type AtomicUpdate } from '../../intrinsics/atomic-loops.js';
import { type Atomic, ATOMIC_OPCODES, withSyncScope } from '../../intrinsics/atomic-scopes.js';
import { callNamed } from '../../intrinsics/calls.js';
import { inlinePtx } from '../nvptx/inline-ptx.js';

const LEVELS: Readonly<Record<string, string | undefined>> = { block: 'cta', cluster: 'gl', device: 'gl' };

const UPDATES: Readonly<Record<string, AtomicUpdate>> = {
  ...Object.fromEntries(
    (['add', 'sub', 'and', 'or', 'xor'] as const).map((opcode): [string, AtomicUpdate] => [
      opcode,
      (builder, old, value) => builder.binary(opcode, old, value),
    ]),
  ),
  xchg: (_builder, _old, value) => value,
  nand: (builder, old, value) => builder.binary('xor', builder.binary('and', old, value), number(old.type, -1)),
  max: (builder, old, value) => choose(builder, 'sgt', old, value),
  min: (builder, old, value) => choose(builder, 'slt', old, value),
  umax: (builder, old, value) => choose(builder, 'ugt', old, value),
  umin: (builder, old, value) => choose(builder, 'ult', old, value),
};

function fence(conversion: Conversion, builder: Builder, syncScope: string): void {
  const { types } = conversion.module;
  if (syncScope === 'singlethread') inlinePtx(builder, types.void, [], () => '');
  else callNamed(conversion, builder, `llvm.nvvm.membar.${LEVELS[syncScope] ?? 'sys'}`, types.void, []);
}

function exchangeHalfWord(exchange: InstructionOf<'cmpxchg'>, builder: Builder): Value {
  const { pointer, expected, value, type } = exchange;
  const generic = type.types.pointer(value.type);
  const address = pointer.type === generic ? pointer : builder.cast('addrspacecast', pointer, generic);
  const old = inlinePtx(
    builder,
    value.type,
    [address, expected, value],
    ([result], [at, ...rest]) => `atom.cas.b16 ${result}, [${at}], ${rest.join(', ')}`,
  )!;
  return builder.insertvalue(builder.insertvalue(undef(type), old, [0]), builder.icmp('eq', old, expected), [1]);
}

/** The access alone, which orders nothing. */
function access(conversion: Conversion, atomic: Exclude<Atomic, { opcode: 'fence' }>, builder: Builder): Value {
  const bits = conversion.module.dataLayout.bitSizeOf(atomic.accessType);
  const isPlain = atomic.opcode === 'load' || atomic.opcode === 'store';
  if (bits > 64 || (bits < 16 && !isPlain))
    conversion.stop(`nvvm has no atomic operation on ${atomic.accessType}`, atomic);
  const options = { alignment: atomic.alignment, flags: ['volatile'] } as const;
  if (atomic.opcode === 'load') return builder.load(atomic.type, atomic.pointer, options);
  if (atomic.opcode === 'store') return builder.store(atomic.value, atomic.pointer, options);
  return atomic.opcode === 'cmpxchg' && bits === 16
    ? exchangeHalfWord(atomic, builder)
    : withSyncScope(atomic, builder, '');
}

export function lowerAtomics(conversion: Conversion): void {
  expandAtomics(conversion, UPDATES, (atomic) => atomic.operation === 'nand' || widthOf(atomic.type) < 32);
  for (const opcode of ATOMIC_OPCODES) {
    conversion.replaceInstructions(opcode, (atomic, builder) => {
      const { ordering, syncScope } = atomic;
      if (ordering === undefined) return undefined;
      if (atomic.opcode === 'fence') {
        fence(conversion, builder, syncScope);
        return null;
      }
      // clang writes CUDA's relaxed `atomicAdd` and its like as `seq_cst`, and LLVM's back end gives them no fence.
      const isRelaxed =
        ordering === 'unordered' || ordering === 'monotonic' || (opcode === 'atomicrmw' && ordering === 'seq_cst');
      const releases = !isRelaxed && ordering !== 'acquire';
      const acquires = !isRelaxed && ordering !== 'release' && (opcode !== 'store' || ordering === 'seq_cst');
      if (releases) fence(conversion, builder, syncScope);
      const result = access(conversion, atomic, builder);
      if (acquires) fence(conversion, builder, syncScope);
      return result;
    });
  }
}
