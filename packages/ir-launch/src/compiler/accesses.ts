/**
 * Loads, stores and atomics. Where a pointer's allocation is known, which is nearly always, the bounds are constants
 * and the code calls the machine only if something may be wrong:
 *
 *     i1 = d0 >= 0 && d0 <= 1020 && (d0 & 3) === 0 ? (16384 + d0) | 0 : machine.locate(...);
 *     i2 = watched3 && quiet[i1 >> 2] !== epoch ? machine.read(...) : 0;
 *     d3 = floats[i1 >> 2];
 */
import type { MemoryOptions } from '@gpuir/ir-analysis';
import { memberCountOf, type Type } from '@gpuir/ir-core';
import { ATOMIC_SITE } from '../checks/finding-log.js';
import { LaunchError } from '../launch-error.js';
import { type Allocation, DROPPED, LARGEST_ACCESS, ZEROS } from '../memory/layout.js';
import { floatFromBits, floatToBits } from '../numbers/small-floats.js';
import { IS_ROBUST, IS_USED, WRITES } from '../running/machine.js';
import { fromWords, reinterpret, wordsOf } from './bits.js';
import { type Atom, type Code, isLiteral, literal, valueOfLiteral } from './code.js';
import { bitsOf, formatOf, numberOf, type Scalar, scalarTypesOf, wrapWord } from './scalars.js';

/** One scalar of a value in memory. */
export interface Field {
  readonly type: Type;
  readonly offset: number;
  readonly bytes: number;
}

export interface LoadOptions extends MemoryOptions {
  /** The scalars whose values are used. Only those can race. */
  readonly demanded?: readonly boolean[];
  /** The value is only computed with, so the bits of a NaN do not matter. */
  readonly isForArithmetic?: boolean;
  readonly isVolatile?: boolean;
  /** Takes the code that watches the read, to be run only where the value turns out to be wanted. */
  readonly defer?: (watch: string) => void;
}

const CELLS = {
  Uint8: { bytes: 1, array: 'bytes' },
  Uint16: { bytes: 2, array: 'shorts' },
  Int32: { bytes: 4, array: 'words' },
  Float32: { bytes: 4, array: 'floats' },
  Float64: { bytes: 8, array: 'doubles' },
} as const;
type Cell = keyof typeof CELLS;

export function allocationOf(code: Code, { parts: [, id] }: Scalar): Allocation | undefined {
  return id !== '0' && isLiteral(id) ? code.program.layout.allocations[valueOfLiteral(id)] : undefined;
}

/** The greatest power of two that is known to divide the number, up to a page. */
const powerOfTwoIn = (number: number): number => (number | 4096) & -(number | 4096);

function alignmentOf({ parts: [offset], offsetAlignment = 1 }: Scalar): number {
  return isLiteral(offset) ? powerOfTwoIn(valueOfLiteral(offset)) : offsetAlignment;
}

export function offsetPointer(
  code: Code,
  pointer: Scalar,
  index: Scalar | number,
  scale: number,
  isSigned = true,
): Scalar {
  const [offset, id] = pointer.parts;
  if (index === 0 || scale === 0) return pointer;
  if (typeof index === 'number' && isLiteral(offset))
    return { ...pointer, parts: [literal(valueOfLiteral(offset) + index * scale), id] };
  const step = typeof index === 'number' ? literal(index * scale) : `${numberOf(index, isSigned)} * ${literal(scale)}`;
  const taint = code.join(pointer.taint, typeof index === 'number' ? '0' : index.taint);
  const offsetAlignment = Math.min(
    alignmentOf(pointer),
    powerOfTwoIn(typeof index === 'number' ? index * scale : scale),
  );
  return {
    type: pointer.type,
    parts: [code.define('d', offset === '0' ? step : `${offset} + ${step}`), id],
    taint,
    offsetAlignment,
  };
}

/** Undefined for a vector whose lanes are not whole bytes. */
export function fieldsOf(type: Type, offset = 0): Field[] | undefined {
  const layout = type.types.module.dataLayout;
  if (type.kind !== 'struct' && type.kind !== 'array' && type.kind !== 'vector')
    return [{ type, offset, bytes: Math.ceil(bitsOf(type) / 8) }];
  const stride =
    type.kind === 'vector' ? layout.laneStrideOf(type) : type.kind === 'array' ? layout.allocSizeOf(type.element) : 0;
  if (stride === undefined) return undefined;
  const members = Array.from({ length: memberCountOf(type) }, (_, i) =>
    type.kind === 'struct'
      ? fieldsOf(type.fields[i], offset + layout.fieldOffsetsOf(type)[i])
      : fieldsOf(type.element, offset + i * stride),
  );
  return members.includes(undefined) ? undefined : (members as Field[][]).flat();
}

/** One access, from the moment that its address is known. */
class Access {
  readonly address: Atom;
  readonly allocation: Allocation | undefined;
  readonly site: number;
  private readonly id: Atom;
  private readonly alignment: number;

  constructor(
    private readonly code: Code,
    pointer: Scalar,
    readonly fields: readonly Field[],
    writes: boolean,
    options: MemoryOptions,
  ) {
    const bytes = Math.max(...fields.map((field) => field.offset + field.bytes));
    if (bytes > LARGEST_ACCESS) throw new LaunchError(`an access of ${bytes} bytes at once cannot be launched`);
    const allocation = (this.allocation = allocationOf(code, pointer));
    const [offset, id] = pointer.parts;
    const enabled = options.enabled as Scalar | undefined;
    this.id = id;
    this.site = code.site | (options.atomic ? ATOMIC_SITE : 0);
    this.alignment = options.alignment ?? Math.min(fields[0].bytes & -fields[0].bytes, 8);
    const unit = fields.reduce((all, field) => all | field.offset | field.bytes, this.alignment);
    code.program.noteAccess(allocation, unit, writes);
    if (allocation && fields[0].type.kind === 'float') allocation.floatBytes = fields[0].bytes;

    const isOn = enabled === undefined || enabled.parts[0] === '1' ? '' : `${enabled.parts[0]} !== 0 && `;
    if (pointer.taint !== '0')
      code.run(`if (${isOn}${pointer.taint} !== 0) machine.addressBy(${code.site}, ${pointer.taint})`);
    const mode = (writes ? WRITES : 0) | (options.robust ? IS_ROBUST : 0);
    let text = `machine.locate(${code.site}, ${id}, ${offset}, ${bytes}, ${this.alignment}, ${mode})`;
    if (allocation && !allocation.plan.isUnbounded && !(writes && allocation.plan.kind === 'constant')) {
      const { base, stride, plan } = allocation;
      const isAligned = alignmentOf(pointer) >= this.alignment ? '' : ` && (${offset} & ${this.alignment - 1}) === 0`;
      const fits = `${offset} >= 0 && ${offset} <= ${plan.size - bytes}${isAligned}`;
      text = `${fits} ? (${base}${stride > 0 ? ` + item * ${stride}` : ''} + ${offset}) | 0 : ${text}`;
    }
    this.address = code.evaluate('i', isOn ? `${isOn}true ? ${text} : ${writes ? DROPPED : ZEROS}` : text);
  }

  /** Whether other work-items may touch it. */
  get mayBeShared(): boolean {
    const kind = this.allocation?.plan.kind;
    return kind !== 'private' && kind !== 'constant';
  }

  get mayBeUninitialized(): boolean {
    return this.code.program.hasChecks && (this.allocation?.mayBeUninitialized ?? true);
  }

  at(offset: number): string {
    return offset === 0 ? this.address : `(${this.address} + ${offset})`;
  }

  /** The arguments by which the machine knows some of the bytes. */
  describe(offset: number, bytes: number): string {
    return `${this.site}, ${this.id}, ${this.at(offset)}, ${bytes}`;
  }

  /** An expression that watches a read, and is 1 if the marks must be looked at. */
  watchRead({ offset, bytes }: Pick<Field, 'offset' | 'bytes'>): string {
    const conditions: string[] = [];
    if (this.allocation && !this.allocation.mayBeUninitialized) {
      this.code.program.watchedAllocations.add(this.allocation);
      conditions.push(`watched${this.allocation.id}`);
    }
    if (this.allocation && ((this.alignment | offset | bytes) & 3) === 0 && bytes <= 64) {
      const words = Array.from({ length: bytes / 4 }, (_, i) => `quiet[${this.at(offset + 4 * i)} >> 2] !== epoch`);
      conditions.push(`(${words.join(' || ')})`);
    }
    const call = `machine.read(${this.describe(offset, bytes)})`;
    return conditions.length === 0 ? call : `(${conditions.join(' && ')} ? ${call} : 0)`;
  }

  /** Notes a read that a loop may repeat until another work-item has written. */
  poll(): void {
    if (!this.code.isValueUsed || !this.mayBeShared) return;
    this.code.hasPolled = true;
    this.code.run(`machine.polls.see(item, ${this.address}, words[${this.address} >> 2])`);
  }

  get({ type, offset, bytes }: Field, isSuspect: Atom, isForArithmetic = false): Scalar {
    const { code } = this;
    const check = `${isSuspect === '1' ? `marks[${this.at(offset)}]` : isSuspect} !== 0`;
    const mayBeTainted = this.mayBeUninitialized && isSuspect !== '0';
    const taint = mayBeTainted
      ? code.define('i', `${check} ? machine.taintAt(${this.describe(offset, bytes)}) : 0`)
      : '0';
    const cell = floatCellOf(type);
    if (cell) {
      const value = code.define('d', this.cell(cell, offset));
      if (cell === 'Float64' || isForArithmetic) return { type, parts: [value], taint };
      const exact = code.call(floatFromBits, this.cell('Int32', offset));
      return { type, parts: [code.define('d', `${value} === ${value} ? ${value} : ${exact}`)], taint };
    }
    const words: Atom[] = [];
    for (let at = 0; at < bytes; at += 4) {
      const pieces = piecesOf(bytes - at).map(([piece, within]) => {
        const text = this.cell(piece, offset + at + within);
        return within === 0 ? text : `${text} << ${8 * within}`;
      });
      const bits = bitsOf(type) - 8 * at;
      words.push(code.define('i', bits % 8 === 0 ? pieces.join(' | ') : wrapWord(pieces.join(' | '), bits)));
    }
    return fromWords(code, type, words, taint);
  }

  put({ offset, bytes }: Field, value: Scalar): void {
    const { code } = this;
    const cell = floatCellOf(value.type);
    const [number] = value.parts;
    if (cell) code.run(this.cell(cell, offset, number));
    if (cell === 'Float32' && !isLiteral(number))
      code.run(`if (${number} !== ${number}) ${this.cell('Int32', offset, code.call(floatToBits, number))}`);
    for (const [i, word] of cell ? [] : wordsOf(code, value).entries()) {
      for (const [piece, within] of piecesOf(bytes - 4 * i))
        code.run(this.cell(piece, offset + 4 * i + within, within === 0 ? word : `${word} >> ${8 * within}`));
    }
  }

  mark({ offset, bytes }: Field, { taint }: Scalar): void {
    const conditions = taint === '0' ? [] : [`${taint} > 0`];
    if (this.mayBeUninitialized)
      conditions.push(`(marks[${this.at(offset)}] | marks[${this.at(offset + bytes - 1)}]) !== 0`);
    if (conditions.length > 0)
      this.code.run(`if (${conditions.join(' || ')}) machine.mark(${this.describe(offset, bytes)}, ${taint})`);
  }

  /** A read of a cell or, with a value, a write. */
  private cell(cell: Cell, offset: number, value?: string): string {
    const { bytes, array } = CELLS[cell];
    if (((this.alignment | offset) & (bytes - 1)) !== 0)
      return value
        ? `view.set${cell}(${this.at(offset)}, ${value}, true)`
        : `view.get${cell}(${this.at(offset)}, true)`;
    const element = `${array}[${this.at(offset)}${bytes > 1 ? ` >> ${Math.log2(bytes)}` : ''}]`;
    return value ? `${element} = ${value}` : element;
  }
}

function floatCellOf(type: Type): Cell | undefined {
  const format = formatOf(type);
  return format === 'float' ? 'Float32' : format === 'double' ? 'Float64' : undefined;
}

/** The cells that make up a word of which only some bytes may be stored, each with its offset. */
function piecesOf(bytes: number): [Cell, number][] {
  if (bytes === 3)
    return [
      ['Uint16', 0],
      ['Uint8', 2],
    ];
  return [[bytes >= 4 ? 'Int32' : bytes === 2 ? 'Uint16' : 'Uint8', 0]];
}

/** The stretches of neighbouring fields among those that are chosen. */
function runsOf(
  fields: readonly Field[],
  isChosen: (index: number) => boolean,
): { offset: number; bytes: number; members: number[] }[] {
  const runs: ReturnType<typeof runsOf> = [];
  fields.forEach(({ offset, bytes }, index) => {
    if (!isChosen(index)) return;
    if (runs.length === 0 || runs.at(-1)!.offset + runs.at(-1)!.bytes !== offset)
      runs.push({ offset, bytes: 0, members: [] });
    runs.at(-1)!.bytes += bytes;
    runs.at(-1)!.members.push(index);
  });
  return runs;
}

/** The integer that a vector of bit-packed lanes is stored as. */
export function packedTypeOf(type: Type): Type {
  if (type.kind !== 'vector') throw new LaunchError(`values of type ${type} cannot be kept in memory`);
  return type.types.integer(type.length * bitsOf(type.element));
}

export function load(code: Code, type: Type, pointer: Scalar, options: LoadOptions = {}): Scalar[] {
  if (scalarTypesOf(type).length === 0) return [];
  const fields = fieldsOf(type);
  if (fields === undefined) return reinterpret(code, load(code, packedTypeOf(type), pointer, { alignment: 1 }), type);
  if (options.atomic) return [atomic(code, type, pointer, undefined, options)];
  const access = new Access(code, pointer, fields, false, options);
  if (options.isVolatile) access.poll();
  const suspects = fields.map((): Atom => '1');
  if (code.program.hasChecks && access.mayBeShared) {
    for (const run of runsOf(fields, (index) => options.demanded?.[index] ?? true)) {
      const watch = access.watchRead(run);
      if (options.defer) options.defer(watch);
      else suspects.fill(code.evaluate('i', watch), run.members[0], run.members.at(-1)! + 1);
    }
  }
  return fields.map((field, i) => access.get(field, suspects[i], options.isForArithmetic));
}

/** A value that is undefined is left as it is in memory. */
export function store(
  code: Code,
  pointer: Scalar,
  fields: readonly Field[],
  values: readonly (Scalar | undefined)[],
  options: MemoryOptions = {},
): void {
  if (fields.length === 0) return;
  if (options.atomic) return void atomic(code, fields[0].type, pointer, values[0], options);
  const access = new Access(code, pointer, fields, true, options);
  const isWatched = code.program.hasChecks && access.mayBeShared;
  for (const { offset, bytes, members } of runsOf(fields, (index) => values[index] !== undefined)) {
    const mustFollow = isWatched && code.evaluate('i', `machine.write(${access.describe(offset, bytes)})`);
    for (const index of members) access.put(fields[index], values[index]!);
    if (mustFollow) code.run(`if (${mustFollow} !== 0) machine.wrote()`);
    for (const index of members) access.mark(fields[index], values[index]!);
  }
}

/** Gives the old value. Without `update` it only reads, and with a value for that it only writes. */
export function atomic(
  code: Code,
  type: Type,
  pointer: Scalar,
  update: ((old: Scalar) => Scalar) | Scalar | undefined,
  options: MemoryOptions,
): Scalar {
  const fields = fieldsOf(type)!;
  if (fields.length !== 1) throw new LaunchError(`an atomic access of ${type} cannot be launched`);
  const [field] = fields;
  code.program.hasAtomics = true;
  if (options.atomic === 'release') fence(code, false);
  const access = new Access(code, pointer, fields, update !== undefined, { ...options, atomic: 'relaxed' });
  if (typeof update === 'function') code.program.updates.add(access.site);
  if (typeof update !== 'object') access.poll();
  const mode = (update ? WRITES : 0) | (code.isValueUsed && typeof update !== 'object' ? IS_USED : 0);
  const isSuspect = code.evaluate('i', `machine.atomic(${access.describe(0, field.bytes)}, ${mode})`);
  const old = access.get(field, isSuspect);
  const value = typeof update === 'function' ? update(old) : update;
  if (value) access.put(field, value);
  code.run('machine.wrote()');
  if (value) access.mark(field, value);
  return old;
}

/** One that is not alone is part of an atomic. */
export function fence(code: Code, isAlone = true): void {
  code.program.hasFences = true;
  if (code.program.hasChecks) code.run(`machine.ordering.release(${isAlone})`);
}

function checkBlock(code: Code, pointers: readonly Scalar[], bytes: Scalar, alignment: number): void {
  const taint = code.join(...pointers.map((pointer) => pointer.taint), bytes.taint);
  if (taint !== '0') code.run(`if (${taint} !== 0) machine.addressBy(${code.site}, ${taint})`);
  const length = isLiteral(bytes.parts[0]) ? valueOfLiteral(bytes.parts[0]) || 0 : 1;
  pointers.forEach((pointer, i) => code.program.noteAccess(allocationOf(code, pointer), alignment | length, i === 0));
}

export function copyBlock(code: Code, to: Scalar, from: Scalar, bytes: Scalar, alignment = 1): void {
  checkBlock(code, [to, from], bytes, alignment);
  const [target, source] = [to, from].map(({ parts }) => `${parts[1]}, ${parts[0]}`);
  code.run(`host.copy(${code.site}, ${target}, ${source}, ${numberOf(bytes, false)})`);
}

export function fillBlock(code: Code, to: Scalar, value: Scalar, bytes: Scalar, alignment = 1): void {
  checkBlock(code, [to], bytes, alignment);
  code.run(`host.set(${code.site}, ${to.parts[1]}, ${to.parts[0]}, ${value.parts[0]}, ${numberOf(bytes, false)})`);
}
