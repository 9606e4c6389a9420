/**
 * Reads a block of constants. One without operands is made at once. The others may name any constant of the
 * block, by its absolute number, so they are made at the block's end, operands first.
 */
import {
  type Constant,
  constantAggregate,
  constantInt,
  constantSplat,
  constantString,
  InlineAssembly,
  limits,
  nullValue,
  poison,
  scalarTypeOf,
  type Type,
  undef,
  type Value,
  type IrFunction,
  type Module,
  constantCast,
  elementOf,
  type VectorType,
} from '@gpuir/ir-core';
import { ASSEMBLY_FLAGS } from '@gpuir/ir-core/internal';
import { type Bitstream, type Block, END_BLOCK, SUB_BLOCK } from '../../bitstream/bitstream.js';
import { BlockId } from '../../records/block-ids.js';
import { ConstantCode, FunctionCode } from '../../records/record-codes.js';
import type { ModuleContext } from '../module/module-context.js';
import { type Recipe, readRecipe } from './compound-constants.js';
import { readElement, readFloat, readInteger } from './numbers.js';

/** Text repeats what bitcode shares, so a constant's text can double with each record. */
const MOST_PARTS = 2 ** 26;
const NOT_CONSTANT: readonly Type['kind'][] = ['void', 'label', 'metadata', 'function'];

interface Waiting {
  readonly recipe: Recipe;
  readonly offset: number;
}

export function readConstants(context: ModuleContext, block: Block, owner: Module | IrFunction): void {
  const { stream, record, values } = context;
  const start = values.count;
  let waiting: Map<number, Waiting> | undefined;
  let type: Type = context.module.types.i32;
  let typeId = -1;
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code === ConstantCode.SetType) {
      type = context.type((typeId = record.next()));
      if (NOT_CONSTANT.includes(type.kind)) throw record.error(`there is no constant of type ${type}`);
      continue;
    }
    const value = readSimple(context, code, type, typeId);
    if (value === undefined) {
      (waiting ??= new Map()).set(values.count, { recipe: readRecipe(context, code, type), offset: record.offset });
    }
    record.finish('a constant');
    values.add(value);
  }
  if (waiting !== undefined) for (const id of waiting.keys()) make(context, waiting, id, 0);
  if (context.keepsEncoding) context.original.constants.set(owner, values.from(start));
}

/** Whether a body's constants have a `blockaddress`. Only the start of the body is looked at. */
export function takesBlockAddress(stream: Bitstream, body: Block): boolean {
  stream.enter(body);
  let code = stream.next();
  if (code === FunctionCode.DeclareBlocks) code = stream.next();
  if (code === END_BLOCK) return false;
  stream.leave();
  if (code !== SUB_BLOCK || stream.block.id !== BlockId.Constants) return false;
  stream.enter(stream.block);
  let found = false;
  while ((code = stream.nextRecord()) !== END_BLOCK) found ||= code === ConstantCode.BlockAddress;
  return found;
}

/** The recursion is bounded by the limit on nesting, which also ends any cycle. */
function make(context: ModuleContext, waiting: ReadonlyMap<number, Waiting>, id: number, level: number): Constant {
  const { record, values, constantSizes } = context;
  const entry = values.find(id) === undefined ? waiting.get(id) : undefined;
  if (entry === undefined) return values.constant(id);
  const operands: Constant[] = [];
  let depth = level > limits.nesting ? level : 0;
  let parts = 1;
  for (let i = 0; i < entry.recipe.operands.length && depth <= limits.nesting; i++) {
    record.offset = entry.offset;
    const operand = make(context, waiting, entry.recipe.operands[i], level + 1);
    const size = constantSizes.get(operand);
    depth = Math.max(depth, (size?.depth ?? 0) + 1);
    parts += size?.parts ?? (operand.kind === 'string' ? operand.bytes.length / 8 : operand._operands?.length || 1);
    operands.push(operand);
  }
  record.offset = entry.offset;
  if (depth > limits.nesting)
    throw record.error(`a constant contains itself, or nests more than ${limits.nesting} deep`);
  if (parts > MOST_PARTS) throw record.error(`a constant has more than ${MOST_PARTS} parts`);
  const constant = entry.recipe.make(operands);
  constantSizes.set(constant, { depth, parts });
  values.set(id, constant);
  return constant;
}

/** Undefined for a constant that has operands. */
function readSimple(context: ModuleContext, code: number, type: Type, typeId: number): Value | undefined {
  switch (code) {
    case ConstantCode.Null:
      return nullValue(type);
    case ConstantCode.Undef:
      return undef(type);
    case ConstantCode.Poison:
      if (!context.module.dialect.poison) throw context.record.unknown(`constant record ${code}`);
      return poison(type);
    case ConstantCode.Integer:
    case ConstantCode.WideInteger:
    case ConstantCode.Float:
      return readNumber(context, code, type);
    case ConstantCode.Byte:
    case ConstantCode.WideByte:
      return readByte(context, type, code === ConstantCode.Byte ? ConstantCode.Integer : ConstantCode.WideInteger);
    case ConstantCode.String:
    case ConstantCode.CString:
      return readString(context, type, code === ConstantCode.CString ? '\0' : '');
    case ConstantCode.Data:
      return readData(context, type);
    case ConstantCode.FirstAssembly:
    case ConstantCode.SecondAssembly:
    case ConstantCode.ThirdAssembly:
      return readAssembly(context, context.pointee(typeId));
    case ConstantCode.Assembly:
      return readAssembly(context, context.nextType());
    default:
      return undefined;
  }
}

/** A number whose type is a vector stands for that number in every lane. */
function readNumber(context: ModuleContext, code: number, type: Type): Constant {
  const { record } = context;
  const scalar = scalarTypeOf(type);
  let number: Constant;
  if (scalar.kind === 'float' && code === ConstantCode.Float) number = readFloat(record, scalar);
  else if (scalar.kind === 'integer' && code === ConstantCode.Integer) number = readInteger(record, scalar);
  else if (scalar.kind !== 'integer' || code === ConstantCode.Float)
    throw record.error(`this number cannot be of type ${type}`);
  else number = constantInt(scalar, record.nextWords(record.remaining));
  return type.kind === 'vector' ? splatOf(context, type, number) : number;
}

/** The IR holds a byte constant as the `bitcast` of an integer. */
function readByte(context: ModuleContext, type: Type, code: number): Constant {
  const scalar = scalarTypeOf(type);
  if (scalar.kind !== 'byte') throw context.record.error(`this byte cannot be of type ${type}`);
  const byte = constantCast('bitcast', readNumber(context, code, type.types.integer(scalar.bits)), scalar);
  return type.kind === 'vector' ? splatOf(context, type, byte) : byte;
}

function splatOf(context: ModuleContext, type: VectorType, element: Constant): Constant {
  context.allocate(8 * Math.min(type.length, 4096));
  return constantSplat(type, element);
}

function readString({ record, module }: ModuleContext, type: Type, terminator: string): Constant {
  const string = constantString(module, record.nextString() + terminator);
  if (
    type.kind === 'array' &&
    type.element.kind === 'byte' &&
    type.element.bits === 8 &&
    type.length === record.length + terminator.length
  ) {
    const bytes = Array.from({ length: type.length }, (_, i) =>
      constantCast('bitcast', elementOf(string, i)!, type.element),
    );
    return constantAggregate(type, bytes);
  }
  if (string.type !== type) throw record.error(`a string of type ${string.type} stands where ${type} is expected`);
  return string;
}

function readData({ record }: ModuleContext, type: Type): Constant {
  const fits = (type.kind === 'array' || (type.kind === 'vector' && !type.scalable)) && type.length === record.length;
  const member = fits ? type.element : type;
  const element = member.kind === 'byte' ? type.types.integer(member.bits) : member;
  if (!fits || (element.kind !== 'integer' && element.kind !== 'float') || element.bits > 64) {
    throw record.error(`these ${record.length} numbers are not the elements of ${type}`);
  }
  const elements: Constant[] = [];
  while (record.remaining > 0) elements.push(constantCast('bitcast', readElement(record, element), member));
  return constantAggregate(type, elements);
}

function readAssembly({ record }: ModuleContext, type: Type): InlineAssembly {
  if (type.kind !== 'function') throw record.error(`inline assembly cannot have the type ${type}`);
  const bits = record.next();
  if (bits >>> ASSEMBLY_FLAGS.length !== 0) throw record.unknown(`flags ${bits >>> 0} of inline assembly`);
  const flags = ASSEMBLY_FLAGS.filter((_, bit) => bits & (1 << bit));
  return new InlineAssembly(type, record.nextString(record.next()), record.nextString(record.next()), flags);
}
