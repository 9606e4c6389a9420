/** The state that all the threads of one run share: memory, globals and the rules for what is left open. */
import {
  type BasicBlock,
  type Constant,
  type DataLayout,
  elementOf,
  type GlobalValue,
  type GlobalVariable,
  type IrFunction,
  isGlobal,
  isSized,
  printName,
  type Type,
} from '@gpuir/ir-core';
import type { OutsideCall } from '../calls/calls.js';
import { AddressBook } from '../memory/address-book.js';
import type { Allocation, AllocationPlan } from '../memory/allocation.js';
import { type Backing, UNDEF_BITS, uniformBacking } from '../memory/contents.js';
import { decode, encode } from '../memory/encoding.js';
import { initializerBacking } from '../memory/initializers.js';
import { Memory } from '../memory/memory.js';
import { pureOperationOf } from '../operations/pure-operations.js';
import {
  allOnes,
  type Bits,
  type Datum,
  filled,
  type Lane,
  membersOf,
  Pointer,
  requireHoldable,
  Undecided,
  undecided,
  widthOf,
} from '../values/datum.js';
import { labelOfGlobal } from '../values/datum-text.js';
import { Choices, type Chooser } from './choices.js';
import { ExecutionError, undefinedBehavior, unsupported } from './execution-error.js';
import type { Program } from './program.js';
import type { Thread } from './thread.js';
import type { Watcher } from './watcher.js';

/** Bounds on a run. Passing one stops it with an `ExecutionError` of the kind `limit`. */
export interface Limits {
  /** Instructions. One that moves a lot of memory counts for more. */
  readonly maxSteps?: number;
  /** Bytes that have been written and not freed, and the values of running functions. */
  readonly maxMemory?: number;
  /** Calls in progress. */
  readonly maxDepth?: number;
}

/** Everything outside the module. */
export interface Environment {
  /** The address that the linker has given the global, if that is not the one of its definition here. */
  linkedAddressOf?(global: GlobalValue): Lane | undefined;
  /** Runs a function that has no code. Returns its result, or nothing for `void`. */
  call(call: OutsideCall, args: readonly Datum[], thread: Thread): Datum | undefined;
  /** Makes a global variable from `plan`, which is what the module says of it. */
  allocateVariable?(variable: GlobalVariable, plan: AllocationPlan, machine: Machine): Allocation | undefined;
  volatileAccess?(kind: string, pointer: Pointer, value: Datum, type: Type): void;
}

/**
 * How to treat what LLVM leaves open: undef, `freeze`, and the bits of a NaN.
 * - `strict` takes one outcome, and stops where undef would decide what happens.
 * - `every` keeps track of all the outcomes, erring towards more: it runs the code that is to be refined.
 * - `one` takes one outcome, even for undef: whatever it does, the code could really do. So it keeps a bit undef
 *   only where that bit can truly be either, whatever the others are.
 */
export type Outcomes = 'strict' | 'every' | 'one';

export interface MachineOptions extends Limits {
  readonly outcomes?: Outcomes;
  /** The byte that undef is made of, where it has to be something. */
  readonly filler?: number;
  readonly chooser?: Chooser;
  readonly watcher?: Watcher;
  readonly addresses?: AddressBook;
}

export class Machine {
  readonly layout: DataLayout;
  readonly memory: Memory;
  readonly outcomes: Outcomes;
  readonly chooser: Chooser;
  readonly choices = new Choices();
  readonly watcher: Watcher | undefined;
  readonly maxSteps: number;
  readonly maxDepth: number;
  readonly undefCell: number;
  readonly uninitialized: Backing;
  private readonly variables = new Map<GlobalVariable, Allocation>();
  private readonly constants = new Map<Constant, Datum>();
  private readonly codePointers = new Map<IrFunction | BasicBlock, Pointer>();

  constructor(
    readonly program: Program,
    readonly environment: Environment,
    options: MachineOptions,
  ) {
    this.layout = program.module.dataLayout;
    this.memory = new Memory(
      options.maxMemory ?? 64 << 20,
      options.addresses ?? new AddressBook(),
      options.outcomes === 'every',
      options.watcher,
    );
    this.outcomes = options.outcomes ?? 'strict';
    this.chooser = options.chooser ?? {};
    this.watcher = options.watcher;
    this.maxSteps = options.maxSteps ?? 200_000_000;
    this.maxDepth = options.maxDepth ?? 100_000;
    this.undefCell = UNDEF_BITS | (options.filler ?? 0);
    this.uninitialized = uniformBacking(this.undefCell);
  }

  /** A lane that is all undef. */
  undefOf(type: Type): bigint | Undecided {
    const mask = allOnes(widthOf(type, this.layout));
    const everyByte = allOnes(Math.ceil(widthOf(type, this.layout) / 8) * 8) / 0xffn;
    return undecided((everyByte * BigInt(this.undefCell & 0xff)) & mask, mask);
  }

  /** The number, for a use where undef or poison is undefined behavior. `use` reads as in `a branch on`. */
  decide(lane: Datum, use: string): bigint {
    if (typeof lane === 'bigint') return lane;
    if (lane instanceof Undecided && this.outcomes === 'one') return lane.bits;
    return undefinedBehavior(`${use} ${lane === 'poison' ? 'poison' : 'undef'}`);
  }

  /** As `decide`, for a use where undef has been undefined behavior since LLVM 11. */
  branchOn(lane: Datum, use: string): bigint {
    if (lane instanceof Undecided && this.program.module.dialect.newest >= 11) undefinedBehavior(`${use} undef`);
    return this.decide(lane, use);
  }

  /** Each use of undef may see other bits. */
  useOf(lane: bigint | Undecided, width: number): bigint | Undecided {
    if (typeof lane === 'bigint' || this.chooser.undefBits === undefined) return lane;
    return new Undecided((lane.bits & ~lane.mask) | (this.chooser.undefBits(width) & lane.mask), lane.mask);
  }

  /** The lane as a number: for a pointer, its address. */
  bitsOf(lane: Lane, type: Type): Bits {
    return lane instanceof Pointer ? this.memory.addressOf(lane, this.layout.bitSizeOf(type)) : lane;
  }

  load(pointer: Lane, type: Type, alignment = 1): Datum {
    const size = this.layout.storeSizeOf(type);
    return decode(this.memory.read(this.memory.check(pointer, size, alignment, 'load'), size), type, this);
  }

  store(pointer: Lane, value: Datum, type: Type, alignment = 1): void {
    const cells = encode(value, type, this);
    this.memory.write(this.memory.check(pointer, cells.length, alignment, 'store'), cells);
  }

  valueOf(constant: Constant): Datum {
    if (constant.kind === 'int') return constant.unsigned;
    if (constant.kind === 'float') return constant.bits;
    let value = this.constants.get(constant);
    if (value === undefined) this.constants.set(constant, (value = this.evaluate(constant)));
    return value;
  }

  private evaluate(constant: Constant): Datum {
    requireHoldable(constant.type);
    const linked = isGlobal(constant) ? this.environment.linkedAddressOf?.(constant) : undefined;
    if (linked !== undefined) return linked;
    switch (constant.kind) {
      case 'variable':
        return new Pointer(this.allocationOf(constant), 0n);
      case 'function':
        return this.pointerToCode(constant);
      case 'block-address':
        return this.pointerToCode(constant.block);
      case 'alias':
        return this.valueOf(this.program.targetOf(constant));
      case 'dso_local_equivalent':
      case 'no_cfi':
        return this.valueOf(constant.operands()[0]);
      case 'expression':
        return pureOperationOf(constant)!(
          constant.operands().map((operand) => this.valueOf(operand)),
          this,
        );
      case 'null':
      case 'zero':
      case 'none':
        return filled(constant.type, (type) =>
          type.kind === 'pointer' && this.layout.isNullAllOnes(type.addressSpace)
            ? allOnes(this.layout.bitSizeOf(type))
            : 0n,
        );
      case 'undef':
        return filled(constant.type, (type) => this.undefOf(type));
      case 'poison':
        return filled(constant.type, () => 'poison');
      case 'string':
      case 'aggregate':
      case 'splat':
        return membersOf(constant.type, (_, index) => this.valueOf(elementOf(constant, index)!));
      default:
        return unsupported(`${printName(constant)} is an ${constant.kind} constant, which cannot be run`);
    }
  }

  allocationOf(variable: GlobalVariable): Allocation {
    let allocation = this.variables.get(variable);
    if (allocation !== undefined) return allocation;
    const { initializer, isConstant, alignment } = this.program.stateOf(variable);
    const label = labelOfGlobal(variable);
    const missing = (): never => unsupported(`${label} is defined outside the module`);
    const backing = initializer ? initializerBacking(initializer, this) : { identity: variable, cellAt: missing };
    const size = isSized(variable.valueType) ? this.layout.allocSizeOf(variable.valueType) : 0;
    if (size > Number.MAX_SAFE_INTEGER) throw new ExecutionError('limit', `${label} is too large`);
    const [origin, { addressSpace }] = [this.program.identityOf(variable), variable];
    const plan: AllocationPlan = { kind: 'global', origin, label, size, alignment, backing, isConstant, addressSpace };
    allocation = this.environment.allocateVariable?.(variable, plan, this) ?? this.memory.allocate(plan);
    this.variables.set(variable, allocation);
    return allocation;
  }

  private pointerToCode(code: IrFunction | BasicBlock): Pointer {
    let pointer = this.codePointers.get(code);
    if (pointer === undefined) {
      const label = code.kind === 'function' ? labelOfGlobal(code) : `the block %${code.name}`;
      const allocation = this.memory.allocate({
        kind: 'code',
        origin: this.program.identityOf(code),
        label,
        size: 0,
        alignment: 16,
        backing: this.uninitialized,
      });
      allocation.code = code;
      this.codePointers.set(code, (pointer = new Pointer(allocation, 0n)));
    }
    return pointer;
  }
}
