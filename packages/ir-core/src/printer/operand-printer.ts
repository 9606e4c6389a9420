/** Prints what can stand as an operand: names, constants and metadata. */
import type { Constant, ConstantExpression } from '../constants/constant.js';
import { elementOf, splatValueOf } from '../constants/constant-queries.js';
import type { GlobalValue } from '../globals/global-value.js';
import { flagNames } from '../instructions/flags.js';
import type { InRange } from '../instructions/instruction-details.js';
import * as Form from '../instructions/form.js';
import type { Attachment } from '../metadata/attachments.js';
import { INLINE_NODE, type Metadata, type MetadataField, type MetadataNode } from '../metadata/metadata.js';
import type { Dialect } from '../releases/dialect.js';
import type { Module } from '../module/module.js';
import { memberCountOf } from '../types/type-queries.js';
import type { Type } from '../types/type.js';
import { isGlobal, type Value } from '../values/value.js';
import type { ByteWriter } from './byte-writer.js';
import { spellFloat } from './float-spelling.js';
import { numberLocals } from './slots.js';
import { Snippet } from './snippet.js';
import { quote, spellMetadataName } from './spelling.js';

const SPACE = 32;
const BANG = 33;
const PERCENT = 37;
const COLON = 58;
const AT = 64;

const KEYWORDS = { null: 'null', zero: 'zeroinitializer', none: 'none', undef: 'undef', poison: 'poison' } as const;

export class OperandPrinter {
  readonly dialect: Dialect;
  private readonly attachmentPrefixes = new Map<string, Snippet>();

  constructor(
    readonly module: Module,
    readonly out: ByteWriter,
  ) {
    this.dialect = module.dialect;
  }

  /** `i32 %x`. */
  typed(value: Value): void {
    this.typeAndSpace(value.type);
    this.value(value);
  }

  typeAndSpace(type: Type): void {
    this.out.put((type._prefix ??= new Snippet(`${type._text} `)));
  }

  type(type: Type): void {
    this.typeAndSpace(type);
    this.out.dropSpace();
  }

  /** `%x`. */
  value(value: Value): void {
    const kind = value.kind;
    if (kind === 'instruction' || kind === 'block' || kind === 'argument') this.local(value._name, value._slot);
    else if (kind === 'int' && value._text !== undefined) this.out.write(value._text);
    else if (kind === 'metadata') this.metadata(value.metadata);
    else if (kind === 'asm') this.assembly(value);
    else if (isGlobal(value)) this.global(value);
    else if (value._text !== undefined) this.out.write(value._text);
    else this.constant(value);
  }

  local(name: string, slot: number): void {
    if (name !== '') {
      this.out.byte(PERCENT);
      this.out.name(name, this.dialect);
    } else if (slot >= 0) {
      this.out.numbered(PERCENT, slot);
    } else {
      this.out.write('<badref>');
    }
  }

  /** A shuffle's mask is never written as a splat. */
  mask(mask: Value): void {
    this.out.write(`${mask.type._text} `);
    if (mask.kind === 'aggregate' || mask.kind === 'splat') this.members(mask);
    else this.value(mask);
  }

  private assembly(value: Value & { kind: 'asm' }): void {
    const strings = [value.assembly, value.constraints].map((text) => quote(text, this.dialect));
    this.out.write(['asm', ...value.flags, strings.join(', ')].join(' '));
  }

  private constant(constant: Exclude<Constant, GlobalValue>): void {
    switch (constant.kind) {
      case 'aggregate':
      case 'splat':
        return this.aggregate(constant);
      case 'expression':
        return this.expression(constant);
      case 'string':
        this.out.write('c');
        return this.out.quoted(constant.bytes, this.dialect);
      case 'block-address':
        numberLocals(constant.function);
        this.out.write('blockaddress(');
        this.value(constant.function);
        this.out.comma();
        this.value(constant.block);
        return this.out.write(')');
      case 'dso_local_equivalent':
      case 'no_cfi':
        this.out.write(`${constant.kind} `);
        return this.value(constant._operands[0]);
      case 'ptrauth':
        return this.list('ptrauth (', constant._operands, ')');
      case 'int':
        constant._text = constant.type.bits === 1 ? String(constant.unsigned === 1n) : constant.signed.toString();
        break;
      case 'float':
        constant._text = spellFloat(constant.type.format, constant.bits, this.dialect);
        break;

      default:
        constant._text = constant.kind === 'zero' && constant.type.kind === 'byte' ? '0' : KEYWORDS[constant.kind];
    }
    this.out.write(constant._text);
  }

  private global(global: GlobalValue): void {
    if (global._name === '') return this.out.numbered(AT, global._slot);
    this.out.byte(AT);
    this.out.name(global._name, this.dialect);
  }

  private aggregate(constant: Constant): void {
    const type = constant.type;
    const scalable = type.kind === 'vector' && type.scalable;
    const lane = this.dialect.splatConstants || scalable ? splatValueOf(constant) : undefined;
    if (lane && (scalable || lane.kind === 'int' || lane.kind === 'float')) this.list('splat (', [lane], ')');
    else this.members(constant);
  }

  private members(constant: Constant): void {
    const type = constant.type;
    const elements =
      constant.kind === 'aggregate'
        ? constant.elements
        : new Array<Value>(memberCountOf(type)).fill(elementOf(constant, 0)!);
    if (type.kind === 'struct') this.list(type.packed ? '<{ ' : '{ ', elements, type.packed ? ' }>' : ' }');
    else this.list(type.kind === 'array' ? '[' : '<', elements, type.kind === 'array' ? ']' : '>');
  }

  private list(open: string, values: readonly Value[], close: string): void {
    this.out.write(open);
    for (let i = 0; i < values.length; i++) {
      if (i > 0) this.out.comma();
      this.typed(values[i]);
    }
    this.out.write(close);
  }

  private expression(expression: ConstantExpression): void {
    const out = this.out;
    const form = expression._info.form;
    const first = expression._operands[0];
    if (form === Form.Cast && expression.type.kind === 'byte' && first.kind === 'int')
      return out.write(`${first.signed}`);
    const range = form === Form.GetElementPointer ? (expression._detail as InRange | null) : null;
    out.put(expression._info.keyword);
    if (expression._flags !== 0) out.put(spellFlags(expression._flags));
    if (form === Form.Compare) out.write(` ${expression.predicate}`);
    if (range && 'start' in range) out.write(` inrange(${range.start}, ${range.end})`);
    out.write(' (');
    if (expression._secondType !== null) {
      this.type(expression._secondType);
      out.comma();
    }
    const operands = expression._operands;
    for (let i = 0; i < operands.length; i++) {
      if (i > 0) out.comma();
      if (range !== null && 'index' in range && range.index === i) out.write('inrange ');
      if (i === 2 && expression.opcode === 'shufflevector') this.mask(operands[i]);
      else this.typed(operands[i]);
    }
    if (form === Form.Aggregate) out.write(`, ${expression.indices!.join(', ')}`);
    if (form === Form.Cast) out.write(` to ${expression.type._text}`);
    out.write(')');
  }

  /** `, !dbg !3` for each attachment, with `separator` in place of the comma. */
  attachments(first: Attachment | null, separator: string): void {
    for (let each = first; each !== null; each = each.next) {
      let prefix = this.attachmentPrefixes.get(each.kind);
      if (prefix === undefined) {
        this.attachmentPrefixes.set(each.kind, (prefix = new Snippet(`!${spellMetadataName(each.kind)} `)));
      }
      this.out.write(separator);
      this.out.put(prefix);
      this.node(each.node);
    }
  }

  metadata(metadata: Metadata): void {
    if (metadata.kind === 'node') this.node(metadata);
    else if (metadata.kind === 'string') this.out.write(`!${quote(metadata.value, this.dialect)}`);
    else this.typed(metadata.value);
  }

  /** `!3`, or the node itself if it is written in place. */
  node(node: MetadataNode): void {
    if (node._id === INLINE_NODE) return this.nodeBody(node);
    if (node._id < 0) this.module._numbering.numberFrom(node);
    this.out.numbered(BANG, node._id);
  }

  nodeBody(node: MetadataNode): void {
    const out = this.out;
    const isTuple = node._name === '';
    out.write(node._distinct ? 'distinct !' : '!');
    out.write(node._name);
    out.write(isTuple ? '{' : '(');
    this.fields(node._fields, node._fieldNames);
    out.write(isTuple ? '}' : ')');
  }

  private fields(fields: readonly MetadataField[], names: readonly string[] | null): void {
    for (let i = 0; i < fields.length; i++) {
      if (i > 0) this.out.comma();
      const field = fields[i];
      if (names === null) {
        this.field(field);
        continue;
      }
      this.out.write(names[i]);
      this.out.byte(COLON);
      if (typeof field === 'number' && (field & 0x7fffffff) === field) {
        this.out.numbered(SPACE, field);
      } else {
        this.out.byte(SPACE);
        this.field(field);
      }
    }
  }

  private field(field: MetadataField): void {
    if (typeof field === 'string') {
      this.out.quoted(field, this.dialect);
    } else if (field === null || typeof field !== 'object') {
      this.out.write(String(field));
    } else if (field.kind === 'keywords') {
      this.out.write(field.words.length === 1 ? field.words[0] : field.words.join(' | '));
    } else if (field.kind === 'operands') {
      this.out.write('{');
      this.fields(field.operands, null);
      this.out.write('}');
    } else {
      this.metadata(field);
    }
  }
}

const flagSpellings = new Map<number, Snippet>();

/** The flags in `bits`, each with a space before it. */
export function spellFlags(bits: number): Snippet {
  let text = flagSpellings.get(bits);
  if (text === undefined) flagSpellings.set(bits, (text = new Snippet(['', ...flagNames(bits)].join(' '))));
  return text;
}
