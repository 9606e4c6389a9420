/** Skims the initializers that are arrays and structs of integers, strings and addresses of globals. */
import type { Constant, GlobalVariable, Type } from '@gpuir/ir-core';
import { byteStringOf, type UnreadInitializer } from '@gpuir/ir-core/internal';
import { IN_NAME, isDigit } from '../lexing/characters.js';
import { hashStep, type Word } from '../lexing/words.js';
import type { Parser } from '../parser.js';
import { parseConstant } from '../syntax/values.js';
import { REFUSED, Skimmer } from './skimmer.js';

const DOLLAR = 36;
const MINUS = 45;
const AT = 64;
const DEEPEST = 100;

/** What a member is. An aggregate whose members are all zero, or all undefined, has a shorter spelling. */
const [ZERO, UNDEFINED, OTHER] = [1, 2, 4];

/** By the width of an integer, the first positive number that it cannot hold. */
const LIMITS = Float64Array.from({ length: 65 }, (_, bits) => 2 ** (bits - 1));

class Unread implements UnreadInitializer {
  constructor(
    private readonly p: Parser,
    private readonly type: Type,
    readonly start: number,
    readonly end: number,
  ) {}

  read(): Constant {
    const { p } = this;
    p.typeDepth = p.valueDepth = 0;
    p.seek(this.start);
    return parseConstant(p, this.type);
  }
}

export class InitializerSkimmer extends Skimmer {
  /** What the last member was. */
  private kind = OTHER;
  private variable: GlobalVariable | null = null;
  /** The globals that were named before their definition, each with the type that it needs and the variable that names it. */
  private readonly forward: [Word, Type, GlobalVariable][] = [];

  constructor(private readonly p: Parser) {
    super(p.bytes);
  }

  /** Steps over the initializer at the current token, if it can be left unread. */
  skim(variable: GlobalVariable): boolean {
    const { p } = this;
    const type = variable.valueType;
    if (type.kind !== 'array' && type.kind !== 'struct') return false;
    const { start } = p;
    this.variable = variable;
    const end = this.member(start, type, 0);
    if (end === REFUSED || this.kind !== OTHER) return false;
    variable._unread = new Unread(p, type, start, end);
    p.seek(end);
    return true;
  }

  /** Call when all globals are known. Reading an initializer that is wrong after all gives the error. */
  checkForwardNames(): void {
    for (const [word, type, variable] of this.forward.splice(0))
      if (word.global?.type !== type) variable._readInitializer();
  }

  private member(start: number, type: Type, depth: number): number {
    const first = this.bytes[start];
    this.kind = OTHER;
    if (first === 117 /* u */) return this.keyword(start, 'undef', UNDEFINED);
    if (type.kind === 'integer') return this.integer(start, type.bits);
    if (type.kind === 'pointer') return first === AT ? this.global(start + 1, type) : this.keyword(start, 'null', ZERO);
    if (type.kind !== 'array' && (type.kind !== 'struct' || type.opaque)) return REFUSED;
    if (first === 122 /* z */) return this.keyword(start, 'zeroinitializer', ZERO);
    if (depth === DEEPEST) return REFUSED;
    if (type.kind === 'struct') {
      const end = this.members(this.text(start, type.packed ? '<{ ' : '{ '), type.fields, type.fields.length, depth);
      return this.text(end, type.packed ? ' }>' : ' }');
    }
    if (type.element !== type.types.i8)
      return this.text(this.members(this.text(start, '['), [type.element], type.length, depth), ']');
    const end = this.text(start, 'c"') === REFUSED ? REFUSED : this.string(start + 2);
    return this.value === type.length && this.hasContent ? end : REFUSED;
  }

  /** `types` has each member's type, or just one for them all. */
  private members(start: number, types: readonly Type[], count: number, depth: number): number {
    let kinds = 0;
    let at = start;
    for (let i = 0; i < count && at !== REFUSED; i++) {
      const type = types[types.length > 1 ? i : 0];
      at = this.text(this.text(i > 0 ? this.text(at, ', ') : at, type._text), ' ');
      if (at !== REFUSED) at = this.member(at, type, depth + 1);
      kinds |= this.kind;
    }
    this.kind = OTHER;
    return kinds > UNDEFINED ? at : REFUSED;
  }

  private keyword(start: number, text: string, kind: number): number {
    this.kind = kind;
    return this.text(start, text);
  }

  private integer(start: number, bits: number): number {
    const isNegative = this.bytes[start] === MINUS;
    const end = this.unsigned(isNegative ? start + 1 : start);
    const { value } = this;
    if (end === REFUSED || bits === 1 || bits > 64 || (isNegative && value === 0)) return REFUSED;
    if (value === 0) this.kind = ZERO;
    // Only near the ends of the range is a double too coarse to tell.
    if (value < LIMITS[bits] * 0.999) return end;
    const exact = BigInt(byteStringOf(this.bytes, start, end));
    return BigInt.asIntN(bits, exact) === exact ? end : REFUSED;
  }

  private global(start: number, type: Type): number {
    const { bytes } = this;
    let hash = 0;
    let at = start;
    for (let byte = bytes[at]; IN_NAME[byte] === 1 && byte !== DOLLAR; byte = bytes[++at]) hash = hashStep(hash, byte);
    if (at === start || isDigit(bytes[start]) || this.text(start, 'llvm.') !== REFUSED) return REFUSED;
    const word = this.p.words.at(start, at, hash);
    if (word.global === null) this.forward.push([word, type, this.variable!]);
    return word.global === null || word.global.type === type ? at : REFUSED;
  }
}
