/**
 * Constants. They are interned, so two are equal when they are the same object, and each has one form: an
 * aggregate of zeros is `zero`, and an array of `i8` numbers is a `string`. Expressions are never folded here.
 */
import type { IrFunction } from '../globals/function.js';
import type { GlobalValue } from '../globals/global-value.js';
import { type Flag, flagNames, hasFlagBits } from '../instructions/flags.js';
import type { InstructionDetail } from '../instructions/instruction-details.js';
import type { FloatPredicate, IntegerPredicate, Opcode, OpcodeInfo } from '../instructions/opcodes.js';
import type { ArrayType, FloatType, IntegerType, Type } from '../types/type.js';
import type { BasicBlock } from '../values/basic-block.js';
import { linkUse, type Value, ValueBase } from '../values/value.js';
import { rebuildConstant } from './compound-constants.js';
import { floatToNumber } from './float-formats.js';

/** What every constant but a global has. */
export interface ConstantBase extends ValueBase {
  /** @internal */
  readonly _id: number;
  /** @internal */
  _text: string | undefined;
  /** @internal */
  _verified: boolean;
  /** @internal */
  readonly _operands: readonly Value[];
  /** @internal */
  _replaceOperand(from: Value, to: Value): void;
}

/** An integer of any width. */
export interface ConstantInt extends ConstantBase {
  readonly kind: 'int';
  readonly type: IntegerType;
  readonly unsigned: bigint;
  readonly signed: bigint;
}

/** A floating-point number. */
export interface ConstantFloat extends ConstantBase {
  readonly kind: 'float';
  readonly type: FloatType;
  /** Its exact bits, as `bitcast` would give them. */
  readonly bits: bigint;
  /** Exact up to `double`, but for a NaN's payload; the nearest number for wider types. */
  readonly value: number;
}

/** `null`, `zeroinitializer` (the kind `zero`), `none`, `undef` or `poison`. */
export interface ConstantKeyword extends ConstantBase {
  readonly kind: 'null' | 'zero' | 'none' | 'undef' | 'poison';
}

/** `c"text"`. */
export interface ConstantString extends ConstantBase {
  readonly kind: 'string';
  readonly type: ArrayType;
  /** A byte string. */
  readonly bytes: string;
}

/** A struct, an array or a vector, member by member. `elementOf` reads this and every other form of them. */
export interface ConstantAggregate extends ConstantBase {
  readonly kind: 'aggregate';
  readonly elements: readonly Constant[];
}

/** A vector of equal elements that is scalable or very long. Shorter ones are aggregates. */
export interface ConstantSplat extends ConstantBase {
  readonly kind: 'splat';
  readonly element: Constant;
}

/** An operation on constants, such as `getelementptr (i8, ptr @g, i64 4)`. Operands are as for the instruction. */
export interface ConstantExpression extends ConstantBase {
  readonly kind: 'expression';
  readonly opcode: Opcode;
  readonly operandCount: number;
  /** For `getelementptr`. */
  readonly sourceElementType: Type | undefined;
  /** For `icmp` and `fcmp`. */
  readonly predicate: IntegerPredicate | FloatPredicate | undefined;
  /** For `extractvalue` and `insertvalue`. */
  readonly indices: readonly number[] | undefined;
  operand(index: number): Constant;
  operands(): Constant[];
  hasFlag(flag: Flag): boolean;
  flags(): Flag[];
  /** @internal */
  readonly _info: OpcodeInfo;
  /** @internal */
  readonly _flags: number;
  /** @internal */
  readonly _secondType: Type | null;
  /** @internal */
  readonly _detail: InstructionDetail;
  /** @internal */
  readonly _operandCount: number;
  /** @internal */
  _operand(index: number): Value;
}

/** `blockaddress(@f, %block)`. */
export interface BlockAddress extends ConstantBase {
  readonly kind: 'block-address';
  readonly function: IrFunction;
  readonly block: BasicBlock;
  /** @internal */
  readonly _superseded: boolean;
}

/** An address in another guise. Its first operand is the address; `ptrauth` has a key and discriminators too. */
export interface ConstantWrapper extends ConstantBase {
  readonly kind: 'dso_local_equivalent' | 'no_cfi' | 'ptrauth';
  operands(): Constant[];
}

/** Any constant, globals included. Narrow it by `kind`. */
export type Constant =
  | ConstantInt
  | ConstantFloat
  | ConstantKeyword
  | ConstantString
  | ConstantAggregate
  | ConstantSplat
  | ConstantExpression
  | BlockAddress
  | ConstantWrapper
  | GlobalValue;

const NO_OPERANDS: readonly Value[] = [];

/** The one runtime class behind every constant but the globals. */
export class ConstantNode extends ValueBase {
  readonly _id: number;
  _text: string | undefined = undefined;
  _verified = false;
  /** Whether it names a global or a block, at any depth. Only then does it keep a use list. */
  _relocatable = false;
  /** Its users have moved to a constant with another operand. */
  _superseded = false;
  _operands: readonly Value[] = NO_OPERANDS;
  _info: OpcodeInfo | null = null;
  _flags = 0;
  _secondType: Type | null = null;
  _detail: InstructionDetail = null;

  constructor(
    readonly kind: Exclude<Constant, GlobalValue>['kind'],
    override readonly type: Type,
    /** The bits of a number, or the bytes of a string. */
    readonly _data: bigint | string | null,
  ) {
    super();
    this._firstUse = null;
    this._asMetadata = null;
    this._id = type.types.module._nextValueId++;
  }

  get unsigned(): bigint {
    return this._data as bigint;
  }

  get signed(): bigint {
    return BigInt.asIntN((this.type as IntegerType).bits, this._data as bigint);
  }

  get bits(): bigint {
    return this._data as bigint;
  }

  get value(): number {
    return floatToNumber((this.type as FloatType).format, this._data as bigint);
  }

  get bytes(): string {
    return this._data as string;
  }

  get elements(): readonly Value[] {
    return this._operands;
  }

  get element(): Value {
    return this._operands[0];
  }

  get function(): IrFunction {
    return (this._operands[0] as BasicBlock).parent;
  }

  get block(): Value {
    return this._operands[0];
  }

  get opcode(): Opcode | undefined {
    return this._info?.name;
  }

  get sourceElementType(): Type | undefined {
    return this._secondType ?? undefined;
  }

  get predicate(): string | undefined {
    return typeof this._detail === 'string' ? this._detail : undefined;
  }

  get indices(): readonly number[] | undefined {
    return Array.isArray(this._detail) ? this._detail : undefined;
  }

  get operandCount(): number {
    return this._operands.length;
  }

  get _operandCount(): number {
    return this._operands.length;
  }

  operand(index: number): Value {
    if (index >>> 0 >= this._operands.length) throw new RangeError(`this constant has no operand ${index}`);
    return this._operands[index];
  }

  _operand(index: number): Value {
    return this._operands[index];
  }

  operands(): Value[] {
    return [...this._operands];
  }

  hasFlag(flag: Flag): boolean {
    return hasFlagBits(this._flags, flag);
  }

  flags(): Flag[] {
    return flagNames(this._flags);
  }

  override get _keepsUses(): boolean {
    return this._relocatable && this.type.types.module._tracksAllUses;
  }

  /** A block's address is linked when it is made, since a block's use list does not wait for the module's. */
  _linkOperands(): void {
    if (!this._relocatable || this.kind === 'block-address') return;
    this._operands.forEach((operand, index) => linkUse(operand, this as unknown as Constant, index));
  }

  _prepareUses(): void {
    if (!this._relocatable) throw new Error('a constant that names no global keeps no use list');
    this.type.types.module._trackAllUses('the uses of a constant');
  }

  /** Constants are immutable: its users move to the constant that has the new operand. */
  _replaceOperand(from: Value, to: Value): void {
    const operands = this._operands.map((operand) => (operand === from ? to : operand));
    this.replaceAllUsesWith(rebuildConstant(this, operands));
    this._superseded = true;
  }
}
