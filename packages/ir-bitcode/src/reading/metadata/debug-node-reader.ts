/** Reads the records of debug-info nodes, leaving out the fields that the producer's own text leaves out. */
import { debugOperationArgumentCount, type DebugKeywords, type MetadataField } from '@gpuir/ir-core';
import {
  type DebugConstantFamily,
  debugConstantsByCode,
  debugFlagSplitter,
  debugNodeInfo,
  INLINE_NODE,
} from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';
import { FIELD_READERS, type FieldPlace, type FieldReader, type FieldSource, unsignedAt } from './debug-fields.js';
import { type DebugLayout, debugLayouts, fieldsOf } from '../../records/debug-layouts.js';
import type { MetadataTable } from './metadata-table.js';

interface CompiledLayout {
  readonly node: string;
  readonly matches: DebugLayout['matches'];
  readonly most: number;
  readonly spare: number;
  /** Most fields are 0, and for most that means that the text leaves them out. */
  readonly fields: readonly (FieldPlace & { readonly read: FieldReader; readonly skipsZero: boolean })[];
  /** By the set of fields that are present, as bits. Nodes share these lists. */
  readonly names: Map<number, readonly string[]>;
}

const PLUS = 0x22;
const MINUS = 0x1c;
const CONVERT = 0x1001;

export class DebugNodeReader implements FieldSource {
  private readonly namers: Partial<Record<DebugConstantFamily, (code: number) => DebugKeywords | undefined>> = {};
  /** By the code of a record. */
  private readonly layouts = new Map<number, readonly CompiledLayout[]>();
  private readonly values: MetadataField[] = [];

  constructor(
    readonly record: BitRecord,
    readonly metadata: MetadataTable,
    readonly release: number,
  ) {}

  keywordsOf(family: DebugConstantFamily, code: number): DebugKeywords | undefined {
    return (this.namers[family] ??= namerOf(family, this.release))(code);
  }

  readNode(code: number): void {
    const { record } = this;
    const layout = this.layoutOf(code);
    const { node: name, most, fields, names } = layout;
    for (let i = most; i < record.length; i++) {
      if (i >= most + layout.spare || record.at(i) !== 0) throw record.unknown(`field ${i} of ${name}`);
    }
    const distinct = (record.next() & 1) !== 0;
    const { values } = this;
    const { low, length } = record;
    let count = 0;
    let present = 0;
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i];
      const { index } = field;
      if (index >= length && field.always) throw record.error(`this ${name} has no '${field.name}'`);
      if (index >= length || (low[index] === 0 && field.skipsZero && !record.isWide(index))) continue;
      const value = field.read(this, field);
      if (value === undefined) continue;
      values[count++] = value;
      present |= 1 << i;
    }
    this.metadata.define(name, distinct, names.get(present) ?? addNames(layout, present), values.slice(0, count));
  }

  /** One that cannot be split into operations stays a list of numbers, as LLVM prints it. */
  readExpression(): void {
    const { record } = this;
    const flags = record.next();
    const version = flags >>> 1;
    if (version > 3) throw record.unknown(`version ${version} of DIExpression`);
    const numbers: (number | bigint)[] = [];
    for (let i = 1; i < record.length; i++) numbers.push(unsignedAt(record, i));
    const node = this.metadata.define(
      'DIExpression',
      (flags & 1) !== 0,
      null,
      spell(this, numbers, version) ?? numbers,
    );
    if (this.release >= 6) node._id = INLINE_NODE;
  }

  private layoutOf(code: number): CompiledLayout {
    let layouts = this.layouts.get(code);
    if (layouts === undefined) this.layouts.set(code, (layouts = layoutsWithCode(code)));
    for (let i = 0; i < layouts.length; i++)
      if (layouts[i].matches?.(this.record, this.release) ?? true) return layouts[i];
    throw this.record.unknown(`metadata record ${code}`);
  }
}

function addNames({ fields, names }: CompiledLayout, present: number): readonly string[] {
  const list = fields.filter((_, i) => present & (1 << i)).map((field) => field.name);
  names.set(present, list);
  return list;
}

function layoutsWithCode(code: number): CompiledLayout[] {
  return debugLayouts()
    .filter((layout) => layout.code === code)
    .map((layout) => {
      const { node, matches, forms, isOpen, spare = 0 } = layout;
      const most = isOpen ? Infinity : forms.at(-1)![1];
      const fields = fieldsOf(layout).map(([name, { index, coding, always = false, absent = 0 }]) => {
        const { kind, family } = debugNodeInfo(node)!.fields!.get(name)!;
        const lowerHalf = Number(BigInt.asIntN(32, BigInt(absent)));
        const skipsZero = !always && absent === 0 && coding !== 'virtualIndex' && coding !== 'taggedArgument';
        return { node, name, index, family, always, absent: lowerHalf, skipsZero, read: FIELD_READERS[coding ?? kind] };
      });
      return { node, matches, most, spare, fields, names: new Map() };
    });
}

function namerOf(family: DebugConstantFamily, release: number): (code: number) => DebugKeywords | undefined {
  if (family === 'flag' || family === 'subprogramFlag') return debugFlagSplitter(family, release);
  const names = debugConstantsByCode(family, release);
  return (code) => names.get(code);
}

function spell(
  source: FieldSource,
  numbers: readonly (number | bigint)[],
  version: number,
): MetadataField[] | undefined {
  const fields: MetadataField[] = [...numbers];
  for (let i = 0; i < numbers.length;) {
    const code = Number(numbers[i]);
    const keywords = source.keywordsOf('operation', code);
    if (keywords === undefined) return undefined;
    // Until version 3, `plus` and `minus` had their right operand after them.
    const count = version < 3 && (code === PLUS || code === MINUS) ? 1 : debugOperationArgumentCount(keywords.words[0]);
    if (i + count >= numbers.length) return undefined;
    fields[i] = keywords;
    if (code === CONVERT) fields[i + 2] = source.keywordsOf('encoding', Number(numbers[i + 2])) ?? numbers[i + 2];
    i += 1 + count;
  }
  return fields;
}
