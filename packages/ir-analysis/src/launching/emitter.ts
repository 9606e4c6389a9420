/**
 * What a built-in is written with. Its methods are called once, while the kernel is compiled, and each adds code that
 * every work-item then runs. None takes the text of code, so nothing from a module can become code.
 */
import type {
  BinaryOpcode,
  CastOpcode,
  FloatPredicate,
  IntegerPredicate,
  Type,
  TypeTable,
  Value,
} from '@gpuir/ir-core';
import type { CollectiveOperator, FencedMemory, MemoryKind, WorkItemQuery } from '../work-items/work-item-operation.js';
import type { HostFunction, HostMemory, HostPointer, HostValue } from './host.js';

/** One integer, float or pointer of the running work-item. A vector or an aggregate is a list of them, in order. */
export interface Register {
  readonly type: Type;
}

/** How integers reach a host function. */
export interface HostOptions {
  /** Whether they arrive as signed numbers. By default they are unsigned. */
  readonly signed?: boolean;
}

/** How to call a host function that touches memory. */
export interface PerformOptions extends HostOptions {
  /** The pointers that it may write through. */
  readonly writes?: readonly Register[];
}

/** How to access memory. */
export interface MemoryOptions {
  /** What the address must be a multiple of. By default, the size of one element. */
  readonly alignment?: number;
  /** An `i1`. Where it is false nothing is touched, and a read gives zero. */
  readonly enabled?: Register;
  /** Whether an access out of bounds is defined, as it is for Direct3D's resources, and so is not a finding. */
  readonly robust?: boolean;
  /** Set for an atomic access. `release` also orders the work-item's earlier accesses. */
  readonly atomic?: 'relaxed' | 'release';
}

/** An operation of `atomicrmw`. */
export type AtomicOperation =
  | ('xchg' | 'add' | 'sub' | 'and' | 'nand' | 'or' | 'xor' | 'max' | 'min' | 'umax' | 'umin')
  | ('fadd' | 'fsub' | 'fmax' | 'fmin' | 'fmaximum' | 'fminimum')
  | ('uinc_wrap' | 'udec_wrap' | 'usub_cond' | 'usub_sat');

/** Who meets at a collective operation. */
export interface Meeting {
  /**
   * In a sub-group, the lanes that took the same path meet. In a work-group, all must come. With `converged`, those of
   * the whole work-group that took the same path meet.
   */
  readonly scope: 'subgroup' | 'converged' | 'workgroup';
  /** An integer with a bit for each lane. Only lanes that give the same mask meet. */
  readonly mask?: Register;
  /** The memory whose accesses the meeting orders. By default, none. */
  readonly fences?: readonly FencedMemory[];
}

/** One work-item's part in a collective operation. */
export interface Participant {
  /** Its place in the scope. */
  readonly lane: number;
  readonly operands: readonly HostValue[];
}

/** What an asynchronous copy moves. */
export interface AsynchronousCopy {
  readonly to: Register;
  readonly from: Register;
  readonly elementBytes: number;
  readonly count: Register;
  readonly stride: Register;
}

/** Adds code to a kernel. Operations mean what LLVM's instructions of the same name do, without their flags. */
export interface Emitter {
  readonly types: TypeTable;
  /** A constant, an argument or an earlier instruction of the function that holds the call. */
  value(value: Value): readonly Register[];
  constant(type: Type, value: number | bigint): Register;
  /** Zeros for each register of a type. */
  zero(type: Type): Register[];
  /** The unsigned value of a register that is known to be constant. */
  constantOf(register: Register): number | undefined;

  binary(opcode: BinaryOpcode, left: Register, right: Register): Register;
  negate(value: Register): Register;
  compare(predicate: IntegerPredicate | FloatPredicate, left: Register, right: Register): Register;
  select(condition: Register, ifTrue: Register, ifFalse: Register): Register;
  cast(opcode: CastOpcode, value: Register, type: Type): Register;
  /** The same number in another type. `signed` is said of the source if it is an integer, else of the result. */
  convert(value: Register, type: Type, signed?: boolean): Register;
  /** The same bits as another type, the first register lowest. Missing bits are zero, and spare ones are dropped. */
  reinterpret(values: readonly Register[], type: Type): Register[];
  /** One lane of `llvm.<name>`, such as `smax`, `fma` or `ctpop`. By default it has the type of the first operand. */
  intrinsic(name: string, operands: readonly Register[], type?: Type): Register;
  /** What a reduction does to two values. */
  combine(operator: CollectiveOperator, left: Register, right: Register): Register;
  /** Calls a function without effects. Its result is rounded or wrapped to the type. */
  apply(host: HostFunction, type: Type, operands: readonly Register[], options?: HostOptions): Register;
  /** Calls a function with the launch's memory and then the operands. It returns a list if `type` has many registers. */
  perform(
    host: (memory: HostMemory, ...operands: never[]) => HostValue | readonly HostValue[] | void,
    type: Type,
    operands: readonly Register[],
    options?: PerformOptions,
  ): Register[];

  /** An id or a size, as an `i32`. */
  query(query: WorkItemQuery, dimension?: number): Register;

  /** A constant pointer. It can be stored, chosen between and passed to functions, so it can serve as a handle. */
  pointer(target: HostPointer, type: Type): Register;
  /** Where a pointer points, if that is known to be one allocation. */
  allocationOf(pointer: Register): number | undefined;
  /** An `i1`: whether the pointer is into that kind of memory. */
  pointsInto(pointer: Register, kind: MemoryKind): Register;
  /** `pointer + index * scale`. The index is a number, or an integer that is signed unless `unsigned`. */
  offset(pointer: Register, index: Register | number, scale?: number, unsigned?: boolean): Register;
  load(type: Type, pointer: Register, options?: MemoryOptions): Register[];
  /** Stores the values one after another. */
  store(pointer: Register, values: readonly Register[], options?: MemoryOptions): void;
  /** Replaces a value in one step, and gives the old one. `update` adds code that has no effects. */
  atomic(
    update: AtomicOperation | ((old: Register) => Register),
    pointer: Register,
    value: Register,
    options?: MemoryOptions,
  ): Register;
  /** Stores `value` if memory holds the bits of `expected`, in one step, and gives the old value. */
  compareExchange(pointer: Register, expected: Register, value: Register, options?: MemoryOptions): Register;
  /** Copies bytes, as `llvm.memmove` does. */
  copy(to: Register, from: Register, bytes: Register): void;

  /** Orders the work-item's earlier accesses for whoever sees its next atomic. */
  fence(): void;
  /** Waits for the others. */
  barrier(meeting: Meeting): void;
  /** The values of the lane `source`. If that lane is not at the meeting, a lane gets its own. */
  shuffle(meeting: Meeting, values: readonly Register[], source: Register): Register[];
  /** Calls `compute` once for each meeting. It returns, for each participant, the registers of `type`. */
  collective(
    meeting: Meeting & HostOptions,
    compute: (participants: readonly Participant[], memory: HostMemory) => readonly (readonly HostValue[])[],
    type: Type,
    operands: readonly Register[],
  ): Register[];

  /**
   * The whole group starts one copy between group and global memory. `stride` counts elements on the global side. It
   * gives an event, which is `event` unless that is null.
   */
  copyAsynchronously(copy: AsynchronousCopy, event: Register): Register;
  /** The whole group waits for the copies of these events or, without any, for all. */
  waitForCopies(events?: readonly Register[]): void;

  /** Reports undefined behaviour and ends the group: always, or where the `i1` is true. */
  stop(message: string, condition?: Register): void;
}
