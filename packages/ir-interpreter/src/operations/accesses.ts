/** Compiles the instructions that use memory. Threads take turns, so every access is atomic. */
import { computeIntrinsic, type NumberType } from '@gpuir/ir-analysis';
import {
  type BinaryOpcode,
  type Instruction,
  type InstructionOf,
  type PointerType,
  scalarTypeOf,
  type Type,
} from '@gpuir/ir-core';
import { guaranteeOfMetadata } from '../calls/guarantees.js';
import { nextVariadicArgument } from '../calls/variadic-arguments.js';
import type { Compilation, StepPlan } from '../machine/code.js';
import { ExecutionError, unsupported } from '../machine/execution-error.js';
import type { Machine } from '../machine/machine.js';
import type { AccessClaims } from '../machine/watcher.js';
import { decode, encode } from '../memory/encoding.js';
import type { AccessKind } from '../memory/memory.js';
import { allOnes, type Bits, bitsOf, type Datum, type Lane, Pointer, undecided } from '../values/datum.js';
import { asOperand, binary, comparison, flagsOf } from './arithmetic.js';
import { FloatLatitude } from './float-latitude.js';
import { comparePointers } from './pointers.js';
import { laneByLane } from './pure-operations.js';

type Access = InstructionOf<'load' | 'store' | 'cmpxchg' | 'atomicrmw'>;

export function accessStepOf(instruction: Instruction, compilation: Compilation): StepPlan | undefined {
  switch (instruction.opcode) {
    case 'alloca':
      return allocaStepOf(instruction, compilation.labelOf(instruction));
    case 'load': {
      const place = placeOf(instruction, 'load');
      const guarantee = guaranteeOfMetadata(instruction);
      return {
        run(operands, machine) {
          const value = place.read(place.check(operands[0], machine), machine);
          return guarantee ? guarantee(value, machine) : value;
        },
      };
    }
    case 'store': {
      const place = placeOf(instruction, 'store');
      return { run: (operands, machine) => place.write(place.check(operands[1], machine), operands[0], machine) };
    }
    case 'cmpxchg':
      return exchangeStepOf(instruction);
    case 'atomicrmw':
      return updateStepOf(instruction);
    case 'fence':
      return { run: () => undefined };
    case 'va_arg': {
      const { type } = instruction;
      return { run: ([list], machine) => nextVariadicArgument(list as Lane, type, machine) };
    }
    default:
      return undefined;
  }
}

function allocaStepOf(alloca: InstructionOf<'alloca'>, label: string): StepPlan {
  const { alignment, allocatedType, count, addressSpace } = alloca;
  const elementSize = allocatedType.types.module.dataLayout.allocSizeOf(allocatedType);
  return {
    operands: count ? [count] : [],
    run(operands, machine, thread) {
      const size = count ? elementSize * Number(machine.decide(operands[0], 'an alloca whose size is')) : elementSize;
      if (size > Number.MAX_SAFE_INTEGER) throw new ExecutionError('limit', `${label} is too large`);
      const slot = machine.memory.allocate({
        kind: 'stack',
        origin: alloca,
        label,
        size,
        alignment,
        addressSpace,
        backing: machine.uninitialized,
      });
      thread.frame.slots.push(slot);
      return new Pointer(slot, 0n);
    },
  };
}

interface Place {
  check(address: Datum, machine: Machine): Pointer;
  read(pointer: Pointer, machine: Machine): Datum;
  write(pointer: Pointer, value: Datum, machine: Machine): void;
}

function placeOf(access: Access, kind: AccessKind): Place {
  const { accessType: type, alignment, isVolatile } = access;
  const size = type.types.module.dataLayout.storeSizeOf(type);
  const claims: AccessClaims = {
    instruction: access,
    addressSpace: (access.pointer.type as PointerType).addressSpace,
    typeTag: access.getMetadata('tbaa'),
    scopes: access.getMetadata('alias.scope'),
    excludedScopes: access.getMetadata('noalias'),
    isInvariant: access.getMetadata('invariant.load') !== undefined,
  };
  const isImplied = access.writtenAlignment === undefined;
  return {
    check(address, machine) {
      // Text that leaves out `align` says little of its allocations either, and backends align those generously.
      const isExcused = isImplied && machine.outcomes === 'strict' && address instanceof Pointer;
      return machine.memory.check(
        address as Lane,
        size,
        isExcused ? Math.min(alignment, address.allocation.alignment) : alignment,
        kind,
      );
    },
    read(pointer, machine) {
      const value = decode(machine.memory.read(pointer, size, claims), type, machine);
      if (isVolatile) machine.environment.volatileAccess?.('load', pointer, value, type);
      return value;
    },
    write(pointer, value, machine) {
      machine.memory.write(pointer, encode(value, type, machine), claims);
      if (isVolatile) machine.environment.volatileAccess?.('store', pointer, value, type);
    },
  };
}

function exchangeStepOf(exchange: InstructionOf<'cmpxchg'>): StepPlan {
  const [place, type, flags] = [placeOf(exchange, 'store'), exchange.accessType, flagsOf({ flags: () => [] })];
  return {
    run([address, expected, value], machine) {
      const pointer = place.check(address, machine);
      const old = place.read(pointer, machine) as Lane;
      const equal =
        type.kind === 'integer'
          ? comparison('eq', type, old as Bits, expected as Bits, flags, machine)
          : comparePointers('eq', type, old, expected as Lane, flags, machine);
      const success = machine.decide(equal, 'an exchange that depends on');
      if (success === 1n) place.write(pointer, value, machine);
      return [old, success];
    },
  };
}

type Update = (old: bigint, value: bigint, type: NumberType) => unknown;

const intrinsic =
  (name: string): Update =>
  (old, value, type) =>
    computeIntrinsic(name, type, [old, value]);

/** The operations of `atomicrmw` that are not also opcodes. */
const UPDATES: Readonly<Record<string, Update>> = {
  nand: (old, value) => ~(old & value),
  max: intrinsic('smax'),
  min: intrinsic('smin'),
  umax: intrinsic('umax'),
  umin: intrinsic('umin'),
  fmax: intrinsic('maxnum'),
  fmin: intrinsic('minnum'),
  fmaximum: intrinsic('maximum'),
  fminimum: intrinsic('minimum'),
  fmaximumnum: intrinsic('maximumnum'),
  fminimumnum: intrinsic('minimumnum'),
  usub_sat: intrinsic('usub.sat'),
  usub_cond: (old, value) => (old >= value ? old - value : old),
  uinc_wrap: (old, value) => (old >= value ? 0n : old + 1n),
  udec_wrap: (old, value) => (old === 0n || old > value ? value : old - 1n),
};

function updateStepOf(instruction: InstructionOf<'atomicrmw'>): StepPlan {
  const { operation, accessType } = instruction;
  const [place, flags] = [placeOf(instruction, 'store'), flagsOf({ flags: () => [] })];
  const type: Type = scalarTypeOf(accessType);
  const combine = (old: Bits, value: Bits, number: NumberType, machine: Machine): Bits => {
    if (!(operation in UPDATES)) return binary(operation as BinaryOpcode, number, old, value, flags, machine);
    if (old === 'poison' || value === 'poison') return 'poison';
    const result = UPDATES[operation](bitsOf(old), bitsOf(value), number);
    if (typeof result !== 'bigint') unsupported(`atomicrmw ${operation} of ${type} cannot be run`);
    const isDefined = [old, value].every((lane) => typeof asOperand(lane, number) === 'bigint');
    return undecided(BigInt.asUintN(number.bits, result), isDefined ? 0n : allOnes(number.bits));
  };
  const latitude = new FloatLatitude(operation, flags, instruction.function, [type]);
  const update = laneByLane(accessType, ([old, value], machine) => {
    if (operation === 'xchg') return value;
    const [a, b] = [old, value].map((lane) => latitude.operand(lane as Bits, type, machine));
    return latitude.result(combine(a, b, type as NumberType, machine), [], type, machine);
  });
  return {
    run([address, value], machine) {
      const pointer = place.check(address, machine);
      const old = place.read(pointer, machine);
      place.write(pointer, update([old, value], machine), machine);
      return old;
    },
  };
}
