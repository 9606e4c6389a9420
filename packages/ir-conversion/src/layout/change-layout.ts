/**
 * Gives a module another data layout, and keeps every byte where it was. Nearly always no type that the module keeps
 * in memory is laid out differently, and this only states alignments. Where one is, its objects become bytes, its
 * addresses byte offsets, and its loads and stores go member by member.
 */
import { type ElementPointer, isElementPointer } from '@gpuir/ir-analysis';
import {
  type AttributeList,
  type Builder,
  type Constant,
  constantAggregate,
  constantElementPointer,
  constantLike,
  dialectName,
  type Flag,
  type GlobalValue,
  type GlobalVariable,
  type Instruction,
  type InstructionOf,
  type IrFunction,
  isCallSite,
  isNullValue,
  isSized,
  memberCountOf,
  type PointerType,
  type Type,
  undef,
  type Value,
  type VectorType,
} from '@gpuir/ir-core';
import { propertiesOf, replaceGlobal } from '@gpuir/ir-editing';
import type { Conversion } from '../conversion.js';
import { number, resize } from '../intrinsics/arithmetic.js';
import { castPointers } from '../pointers/casts.js';
import { retypeConstant } from '../pointers/constant-casts.js';
import { usesAddressSpace } from './layout-steps.js';
import { StoredTypes } from './stored-types.js';

/** A load or a store of more members than this is not taken apart. */
const MOST_MEMBERS = 4096;

class LayoutChange {
  private readonly stored: StoredTypes;
  private readonly constants = new Map<Constant, Constant>();

  constructor(private readonly conversion: Conversion) {
    this.stored = new StoredTypes(conversion.input.dataLayout, conversion.module.dataLayout);
  }

  run(): void {
    const { conversion, stored } = this;
    const { module } = conversion;
    this.stateAlignments();
    conversion.replaceInstructions('getelementptr', (address, builder) =>
      stored.differs(address.sourceElementType) ? this.address(address, builder) : undefined,
    );
    conversion.replaceInstructions('alloca', (alloca, builder) => {
      const { allocatedType, alignment, count, addressSpace } = alloca;
      if (!stored.differs(allocatedType)) return undefined;
      return castPointers(
        builder,
        builder.alloca(this.bytes(allocatedType, alloca), { alignment, count, addressSpace }),
        alloca.type,
      );
    });
    conversion.replaceInstructions('load', (load, builder) =>
      this.isSplit(load) ? this.load(load, builder, load.type, 0) : undefined,
    );
    conversion.replaceInstructions('store', (store, builder) =>
      this.isSplit(store) ? this.store(store, builder, store.value, 0) : undefined,
    );
    for (const fn of module.functions()) this.visitFunction(fn);
    for (const alias of module.aliases()) alias.setTarget(this.constant(alias.target, alias));
    for (const variable of module.variables())
      if (variable.initializer) variable.setInitializer(this.constant(variable.initializer, variable));
    for (const variable of module.variables()) if (stored.differs(variable.valueType)) this.replaceVariable(variable);
  }

  private stateAlignments(): void {
    const { conversion } = this;
    const { before, after } = this.stored;
    for (const access of [...conversion.instructions('load'), ...conversion.instructions('store')]) {
      if (access.writtenAlignment !== undefined) continue;
      const alignment = before.abiAlignmentOf(access.accessType);
      if (alignment !== access.alignment) access.setAlignment(alignment);
    }
    const changed = (type: Type): number | undefined => {
      const alignment = isSized(type) ? before.preferredAlignmentOf(type) : undefined;
      return alignment && (this.stored.differs(type) || alignment !== after.preferredAlignmentOf(type))
        ? alignment
        : undefined;
    };
    for (const alloca of conversion.instructions('alloca'))
      alloca.setAlignment(alloca.writtenAlignment ?? changed(alloca.allocatedType));
    for (const variable of conversion.module.variables()) {
      if (variable.alignment === undefined && !variable.name.startsWith('llvm.'))
        variable.update({ alignment: changed(variable.valueType) });
    }
  }

  private visitFunction(fn: IrFunction): void {
    const checkCopies = ({ parameters }: AttributeList, at: Instruction | IrFunction): void => {
      for (const set of parameters) {
        const copied = set.get('byval');
        if (copied?.form === 'type' && this.stored.differs(copied.type)) this.refuse(copied.type, at);
      }
    };
    checkCopies(fn.attributes, fn);
    for (const instruction of fn.instructions()) {
      if (isCallSite(instruction)) checkCopies(instruction.attributes, instruction);
      for (let i = 0; i < instruction.operandCount; i++) {
        const operand = instruction.operand(i);
        if (operand.kind === 'expression' || operand.kind === 'aggregate')
          instruction.setOperand(i, this.constant(operand, instruction));
      }
    }
  }

  private replaceVariable(variable: GlobalVariable): void {
    const { initializer: old, addressSpace, valueType, name, module } = variable;
    const initializer = old && (this.stored.stored(old) ?? this.refuse(valueType, variable));
    const bytes = this.bytes(valueType, variable);
    const replacement = module.addVariable(name, initializer?.type ?? bytes, {
      ...propertiesOf(variable),
      addressSpace,
      initializer,
    });
    for (const [kind, node] of variable.allMetadata()) replacement.addMetadata(kind, node);
    replaceGlobal(variable, replacement);
  }

  /** The offset of an address in the old layout, as a constant and a stride for each other index. */
  private termsOf(
    address: ElementPointer,
    at: Instruction | GlobalValue,
  ): { offset: bigint; terms: [Value, number][] } {
    const { before } = this.stored;
    let type = address.sourceElementType!;
    if (address.type.kind !== 'pointer') this.refuse(type, at);
    this.bytes(type, at);
    let offset = 0n;
    const terms: [Value, number][] = [];
    for (let i = 1; i < address.operandCount; i++) {
      const index = address.operand(i);
      if (i > 1 && type.kind === 'struct' && index.kind === 'int') {
        const slot = this.stored.slotOf(type, Number(index.unsigned))!;
        [type, offset] = [slot.type, offset + BigInt(slot.offset)];
        continue;
      }
      const stride = (i === 1 ? before.allocSizeOf(type) : this.stored.strideOf(type)) ?? this.refuse(type, at);
      if (i > 1) type = (type as VectorType).element;
      if (index.kind === 'int') offset += index.signed * BigInt(stride);
      else terms.push([index, stride]);
    }
    return { offset, terms };
  }

  private address(address: InstructionOf<'getelementptr'>, builder: Builder): Value {
    const { offset, terms } = this.termsOf(address, address);
    const type = this.indexTypeOf(address);
    const parts = terms.map(([index, stride]): Value =>
      builder.binary('mul', resize(builder, index, type, 'sext'), number(type, stride)),
    );
    if (offset !== 0n || parts.length === 0) parts.push(number(type, offset));
    const total = parts.reduce((sum, part) => builder.binary('add', sum, part));
    return this.offsetPointer(
      builder,
      address.pointer,
      total,
      address.type,
      address.hasFlag('inbounds') ? ['inbounds'] : [],
    );
  }

  private constant(constant: Constant, at: Instruction | GlobalValue): Constant {
    if (constant.kind !== 'expression' && constant.kind !== 'aggregate') return constant;
    let result = this.constants.get(constant);
    if (result !== undefined) return result;
    const old = constant.kind === 'aggregate' ? constant.elements : constant.operands();
    const parts = old.map((part) => this.constant(part, at));
    if (isElementPointer(constant) && this.stored.differs(constant.sourceElementType!)) {
      const { offset, terms } = this.termsOf(constant, at);
      if (terms.length > 0) this.refuse(constant.sourceElementType!, at);
      const base = retypeConstant(parts[0], this.bytePointerLike(constant));
      const moved = constantElementPointer(constant.type.types.i8, base, [number(this.indexTypeOf(constant), offset)]);
      result = retypeConstant(offset === 0n ? parts[0] : moved, constant.type);
    } else if (parts.every((part, index) => part === old[index])) {
      result = constant;
    } else {
      result =
        constant.kind === 'aggregate'
          ? constantAggregate(constant.type, parts)
          : constantLike(constant, constant.type, parts);
    }
    this.constants.set(constant, result);
    return result;
  }

  private isSplit(access: InstructionOf<'load' | 'store'>): boolean {
    if (!this.stored.differs(access.accessType) || !this.stored.hasMoved(access.accessType)) return false;
    this.bytes(access.accessType, access);
    if (access.ordering !== undefined || this.stored.before.allocSizeOf(access.accessType) > MOST_MEMBERS)
      this.refuse(access.accessType, access);
    return true;
  }

  private load(load: InstructionOf<'load'>, builder: Builder, type: Type, offset: number): Value {
    if (!this.stored.hasMoved(type)) return builder.load(type, ...this.part(load, builder, type, offset));
    let result: Value = undef(type);
    for (let index = 0; index < memberCountOf(type); index++) {
      const slot = this.stored.slotOf(type, index) ?? this.refuse(type, load);
      const member = this.load(load, builder, slot.type, offset + slot.offset);
      result =
        type.kind === 'vector'
          ? builder.insertelement(result, member, index)
          : builder.insertvalue(result, member, [index]);
    }
    return result;
  }

  private store(store: InstructionOf<'store'>, builder: Builder, value: Value, offset: number): null {
    const { type } = value;
    if (!this.stored.hasMoved(type)) builder.store(value, ...this.part(store, builder, type, offset));
    for (let index = 0; this.stored.hasMoved(type) && index < memberCountOf(type); index++) {
      const slot = this.stored.slotOf(type, index) ?? this.refuse(type, store);
      const member =
        type.kind === 'vector' ? builder.extractelement(value, index) : builder.extractvalue(value, [index]);
      this.store(store, builder, member, offset + slot.offset);
    }
    return null;
  }

  /** The address and the options for one member of an access. */
  private part(
    access: InstructionOf<'load' | 'store'>,
    builder: Builder,
    type: Type,
    offset: number,
  ): [Value, { alignment: number; flags: Flag[] }] {
    const { pointer } = access;
    const wanted = type.types.pointer(type, (pointer.type as PointerType).addressSpace);
    const alignment = offset === 0 ? access.alignment : Math.min(access.alignment, offset & -offset);
    const address = this.offsetPointer(builder, pointer, number(this.indexTypeOf(pointer), offset), wanted, [
      'inbounds',
    ]);
    return [address, { alignment, flags: access.flags() }];
  }

  private offsetPointer(builder: Builder, pointer: Value, offset: Value, type: Type, flags: Flag[]): Value {
    const cast = (value: Value, wanted: Type): Value =>
      value.type === wanted ? value : builder.cast('bitcast', value, wanted);
    if (isNullValue(offset)) return cast(pointer, type);
    return cast(
      builder.getelementptr(type.types.i8, cast(pointer, this.bytePointerLike(pointer)), [offset], { flags }),
      type,
    );
  }

  private bytePointerLike({ type }: Value): Type {
    return type.types.pointer(type.types.i8, (type as PointerType).addressSpace);
  }

  private indexTypeOf({ type }: Value): Type {
    return type.types.integer(this.stored.after.indexBits((type as PointerType).addressSpace));
  }

  /** The bytes that an object of this type had. DXIL's layout may have no type for a single one. */
  private bytes(type: Type, at: Instruction | GlobalValue): Type {
    return this.stored.after.allocSizeOf(type.types.i8) === 1 ? this.stored.bytes(type) : this.refuse(type, at);
  }

  private refuse(type: Type, at: Instruction | GlobalValue): never {
    const name = dialectName(this.conversion.module.dialect);
    return this.conversion.stop(`${name} lays ${type} out in another way, and this use of it cannot be rewritten`, at);
  }
}

/** The parts of a layout that can change a size or an alignment in this module. */
function sizingParts(conversion: Conversion, text: string): string {
  const matters = (part: string): boolean =>
    part.startsWith('p') ? usesAddressSpace(conversion, Number(/^p(\d*)/.exec(part)![1])) : /^[ifva]/.test(part);
  return text === '' ? 'implied' : text.split('-').filter(matters).join();
}

/** Sets the layout that the steps have asked for. */
export function changeLayout(conversion: Conversion): void {
  const { input, module } = conversion;
  const text = conversion.layout.join('-');
  module.setDataLayout(text);
  // A module that states no layout is compiled with its triple's, whatever the release.
  const hasSameRules = (input.dialect.family === 'dxil') === (module.dialect.family === 'dxil');
  const isSame =
    text === input.dataLayout.text || sizingParts(conversion, text) === sizingParts(conversion, input.dataLayout.text);
  if (!isSame || !hasSameRules) new LayoutChange(conversion).run();
}
