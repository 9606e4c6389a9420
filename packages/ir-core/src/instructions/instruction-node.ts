/** The one runtime class of instructions. It implements every view in `instruction-views.ts`. */
import type { AttributeList } from '../attributes/attribute-set.js';
import type { ConstantInt } from '../constants/constant.js';
import type { IrFunction } from '../globals/function.js';
import { mayBeLlvm37 } from '../releases/dialect.js';
import type { FunctionType, PointerType, Type } from '../types/type.js';
import type { BasicBlock } from '../values/basic-block.js';
import { requireValue, type Value } from '../values/value.js';
import { FLAG_BITS } from './flags.js';
import { InstructionBase } from './instruction-base.js';
import { type AtomicDetail, type CallDetail, decodeAlignment, encodeAlignment } from './instruction-details.js';
import type { Incoming, Instruction, InstructionOf, SwitchCase } from './instruction-views.js';
import * as Form from './form.js';
import { type AtomicOrdering, type Opcode, type OpcodeInfo, OPCODES } from './opcodes.js';

/** Which operand `value` is, where it is not the first. */
const VALUE_INDEX: Partial<Record<Opcode, number>> = { cmpxchg: 2, atomicrmw: 1, insertelement: 1, insertvalue: 1 };

export class InstructionNode extends InstructionBase {
  declare type: Type;

  /** A reader may make one at a forward reference, and set `_info` and `type` when it meets the definition. */
  constructor(info: OpcodeInfo, type: Type) {
    super();
    this.type = type;
    this._firstUse = null;
    this._asMetadata = null;
    this._info = info;
    this._name = '';
    this._slot = -1;
    this._order = 0;
    this._position = -1;
    this._shape = null;
    this._lineEnd = 0;
    this._parent = null;
    this._previous = null;
    this._next = null;
    this._flags = 0;
    this._alignment = 0;
    this._operandCount = 0;
    this._operand0 = null;
    this._operand1 = null;
    this._operand2 = null;
    this._moreOperands = null;
    this._operandUses = null;
    this._secondType = null;
    this._detail = null;
    this._attachments = null;
    this._records = null;
  }

  /** This instruction as its public type. */
  get _view(): Instruction {
    return this as InstructionBase as Instruction;
  }

  get opcode(): Opcode {
    return this._info.name;
  }

  get left(): Value {
    return this._operand0!;
  }

  get right(): Value {
    return this._operand1!;
  }

  get value(): Value | undefined {
    if (this._info.form === Form.Store || this._operandCount < 2) return this._operand0 ?? undefined;
    return this._operand(VALUE_INDEX[this._info.name] ?? 0);
  }

  get predicate(): string {
    return this._detail as string;
  }

  get condition(): Value | undefined {
    return this._operandCount > 1 ? this._operand0! : undefined;
  }

  get trueValue(): Value {
    return this._operand1!;
  }

  get falseValue(): Value {
    return this._operand2!;
  }

  get vector(): Value {
    return this._operand0!;
  }

  get index(): Value {
    return this._operand(this._operandCount - 1);
  }

  get mask(): Value {
    return this._operand2!;
  }

  get aggregate(): Value {
    return this._operand0!;
  }

  get indices(): readonly number[] {
    return this._detail as readonly number[];
  }

  // Memory.

  get allocatedType(): Type {
    return this._secondType!;
  }

  get count(): Value | undefined {
    const count = this._operand0;
    return count === null || (count.kind === 'int' && count.unsigned === 1n) ? undefined : count;
  }

  get addressSpace(): number {
    return (this.type as PointerType).addressSpace;
  }

  get pointer(): Value {
    return (this._info.form === Form.Store ? this._operand1 : this._operand0)!;
  }

  get accessType(): Type {
    return this._info.form === Form.Load ? this.type : this.value!.type;
  }

  get sourceElementType(): Type {
    return this._secondType!;
  }

  indexOperands(): Value[] {
    return this.operands(1);
  }

  get writtenAlignment(): number | undefined {
    return decodeAlignment(this._alignment);
  }

  get alignment(): number {
    const written = this.writtenAlignment;
    if (written !== undefined) return written;
    const layout = this.type.types.module.dataLayout;
    if (this._info.form === Form.Alloca) return layout.preferredAlignmentOf(this.allocatedType);
    if (this._info.form === Form.Atomic) return layout.storeSizeOf(this.accessType);
    return layout.abiAlignmentOf(this.accessType);
  }

  setAlignment(bytes: number | undefined): void {
    const stored = encodeAlignment(bytes);
    if (stored === this._alignment) return;
    this._noteEdit(false);
    this._alignment = stored;
  }

  get isVolatile(): boolean {
    return (this._flags & FLAG_BITS.volatile) !== 0;
  }

  get isSimple(): boolean {
    return !this.isVolatile && this._detail === null;
  }

  get ordering(): AtomicOrdering | undefined {
    return (this._detail as AtomicDetail | null)?.ordering;
  }

  get failureOrdering(): AtomicOrdering {
    return (this._detail as AtomicDetail).failureOrdering!;
  }

  get syncScope(): string {
    return (this._detail as AtomicDetail | null)?.syncScope ?? '';
  }

  get operation(): string {
    return (this._detail as AtomicDetail).operation!;
  }

  get expected(): Value {
    return this._operand1!;
  }

  // Calls.

  get callee(): Value {
    return this._operand(this._operandCount - 1);
  }

  get calledFunction(): IrFunction | undefined {
    const callee = this.callee;
    return callee.kind === 'function' && callee.functionType === this._secondType ? callee : undefined;
  }

  get functionType(): FunctionType {
    return this._secondType as FunctionType;
  }

  get callingConvention(): string {
    return (this._detail as CallDetail).callingConvention;
  }

  get attributes(): AttributeList {
    return (this._detail as CallDetail).attributes;
  }

  get argumentCount(): number {
    return (this._detail as CallDetail).argumentCount;
  }

  arguments(): Value[] {
    return this.operands(0, this.argumentCount);
  }

  bundles(): { tag: string; inputs: Value[] }[] {
    let end = this.argumentCount;
    return (this._detail as CallDetail).bundles.map(({ tag, count }) => ({
      tag,
      inputs: this.operands(end, (end += count)),
    }));
  }

  setAttributes(attributes: AttributeList): void {
    this._noteEdit(false);
    this._detail = { ...(this._detail as CallDetail), attributes };
  }

  hasAttribute(name: string): boolean {
    return this.attributes.fn.has(name) || this.calledFunction?.attributes.fn.has(name) === true;
  }

  hasParameterAttribute(index: number, name: string): boolean {
    return (
      this.attributes.parameter(index).has(name) || this.calledFunction?.attributes.parameter(index).has(name) === true
    );
  }

  // Control flow.

  get normalDestination(): BasicBlock {
    return this._operand(this._operandCount - 3) as BasicBlock;
  }

  get unwindDestination(): BasicBlock {
    return this._operand(this._operandCount - 2) as BasicBlock;
  }

  get defaultDestination(): BasicBlock {
    return this._operand1 as BasicBlock;
  }

  successors(): BasicBlock[] {
    const blocks: BasicBlock[] = [];
    for (let i = this._info.form === Form.Call ? this.argumentCount : 0; i < this._operandCount; i++) {
      const operand = this._operand(i);
      if (operand.kind === 'block') blocks.push(operand);
    }
    return blocks;
  }

  cases(): SwitchCase[] {
    const cases: SwitchCase[] = [];
    for (let i = 2; i < this._operandCount; i += 2) {
      cases.push({ value: this._operand(i) as ConstantInt, destination: this._operand(i + 1) as BasicBlock });
    }
    return cases;
  }

  addCase(value: ConstantInt, destination: BasicBlock): void {
    this._addOperands([value, destination]);
  }

  setCases(cases: readonly SwitchCase[]): void {
    this._setOperands(switchOperands(this._operand0!, this.defaultDestination, cases));
  }

  incoming(): Incoming[] {
    const entries: Incoming[] = [];
    for (let i = 0; i < this._operandCount; i += 2) {
      entries.push({ value: this._operand(i), block: this._operand(i + 1) as BasicBlock });
    }
    return entries;
  }

  incomingValueFor(block: BasicBlock): Value | undefined {
    for (let i = 0; i < this._operandCount; i += 2) if (this._operand(i + 1) === block) return this._operand(i);
    return undefined;
  }

  addIncoming(value: Value, block: BasicBlock): void {
    this._addOperands([value, block]);
  }

  setIncoming(entries: readonly Incoming[]): void {
    this._setOperands(phiOperands(entries));
  }
}

// On the prototype, the tag costs no memory in each instruction.
Object.defineProperty(InstructionNode.prototype, 'kind', { value: 'instruction' });

export function phiOperands(entries: readonly Incoming[]): Value[] {
  const operands: Value[] = [];
  for (const { value, block } of entries) operands.push(value, block);
  return operands;
}

export function switchOperands(
  condition: Value,
  defaultDestination: BasicBlock,
  cases: readonly SwitchCase[],
): Value[] {
  const operands = [condition, defaultDestination];
  for (const { value, destination } of cases) operands.push(value, destination);
  return operands;
}

/** Makes an instruction that is in no block yet. */
export function createInstruction<O extends Opcode>(
  opcode: O,
  type: Type,
  operands: readonly Value[],
): InstructionOf<O> {
  const node = new InstructionNode(OPCODES[opcode], type);
  operands.forEach(requireValue);
  for (const operand of operands) node._pushOperand(operand);
  return node._view as InstructionOf<O>;
}

/** What a copy of an instruction has in place of the original's. Nothing is checked until the verifier runs. */
export interface InstructionChanges {
  readonly type?: Type;
  /** A call must keep the number of its bundles' inputs and of its destinations. */
  readonly operands?: readonly Value[];
  /** The allocated type, the source element type, or the type of the function called. */
  readonly secondType?: Type;
  /** For a call. */
  readonly attributes?: AttributeList;
}

/** A copy with the same operands, flags and metadata, without a name and in no block: give it to `Builder.insert`. */
export function cloneInstruction<T extends Instruction>(original: T, changes: InstructionChanges = {}): T {
  const copy = createInstruction(
    original.opcode,
    changes.type ?? original.type,
    changes.operands ?? original.operands(),
  );
  copy._flags = original._flags;
  copy._alignment = original._alignment;
  copy._secondType = changes.secondType ?? original._secondType;
  copy._detail = original._detail;
  copy._attachments = original._attachments;
  if (original._info.form === Form.Call) {
    const detail = original._detail as CallDetail;
    const argumentCount = detail.argumentCount + copy._operandCount - original._operandCount;
    const { attributes = detail.attributes } = changes;
    if (argumentCount !== detail.argumentCount || attributes !== detail.attributes)
      copy._detail = { ...detail, argumentCount, attributes };
  } else if ((original._detail as AtomicDetail | null)?.syncScope === 'singlethread') {
    const { dialect } = copy.type.types.module;
    if (dialect !== original.type.types.module.dialect)
      copy._detail = { ...(original._detail as AtomicDetail), scopeIsKeyword: mayBeLlvm37(dialect) };
  }
  return copy as T;
}
