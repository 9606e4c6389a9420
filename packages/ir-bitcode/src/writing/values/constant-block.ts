/** Writes a block of constants, the module's or a body's. Each names the others by their absolute numbers. */
import {
  type BasicBlock,
  type Constant,
  type ConstantFloat,
  type ConstantInt,
  type InlineAssembly,
  isNullValue,
  type Type,
  type VectorType,
} from '@gpuir/ir-core';
import { ASSEMBLY_FLAGS } from '@gpuir/ir-core/internal';
import { array, char6, fixed, literal, type Operand, widthOf } from '../../bitstream/abbreviation.js';
import type { BitstreamWriter } from '../../bitstream/bitstream-writer.js';
import type { Fields } from '../../bitstream/fields.js';
import { BlockId } from '../../records/block-ids.js';
import { ConstantCode } from '../../records/record-codes.js';
import type { ModuleTables } from '../module/module-tables.js';
import type { AbbreviationsByCode } from '../module/shared-abbreviations.js';
import { encodeExpression } from './constant-expressions.js';
import { constantPartsOf, isNumberSplat, isPacked } from './constant-parts.js';
import { addNumber } from './numbers.js';
import type { NumberedValue } from './value-numbers.js';

export class ConstantWriter {
  private readonly fields: Fields;
  private readonly release: number;
  /** For the functions that a `blockaddress` names. */
  private readonly blockIndices = new Map<BasicBlock, number>();

  constructor(
    private readonly stream: BitstreamWriter,
    private readonly tables: ModuleTables,
    private readonly shared: AbbreviationsByCode,
  ) {
    this.fields = stream.fields;
    this.release = tables.target.release;
  }

  writeModuleConstants(): void {
    const { stream } = this;
    const { values, globals } = this.tables;
    if (values.list.length === globals.length) return;
    stream.enter(BlockId.Constants, 4);
    const abbreviations = [...this.shared];
    const abbreviate = (code: number, element: Operand): void => {
      abbreviations[code] = [stream.abbreviate(literal(code), array, element), ...(abbreviations[code] ?? [])];
    };
    abbreviate(ConstantCode.Aggregate, fixed(widthOf(values.list.length)));
    abbreviate(ConstantCode.String, fixed(8));
    abbreviate(ConstantCode.CString, fixed(7));
    abbreviate(ConstantCode.CString, char6);
    this.writeRecords(globals.length, abbreviations);
  }

  /** Those from number `start` on. */
  writeBodyConstants(start: number): void {
    if (this.tables.values.list.length === start) return;
    this.stream.enter(BlockId.Constants, 4);
    this.writeRecords(start, this.shared);
  }

  private writeRecords(start: number, abbreviations: AbbreviationsByCode): void {
    const { stream } = this;
    const { list } = this.tables.values;
    let type: Type | undefined;
    for (let i = start; i < list.length; i++) {
      if (list[i].type !== type) {
        this.fields.add(this.tables.types.of((type = list[i].type)));
        stream.record(ConstantCode.SetType, abbreviations[ConstantCode.SetType]);
      }
      const code = this.encode(list[i]);
      stream.record(code, abbreviations[code]);
    }
    stream.leave();
  }

  /** Fills in the fields, and returns the code. */
  private encode(value: NumberedValue): number {
    const { fields, release } = this;
    if (value.kind === 'asm') return this.encodeAssembly(value.source);
    if (isNullValue(value)) return ConstantCode.Null;
    switch (value.kind) {
      case 'int':
      case 'float':
        return addNumber(fields, value);
      case 'undef':
        return ConstantCode.Undef;
      case 'poison':
        return ConstantCode.Poison;
      case 'string': {
        const isTerminated = value.bytes.indexOf('\0') === value.bytes.length - 1;
        fields.addString(isTerminated ? value.bytes.slice(0, -1) : value.bytes);
        return isTerminated ? ConstantCode.CString : ConstantCode.String;
      }
      case 'aggregate':
        if (!isPacked(value, release)) return this.withNumbers(ConstantCode.Aggregate, value.elements);
        for (const element of value.elements as readonly (ConstantInt | ConstantFloat)[]) {
          fields.addBig(element.kind === 'int' ? element.unsigned : element.bits);
        }
        return ConstantCode.Data;
      case 'splat': {
        const { scalable, length } = value.type as VectorType;
        if (isNumberSplat(value, release)) return addNumber(fields, value.element as ConstantInt | ConstantFloat);
        if (scalable) return this.withNumbers(ConstantCode.Shuffle, constantPartsOf(value, release));
        return this.withNumbers(ConstantCode.Aggregate, new Array<Constant>(length).fill(value.element));
      }
      case 'expression':
        return encodeExpression(fields, value, this.tables);
      case 'ptrauth': {
        const parts = constantPartsOf(value, release);
        return this.withNumbers(
          parts.length > 4 ? ConstantCode.SignedPointerWithSymbol : ConstantCode.SignedPointer,
          parts,
        );
      }
      default: {
        const [global] = constantPartsOf(value, release);
        fields.add(this.tables.types.of(global.type)).add(this.tables.values.of(global));
        if (value.kind !== 'block-address') {
          return value.kind === 'no_cfi' ? ConstantCode.NoControlFlowIntegrity : ConstantCode.LocalEquivalent;
        }
        fields.add(this.indexOf(value.block));
        return ConstantCode.BlockAddress;
      }
    }
  }

  private withNumbers(code: number, constants: readonly Constant[]): number {
    for (const constant of constants) this.fields.add(this.tables.values.of(constant));
    return code;
  }

  private encodeAssembly({ functionType, flags, assembly, constraints }: InlineAssembly): number {
    const { fields, release } = this;
    if (release >= 14) fields.add(this.tables.types.of(functionType));
    fields.add(flags.reduce((bits, flag) => bits | (1 << ASSEMBLY_FLAGS.indexOf(flag)), 0));
    for (const text of [assembly, constraints]) fields.add(text.length).addString(text);
    return release >= 14
      ? ConstantCode.Assembly
      : release >= 13
        ? ConstantCode.ThirdAssembly
        : ConstantCode.SecondAssembly;
  }

  private indexOf(block: BasicBlock): number {
    if (!this.blockIndices.has(block))
      block.parent.blocks().forEach((each, index) => this.blockIndices.set(each, index));
    return this.blockIndices.get(block)!;
  }
}
