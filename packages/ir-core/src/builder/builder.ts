/** Makes instructions and inserts them. It folds nothing, and throws for what the module's dialect lacks. */
import { AttributeList, AttributeSet } from '../attributes/attribute-set.js';
import { constantInt, nullValue } from '../constants/constant-factories.js';
import type { Constant } from '../constants/constant.js';
import type { IrFunction } from '../globals/function.js';
import { type Flag, flagBits } from '../instructions/flags.js';
import { type AtomicDetail, encodeAlignment, type InstructionDetail } from '../instructions/instruction-details.js';
import { createInstruction, phiOperands, switchOperands } from '../instructions/instruction-node.js';
import type { CallSite, Incoming, Instruction, InstructionOf, SwitchCase } from '../instructions/instruction-views.js';
import type {
  AtomicOrdering,
  BinaryOpcode,
  CastOpcode,
  FloatPredicate,
  IntegerPredicate,
  Opcode,
} from '../instructions/opcodes.js';
import {
  compareResultType,
  elementPointerType,
  indexedMemberType,
  operandListOf,
  vectorResultType,
} from '../instructions/result-types.js';
import { DebugRecord, joinRecords } from '../metadata/debug-record.js';
import { type Metadata, type MetadataNode, MetadataOperand, ValueAsMetadata } from '../metadata/metadata.js';
import { supports } from '../releases/dialect.js';
import { FEATURES } from '../releases/features.js';
import type { TypeTable } from '../types/type-table.js';
import type { FunctionType, Type } from '../types/type.js';
import type { BasicBlock } from '../values/basic-block.js';
import { requireByteString } from '../values/byte-strings.js';
import type { Value } from '../values/value.js';
import { instructionDialectOf } from '../verifier/dialect-rules.js';

/** What any new instruction may be given. A name that is taken gets a number appended. */
export interface BuildOptions {
  readonly name?: string;
  readonly flags?: readonly Flag[];
}

/** What a new memory access may be given. `volatile` is a flag. */
export interface AccessOptions extends BuildOptions {
  /** In bytes. By default `align` is left out. */
  readonly alignment?: number;
  /** Makes the access atomic. */
  readonly ordering?: AtomicOrdering;
  readonly syncScope?: string;
}

/** What a new call may be given. The type and the calling convention default to the callee's. */
export interface CallOptions extends BuildOptions {
  readonly functionType?: FunctionType;
  readonly callingConvention?: string;
  readonly attributes?: AttributeList;
  readonly bundles?: readonly { readonly tag: string; readonly inputs: readonly Value[] }[];
}

/** A place in a block, with the debug location that instructions made there get. */
export class Builder {
  private readonly types: TypeTable;
  private lastRecord: DebugRecord | null = null;

  private constructor(
    readonly block: BasicBlock,
    /** New instructions go before this one, or else at the end. It must not be erased meanwhile. */
    private readonly anchor: Instruction | null,
    public debugLocation: MetadataNode | undefined,
    /** Whether the place is past the anchor's debug records, as it would be past calls of `llvm.dbg.value`. */
    private readonly isPastRecords = false,
  ) {
    this.types = block.type.types;
  }

  /** Inserts before `instruction`, with its debug location. */
  static before(instruction: Instruction): Builder {
    return new Builder(instruction.parent, instruction, instruction.debugLocation, true);
  }

  /** Inserts after `instruction`, with its debug location. After a phi, that is past all phis and any pad. */
  static after(instruction: Instruction): Builder {
    const block = instruction.parent;
    if (instruction._info.terminator) throw new Error(`nothing can follow a ${instruction.opcode}`);
    let anchor = instruction._next;
    while (anchor !== null && (anchor.opcode === 'phi' || (anchor._info.pad && !anchor._info.terminator)))
      anchor = anchor._next;
    return new Builder(block, anchor, instruction.debugLocation);
  }

  /** Inserts at the very start of `block`, where a phi belongs. Other code belongs at `firstInsertionPoint`. */
  static atStart(block: BasicBlock): Builder {
    return new Builder(block, block.first ?? null, undefined);
  }

  /** Appends to `block`. */
  static atEnd(block: BasicBlock): Builder {
    return new Builder(block, null, undefined);
  }

  /** Inserts what `cloneInstruction` made. It gets the builder's debug location if it has none. */
  insert<T extends Instruction>(instruction: T, name = ''): T {
    if (!instruction.isErased) throw new Error('this instruction is in a block already: move it instead');
    if (this.anchor !== null && this.anchor._parent !== this.block) throw new Error("the builder's place has gone");
    requireByteString(name);
    if (name !== '' && instruction.type.kind !== 'void') instruction._name = name;
    if (this.debugLocation && !instruction.debugLocation) instruction.setDebugLocation(this.debugLocation);
    instruction._insert(this.block, this.anchor);
    if (this.isPastRecords) instruction._takeRecords(this.anchor!);
    this.lastRecord = null;
    return instruction;
  }

  binary<O extends BinaryOpcode>(opcode: O, left: Value, right: Value, options?: BuildOptions): InstructionOf<O> {
    return this.make(opcode, left.type, [left, right], options);
  }

  fneg(value: Value, options?: BuildOptions): InstructionOf<'fneg'> {
    return this.make('fneg', value.type, [value], options);
  }

  freeze(value: Value, options?: BuildOptions): InstructionOf<'freeze'> {
    return this.make('freeze', value.type, [value], options);
  }

  cast<O extends CastOpcode>(opcode: O, value: Value, type: Type, options?: BuildOptions): InstructionOf<O> {
    return this.make(opcode, type, [value], options);
  }

  icmp(predicate: IntegerPredicate, left: Value, right: Value, options?: BuildOptions): InstructionOf<'icmp'> {
    return this.make('icmp', compareResultType(left.type), [left, right], options, predicate);
  }

  fcmp(predicate: FloatPredicate, left: Value, right: Value, options?: BuildOptions): InstructionOf<'fcmp'> {
    return this.make('fcmp', compareResultType(left.type), [left, right], options, predicate);
  }

  select(condition: Value, ifTrue: Value, ifFalse: Value, options?: BuildOptions): InstructionOf<'select'> {
    return this.make('select', ifTrue.type, [condition, ifTrue, ifFalse], options);
  }

  phi(type: Type, incoming: readonly Incoming[] = [], options?: BuildOptions): InstructionOf<'phi'> {
    return this.make('phi', type, phiOperands(incoming), options);
  }

  /** The address space defaults to the data layout's. */
  alloca(
    type: Type,
    options: BuildOptions & {
      readonly alignment?: number;
      readonly count?: Value;
      readonly addressSpace?: number;
    } = {},
  ): InstructionOf<'alloca'> {
    const { count, addressSpace = this.types.module.dataLayout.allocaAddressSpace } = options;
    return this.make('alloca', this.types.pointer(type, addressSpace), count ? [count] : [], options, null, type);
  }

  load(type: Type, pointer: Value, options: AccessOptions = {}): InstructionOf<'load'> {
    return this.make('load', type, [pointer], options, this.atomic(options));
  }

  store(value: Value, pointer: Value, options: AccessOptions = {}): InstructionOf<'store'> {
    return this.make('store', this.types.void, [value, pointer], options, this.atomic(options));
  }

  /** A number among the indices stands for an `i32`. */
  getelementptr(
    sourceElementType: Type,
    pointer: Value,
    indices: readonly (Value | number)[],
    options?: BuildOptions,
  ): InstructionOf<'getelementptr'> {
    const operands = [pointer, ...indices.map((index) => this.index(index))];
    const type = elementPointerType(sourceElementType, operandListOf(operands));
    return this.make('getelementptr', type, operands, options, null, sourceElementType);
  }

  fence(ordering: AtomicOrdering, syncScope = ''): InstructionOf<'fence'> {
    return this.make('fence', this.types.void, [], {}, this.atomic({ ordering, syncScope }));
  }

  /** The ordering defaults to `seq_cst`. */
  atomicrmw(operation: string, pointer: Value, value: Value, options: AccessOptions = {}): InstructionOf<'atomicrmw'> {
    const detail = { ...this.atomic({ ...options, ordering: options.ordering ?? 'seq_cst' })!, operation };
    return this.make('atomicrmw', value.type, [pointer, value], options, detail);
  }

  /** The orderings default to `seq_cst` and, on failure, `monotonic`. */
  cmpxchg(
    pointer: Value,
    expected: Value,
    value: Value,
    options: AccessOptions & { readonly failureOrdering?: AtomicOrdering } = {},
  ): InstructionOf<'cmpxchg'> {
    const { failureOrdering = 'monotonic' } = options;
    const detail = { ...this.atomic({ ...options, ordering: options.ordering ?? 'seq_cst' })!, failureOrdering };
    return this.make(
      'cmpxchg',
      this.types.struct([value.type, this.types.i1]),
      [pointer, expected, value],
      options,
      detail,
    );
  }

  extractelement(vector: Value, index: Value | number, options?: BuildOptions): InstructionOf<'extractelement'> {
    return this.makeVector('extractelement', [vector, this.index(index)], options);
  }

  insertelement(
    vector: Value,
    value: Value,
    index: Value | number,
    options?: BuildOptions,
  ): InstructionOf<'insertelement'> {
    return this.makeVector('insertelement', [vector, value, this.index(index)], options);
  }

  shufflevector(left: Value, right: Value, mask: Value, options?: BuildOptions): InstructionOf<'shufflevector'> {
    return this.makeVector('shufflevector', [left, right, mask], options);
  }

  extractvalue(aggregate: Value, indices: readonly number[], options?: BuildOptions): InstructionOf<'extractvalue'> {
    return this.make('extractvalue', indexedMemberType(aggregate.type, indices), [aggregate], options, [...indices]);
  }

  insertvalue(
    aggregate: Value,
    value: Value,
    indices: readonly number[],
    options?: BuildOptions,
  ): InstructionOf<'insertvalue'> {
    return this.make('insertvalue', aggregate.type, [aggregate, value], options, [...indices]);
  }

  call(callee: Value, args: readonly Value[], options: CallOptions = {}): InstructionOf<'call'> {
    return this.makeCall('call', callee, args, [], options);
  }

  invoke(
    callee: Value,
    args: readonly Value[],
    normal: BasicBlock,
    unwind: BasicBlock,
    options: CallOptions = {},
  ): InstructionOf<'invoke'> {
    return this.makeCall('invoke', callee, args, [normal, unwind], options);
  }

  /** The first destination is the one that it falls through to. */
  callbr(
    callee: Value,
    args: readonly Value[],
    destinations: readonly [BasicBlock, ...BasicBlock[]],
    options: CallOptions = {},
  ): InstructionOf<'callbr'> {
    return this.makeCall('callbr', callee, args, destinations, options);
  }

  va_arg(list: Value, type: Type, options?: BuildOptions): InstructionOf<'va_arg'> {
    return this.make('va_arg', type, [list], options);
  }

  ret(value?: Value): InstructionOf<'ret'> {
    return this.make('ret', this.types.void, value ? [value] : []);
  }

  br(destination: BasicBlock): InstructionOf<'br'> {
    return this.make('br', this.types.void, [destination]);
  }

  condBr(condition: Value, ifTrue: BasicBlock, ifFalse: BasicBlock): InstructionOf<'br'> {
    return this.make('br', this.types.void, [condition, ifTrue, ifFalse]);
  }

  switch(condition: Value, defaultDestination: BasicBlock, cases: readonly SwitchCase[] = []): InstructionOf<'switch'> {
    return this.make('switch', this.types.void, switchOperands(condition, defaultDestination, cases));
  }

  unreachable(): InstructionOf<'unreachable'> {
    return this.make('unreachable', this.types.void, []);
  }

  indirectbr(address: Value, destinations: readonly BasicBlock[]): InstructionOf<'indirectbr'> {
    return this.make('indirectbr', this.types.void, [address, ...destinations]);
  }

  /** A clause that is an array is a `filter`, and any other a `catch`. `cleanup` is a flag. */
  landingpad(type: Type, clauses: readonly Constant[], options?: BuildOptions): InstructionOf<'landingpad'> {
    return this.make('landingpad', type, clauses, options);
  }

  resume(exception: Value): InstructionOf<'resume'> {
    return this.make('resume', this.types.void, [exception]);
  }

  /** Without a parent pad it is `within none`, and without `unwind` it unwinds to the caller. */
  catchswitch(
    parent: Instruction | undefined,
    handlers: readonly BasicBlock[],
    unwind?: BasicBlock,
    options?: BuildOptions,
  ): InstructionOf<'catchswitch'> {
    const operands = [parent ?? nullValue(this.types.token), ...handlers, ...(unwind ? [unwind] : [])];
    return this.make('catchswitch', this.types.token, operands, options, unwind !== undefined);
  }

  catchpad(
    parent: InstructionOf<'catchswitch'>,
    args: readonly Value[],
    options?: BuildOptions,
  ): InstructionOf<'catchpad'> {
    return this.make('catchpad', this.types.token, [parent, ...args], options);
  }

  /** Without a parent pad it is `within none`. */
  cleanuppad(
    parent: Instruction | undefined,
    args: readonly Value[] = [],
    options?: BuildOptions,
  ): InstructionOf<'cleanuppad'> {
    return this.make('cleanuppad', this.types.token, [parent ?? nullValue(this.types.token), ...args], options);
  }

  catchret(pad: InstructionOf<'catchpad'>, destination: BasicBlock): InstructionOf<'catchret'> {
    return this.make('catchret', this.types.void, [pad, destination]);
  }

  /** Without `unwind` it unwinds to the caller. */
  cleanupret(pad: InstructionOf<'cleanuppad'>, unwind?: BasicBlock): InstructionOf<'cleanupret'> {
    return this.make('cleanupret', this.types.void, unwind ? [pad, unwind] : [pad]);
  }

  /** Says that from here on `variable` holds `value`: as a record or as a call, whichever the dialect uses. */
  debugValue(value: Value, variable: MetadataNode, expression: MetadataNode, location: MetadataNode): void {
    const module = this.types.module;
    const operands = [ValueAsMetadata.of(value), variable, expression];
    if (module.dialect.debugRecords) return void this.debugRecord('value', [...operands, location]);
    const intrinsic = module.getFunction('llvm.dbg.value') ?? this.declareDebugValue(variable);
    const args: Value[] = operands.map((operand) => new MetadataOperand(module, operand));
    if (intrinsic.functionType.parameters.length === 4) args.splice(1, 0, constantInt(this.types.i64, 0));
    this.call(intrinsic, args).setDebugLocation(location);
  }

  /** Inserts `#dbg_KIND(...operands)`, whatever the dialect. The last operand is its location. */
  debugRecord(kind: string, operands: readonly Metadata[]): DebugRecord {
    this.block.parent._noteEdit(false);
    const record = new DebugRecord(kind, [...operands]);
    this.insertRecord(record);
    return record;
  }

  private insertRecord(record: DebugRecord): void {
    const { anchor, lastRecord } = this;
    if (anchor === null) {
      this.block._trailingRecords = joinRecords(this.block._trailingRecords, record);
    } else if (this.isPastRecords || anchor._records === lastRecord) {
      anchor._records = joinRecords(anchor._records, record);
    } else {
      // The place is inside the anchor's ring: after our own records, and before those that it had.
      joinRecords(lastRecord ?? anchor._records, record);
    }
    this.lastRecord = record;
  }

  /** The intrinsic takes an offset before LLVM 6. Only 3.7's variables have a `tag`. */
  private declareDebugValue(variable: MetadataNode): IrFunction {
    const { metadata, i64, module } = this.types;
    const parameters = [
      metadata,
      ...(variable.get('tag') === undefined && module.dialect.newest >= 6 ? [] : [i64]),
      metadata,
      metadata,
    ];
    const attributes = new AttributeList(AttributeSet.of('nounwind', 'readnone'));
    return module.addFunction('llvm.dbg.value', this.types.function(this.types.void, parameters), { attributes });
  }

  private index(index: Value | number): Value {
    return typeof index === 'number' ? constantInt(this.types.i32, index) : index;
  }

  private atomic({ ordering, syncScope = '' }: AccessOptions): AtomicDetail | null {
    if (ordering === undefined) return null;
    const scopeIsKeyword =
      syncScope === 'singlethread' && !supports(this.types.module.dialect, FEATURES.namedSyncScopes);
    return { ordering, failureOrdering: undefined, operation: undefined, syncScope, scopeIsKeyword };
  }

  private makeCall<O extends CallSite['opcode']>(
    opcode: O,
    callee: Value,
    args: readonly Value[],
    destinations: readonly BasicBlock[],
    options: CallOptions,
  ): InstructionOf<O> {
    const fn = callee.kind === 'function' ? callee : undefined;
    const type = options.functionType ?? (callee.kind === 'asm' ? callee : fn)?.functionType;
    if (type === undefined) throw new Error('an indirect call needs the option functionType');
    const { callingConvention = fn?.callingConvention ?? '', attributes = AttributeList.empty, bundles = [] } = options;
    const counted = bundles.map(({ tag, inputs }) => ({ tag, count: inputs.length }));
    const detail = { callingConvention, attributes, argumentCount: args.length, bundles: counted };
    const operands = [...args, ...bundles.flatMap(({ inputs }) => inputs), ...destinations, callee];
    return this.make(opcode, type.returnType, operands, options, detail, type);
  }

  private makeVector<O extends Opcode>(opcode: O, operands: Value[], options?: BuildOptions): InstructionOf<O> {
    return this.make(opcode, vectorResultType(opcode, operandListOf(operands)), operands, options);
  }

  private make<O extends Opcode>(
    opcode: O,
    type: Type | string,
    operands: readonly Value[],
    options: AccessOptions = {},
    detail: InstructionDetail = null,
    secondType: Type | null = null,
  ): InstructionOf<O> {
    if (typeof type === 'string') throw new Error(type);
    const instruction = createInstruction<Opcode>(opcode, type, operands);
    instruction._flags = flagBits(options.flags ?? []);
    if (instruction._flags & ~instruction._info.flags)
      throw new Error(`${opcode} cannot be '${options.flags!.join(' ')}'`);
    instruction._alignment = encodeAlignment(options.alignment);
    instruction._detail = detail;
    instruction._secondType = secondType;
    const { module } = this.types;
    const absence = module._allowsAnyConstruct ? undefined : instructionDialectOf(module.dialect).check(instruction);
    if (absence !== undefined) throw new Error(absence);
    return this.insert(instruction, options.name) as InstructionOf<O>;
  }
}
