/**
 * The public types of instructions. At run time they are all one class; testing `opcode` narrows an
 * `Instruction` to the view that has that opcode's members.
 */
import type { AttributeList } from '../attributes/attribute-set.js';
import type { ConstantInt } from '../constants/constant.js';
import type { IrFunction } from '../globals/function.js';
import type { FunctionType, Type } from '../types/type.js';
import type { BasicBlock } from '../values/basic-block.js';
import type { Value } from '../values/value.js';
import type { InstructionBase } from './instruction-base.js';
import type {
  AtomicOrdering,
  BinaryOpcode,
  CastOpcode,
  FloatPredicate,
  IntegerPredicate,
  Opcode,
  TerminatorOpcode,
} from './opcodes.js';

/** Members of an instruction that has an `align`. */
export interface AlignedMembers {
  /** In bytes. Where the text leaves it out, this is what the data layout implies. */
  readonly alignment: number;
  /** In bytes, or undefined where the text leaves it out. */
  readonly writtenAlignment: number | undefined;
  setAlignment(bytes: number | undefined): void;
}

/** Members of `load`, `store`, `cmpxchg` and `atomicrmw`. */
export interface AccessMembers extends AlignedMembers {
  readonly pointer: Value;
  /** The type of what is read or written. */
  readonly accessType: Type;
  readonly isVolatile: boolean;
  /** Neither volatile nor atomic. */
  readonly isSimple: boolean;
  /** Undefined unless the access is atomic. */
  readonly ordering: AtomicOrdering | undefined;
  /** '' for the whole system. */
  readonly syncScope: string;
}

/** Members of `call`, `invoke` and `callbr`. Argument `i` is operand `i`. */
export interface CallMembers {
  readonly callee: Value;
  /** The callee, if it is a function of the type that is called. */
  readonly calledFunction: IrFunction | undefined;
  readonly functionType: FunctionType;
  /** '' for the C convention. */
  readonly callingConvention: string;
  /** Those of the call itself, not of its callee. */
  readonly attributes: AttributeList;
  readonly argumentCount: number;
  arguments(): Value[];
  bundles(): { tag: string; inputs: Value[] }[];
  setAttributes(attributes: AttributeList): void;
  /** Whether the call or its callee has this function attribute. */
  hasAttribute(name: string): boolean;
  /** Whether the call or its callee has this attribute on a parameter. */
  hasParameterAttribute(index: number, name: string): boolean;
}

/** Members of every terminator. */
export interface TerminatorMembers {
  /** One entry for each edge, in the order of the text. */
  successors(): BasicBlock[];
}

/** One entry of a phi. */
export interface Incoming {
  readonly value: Value;
  readonly block: BasicBlock;
}

/** One case of a switch. */
export interface SwitchCase {
  readonly value: ConstantInt;
  readonly destination: BasicBlock;
}

/** Members of `phi`. Entry `i` is operands `2i` (the value) and `2i + 1` (the block). */
export interface PhiMembers {
  incoming(): Incoming[];
  /** Searches the entries: to visit them all, loop over `incoming()`. */
  incomingValueFor(block: BasicBlock): Value | undefined;
  addIncoming(value: Value, block: BasicBlock): void;
  /** Replaces all the entries at once, which keeps work on a phi of 50,000 entries linear. */
  setIncoming(entries: readonly Incoming[]): void;
}

/** Members of `switch`. */
export interface SwitchMembers {
  readonly condition: Value;
  readonly defaultDestination: BasicBlock;
  cases(): SwitchCase[];
  addCase(value: ConstantInt, destination: BasicBlock): void;
  /** Replaces all the cases. Phis in the destinations are left to the caller. */
  setCases(cases: readonly SwitchCase[]): void;
}

/** The members that each opcode adds to an instruction. */
export interface OpcodeMembers
  extends
    Record<BinaryOpcode, { readonly left: Value; readonly right: Value }>,
    Record<CastOpcode | 'fneg' | 'freeze' | 'resume', { readonly value: Value }> {
  icmp: { readonly predicate: IntegerPredicate; readonly left: Value; readonly right: Value };
  fcmp: { readonly predicate: FloatPredicate; readonly left: Value; readonly right: Value };
  select: { readonly condition: Value; readonly trueValue: Value; readonly falseValue: Value };
  phi: PhiMembers;
  alloca: AlignedMembers & {
    readonly allocatedType: Type;
    /** How many elements; undefined for one. */
    readonly count: Value | undefined;
    readonly addressSpace: number;
  };
  load: AccessMembers;
  store: AccessMembers & { readonly value: Value };
  getelementptr: { readonly sourceElementType: Type; readonly pointer: Value; indexOperands(): Value[] };
  fence: { readonly ordering: AtomicOrdering; readonly syncScope: string };
  cmpxchg: AccessMembers & {
    readonly expected: Value;
    readonly value: Value;
    readonly failureOrdering: AtomicOrdering;
  };
  atomicrmw: AccessMembers & { readonly operation: string; readonly value: Value };
  extractelement: { readonly vector: Value; readonly index: Value };
  insertelement: { readonly vector: Value; readonly value: Value; readonly index: Value };
  shufflevector: { readonly left: Value; readonly right: Value; readonly mask: Value };
  extractvalue: { readonly aggregate: Value; readonly indices: readonly number[] };
  insertvalue: { readonly aggregate: Value; readonly value: Value; readonly indices: readonly number[] };
  va_arg: { readonly pointer: Value };
  call: CallMembers;
  invoke: CallMembers & { readonly normalDestination: BasicBlock; readonly unwindDestination: BasicBlock };
  callbr: CallMembers;
  /** `value` is undefined for `ret void`. */
  ret: { readonly value: Value | undefined };
  /** `condition` is undefined for an unconditional branch. Else the successors are the true one, then the false. */
  br: { readonly condition: Value | undefined };
  switch: SwitchMembers;
  indirectbr: { readonly pointer: Value };
  unreachable: unknown;
  landingpad: unknown;
  catchswitch: unknown;
  catchpad: unknown;
  cleanuppad: unknown;
  catchret: unknown;
  cleanupret: unknown;
}

/** An instruction with one of the opcodes `O`, as in `InstructionOf<'load'>`. */
export type InstructionOf<O extends Opcode> = O extends Opcode
  ? InstructionBase & { readonly opcode: O } & OpcodeMembers[O] &
      (O extends TerminatorOpcode ? TerminatorMembers : unknown)
  : never;

/** Any instruction. Narrow it by `opcode`. */
export type Instruction = InstructionOf<Opcode>;

/** An instruction that ends a block. */
export type Terminator = InstructionOf<TerminatorOpcode>;

/** A `call`, an `invoke` or a `callbr`. */
export type CallSite = InstructionOf<'call' | 'invoke' | 'callbr'>;
