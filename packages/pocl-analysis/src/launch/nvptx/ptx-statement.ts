/** Reads inline PTX into statements, and gives an instruction typed access to its operands. */
import type { Emitter, Register } from '@gpuir/ir-analysis';
import type { Type } from '@gpuir/ir-core';
import { bitsOf, lookUp } from '../built-in.js';
import { type Rounding, ROUNDINGS } from '../maths/rounding.js';
import type { SpecialRegisters } from './special-registers.js';
import { pointerOf, type Textures } from './textures.js';

/** Thrown for PTX that cannot be run, so that the whole piece is named as missing. */
export class UnknownPtx extends Error {}

/** A type such as `s32` or `f16x2`. */
export interface PtxType {
  readonly element: Type;
  readonly lanes: number;
  readonly isSigned: boolean;
}

/** What the statements of one piece of assembly share. */
export interface PtxScope {
  readonly emit: Emitter;
  /** By name, `$0` for an operand. A register holds bits, and has the type that it was last given. */
  readonly registers: Map<string, Register>;
  readonly special: SpecialRegisters;
  readonly textures: Textures;
}

function typeOf({ types }: Emitter, word: string): PtxType | undefined {
  if (word === 'pred') return { element: types.i1, lanes: 1, isSigned: false };
  const [, kind, bits, pair] = /^([bsuf]|bf|tf)(8|16|32|64|128)(x2)?$/.exec(word) ?? [];
  const float = kind === 'bf' ? types.bfloat : lookUp({ 16: types.half, 32: types.float, 64: types.double }, bits);
  const element = kind?.endsWith('f') ? float : kind && types.integer(Number(bits));
  return element ? { element, lanes: pair ? 2 : 1, isSigned: kind === 's' } : undefined;
}

/** Splits at the commas that are in no brackets. */
function itemsOf(text: string): string[] {
  return (text.match(/(?:\[[^\]]*\]|\{[^}]*\}|[^,])+/g) ?? []).map((item) => item.trim()).filter(Boolean);
}

export function statementsOf(assembly: string, scope: PtxScope): PtxStatement[] {
  // LLVM writes a dollar as `$$`, a brace as `$(` or `$)`, and an operand with a modifier as `${0:r}`.
  const plain = assembly
    .replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, ' ')
    .replace(/\$(?:\{(\d+)(?::\w+)?\}|([$(){}]))/g, (_, number?: string, sign?: string) =>
      number ? `$${number}` : ({ $: '_', '(': '{', ')': '}' }[sign!] ?? sign!),
    );
  return plain.split(';').flatMap((line) => {
    const [, guard, head, rest] = /^[\s{}]*(?:@\s*(!?\s*[\w$%]+)\s+)?([^\s[{]*)(.*)$/s.exec(line)!;
    return head === '' || head.startsWith('.') ? [] : [new PtxStatement(scope, guard, head.split('.'), itemsOf(rest))];
  });
}

export class PtxStatement {
  readonly emit: Emitter;
  readonly opcode: string;
  /** In the order of the modifiers. */
  readonly types: readonly PtxType[];

  constructor(
    readonly scope: PtxScope,
    private readonly guard: string | undefined,
    readonly words: readonly string[],
    readonly operands: readonly string[],
  ) {
    this.emit = scope.emit;
    this.opcode = words[0];
    this.types = words.flatMap((word) => typeOf(scope.emit, word) ?? []);
  }

  get type(): PtxType {
    if (this.types.length === 0) throw new UnknownPtx();
    return this.types.at(-1)!;
  }

  get rounding(): Rounding | undefined {
    return this.words.map((word) => lookUp(ROUNDINGS, word)).find(Boolean);
  }

  /** The predicate that guards the statement, if any. */
  get enabled(): Register | undefined {
    return this.guard === undefined ? undefined : this.valueOf(this.guard, this.emit.types.i1);
  }

  has(...words: readonly string[]): boolean {
    return this.words.some((word) => words.includes(word));
  }

  /** The items of a list in braces or brackets, or else the operand alone. */
  listAt(index: number): string[] {
    const text = this.operands[index];
    if (text === undefined) throw new UnknownPtx();
    return /^[{[]/.test(text) ? itemsOf(text.slice(1, -1).replace(/[{}]/g, '')) : [text];
  }

  /** The operand's bits, as the type. The items of a list are its parts, the lowest first. */
  read(index: number, type: Type = this.type.element): Register {
    const items = this.listAt(index);
    if (items.length === 1) return this.valueOf(items[0], type);
    const part = this.emit.types.integer(bitsOf({ type }) / items.length);
    return this.emit.reinterpret(
      items.map((item) => this.valueOf(item, part)),
      type,
    )[0];
  }

  /** A packed pair has two. */
  readLanes(index: number, { element, lanes }: PtxType = this.type): Register[] {
    const { types } = this.emit;
    if (lanes === 1) return [this.read(index, element)];
    return this.emit.reinterpret(
      [this.read(index, types.integer(lanes * bitsOf({ type: element })))],
      types.array(element, lanes),
    );
  }

  /** The pointer that `[base + offset]` is. */
  address(index: number): Register {
    const [, base, offset = '0'] = /^([^+]*?)\s*(?:\+\s*(\S+))?$/s.exec(this.listAt(index)[0]) ?? [];
    const [pointer, step] = [this.scope.registers.get(base), this.valueOf(offset, this.emit.types.i32)];
    if (pointer === undefined) throw new UnknownPtx();
    return this.emit.offset(pointerOf(this.emit, pointer), step);
  }

  valueOf(text: string, type: Type): Register {
    const { emit, scope } = this;
    if (text.startsWith('!'))
      return emit.binary('xor', this.valueOf(text.slice(1).trim(), type), emit.constant(type, 1));
    const held =
      scope.registers.get(text) ??
      (/^(%|WARP_SZ)/.test(text) ? scope.special.read(text.replace('%', ''), emit) : undefined);
    if (held !== undefined) return held.type === type ? held : emit.reinterpret([held], type)[0];
    const [, sign, bits, whole] = /^(-?)(?:0[fd]([\da-f]+)|(0x[\da-f]+|\d+)u?)$/i.exec(text) ?? [];
    if (bits !== undefined) return emit.reinterpret([emit.constant(emit.types.i64, BigInt(`0x${bits}`))], type)[0];
    if (whole !== undefined) return emit.constant(type, sign ? -BigInt(whole) : BigInt(whole));
    if (type.kind === 'float' && /^-?[\d.]+(e[-+]?\d+)?$/i.test(text)) return emit.constant(type, Number(text));
    throw new UnknownPtx();
  }

  /** Sets the first operand. Several values are packed into one register, and one is split over a list. */
  write(...values: readonly Register[]): void {
    const { emit } = this;
    const names = this.operands[0]?.includes('|') ? this.operands[0].split('|') : this.listAt(0);
    const bits = values.reduce((sum, value) => sum + bitsOf(value), 0);
    const isOneEach = names.length === values.length;
    const parts = isOneEach
      ? values
      : emit.reinterpret(values, emit.types.array(emit.types.integer(bits / names.length), names.length));
    names.forEach((name, i) => this.assign(name.trim(), parts[i]));
  }

  assign(name: string, value: Register): void {
    const { enabled, scope } = this;
    const old = enabled && (scope.registers.has(name) ? this.valueOf(name, value.type) : value);
    scope.registers.set(name, old ? this.emit.select(enabled, value, old) : value);
  }
}
