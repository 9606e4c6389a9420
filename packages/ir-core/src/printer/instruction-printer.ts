/** Prints one instruction. Each form has a small method of its own, which V8 optimises sooner than one large one. */
import type { AttributeSet } from '../attributes/attribute-set.js';
import { FLAG_BITS } from '../instructions/flags.js';
import type { InstructionBase } from '../instructions/instruction-base.js';
import type { AtomicDetail, CallDetail } from '../instructions/instruction-details.js';
import * as Form from '../instructions/form.js';
import { FEATURES } from '../releases/features.js';
import type { FunctionType, PointerType } from '../types/type.js';
import { spellAttributes } from './attribute-spelling.js';
import type { ByteWriter } from './byte-writer.js';
import { type OperandPrinter, spellFlags } from './operand-printer.js';
import { Snippet } from './snippet.js';
import { quote } from './spelling.js';

const SPACE = 32;
const OPEN_PAREN = 40;
const CLOSE_PAREN = 41;
const TAIL_FLAGS = FLAG_BITS.tail | FLAG_BITS.musttail | FLAG_BITS.notail;
const [EQUALS, TO, COMMA, OPEN_ENTRY, CLOSE_ENTRY] = [' = ', ' to ', ', ', ' [ ', ' ]'].map(
  (text) => new Snippet(text),
);

const alignments: Snippet[] = [];

function alignmentText(stored: number): Snippet {
  return (alignments[stored] ??= new Snippet(`, align ${2 ** (stored - 1)}`));
}

export class InstructionPrinter {
  private readonly out: ByteWriter;

  constructor(private readonly operands: OperandPrinter) {
    this.out = operands.out;
  }

  print(instruction: InstructionBase): void {
    if (instruction.type.kind !== 'void') {
      this.operands.local(instruction._name, instruction._slot);
      this.out.put(EQUALS);
    }
    const form = instruction._info.form;
    if (form !== Form.Call && form !== Form.Exception) this.opening(instruction, form);
    this.rest(instruction, form);
    if (instruction._attachments !== null) this.operands.attachments(instruction._attachments, ', ');
  }

  private opening(instruction: InstructionBase, form: number): void {
    this.out.put(instruction._info.keyword);
    if ((form === Form.Load || form === Form.Store) && instruction._detail !== null) this.out.write(' atomic');
    if (instruction._flags !== 0) this.out.put(spellFlags(instruction._flags));
    if (form !== Form.Unreachable && form !== Form.Atomic) this.out.byte(SPACE);
  }

  private rest(instruction: InstructionBase, form: number): void {
    switch (form) {
      case Form.Load:
      case Form.Store:
        return this.access(instruction);
      case Form.Compare:
        this.out.write(instruction._detail as string);
        this.out.byte(SPACE);
        return this.pair(instruction);
      case Form.Binary:
        return this.pair(instruction);
      case Form.Cast:
      case Form.VariadicArgument:
        this.operands.typed(instruction._operand0!);
        this.out.put(form === Form.Cast ? TO : COMMA);
        return this.operands.type(instruction.type);
      case Form.GetElementPointer:
        this.operands.type(instruction._secondType!);
        this.out.comma();
        return this.list(instruction, 0, instruction._operandCount);
      case Form.Call:
        return this.call(instruction);
      case Form.Alloca:
        return this.alloca(instruction);
      case Form.Phi:
        return this.phi(instruction);
      case Form.Switch:
        return this.switch(instruction);
      case Form.Atomic:
        return this.atomic(instruction);
      case Form.Exception:
        return this.exception(instruction);
      default:
        return this.plain(instruction, form);
    }
  }

  private list(instruction: InstructionBase, start: number, end: number): void {
    for (let i = start; i < end; i++) {
      if (i > start) this.out.comma();
      this.operands.typed(instruction._operand(i));
    }
  }

  private enclosed(open: string, instruction: InstructionBase, start: number, end: number, close: string): void {
    this.out.write(open);
    this.list(instruction, start, end);
    this.out.write(close);
  }

  private plain(instruction: InstructionBase, form: number): void {
    const count = instruction._operandCount;
    if (form === Form.Return && count === 0) {
      this.out.write('void');
    } else if (form === Form.IndirectBranch) {
      this.list(instruction, 0, 1);
      this.enclosed(', [', instruction, 1, count, ']');
    } else if (instruction._info.name === 'shufflevector') {
      this.enclosed('', instruction, 0, 2, ', ');
      this.operands.mask(instruction._operand2!);
    } else {
      this.list(instruction, 0, count);
      if (form === Form.Aggregate) this.out.write(`, ${(instruction._detail as number[]).join(', ')}`);
    }
  }

  private pair(instruction: InstructionBase): void {
    const right = instruction._operand1!;
    this.operands.typed(instruction._operand0!);
    this.out.comma();
    // Invalid IR shows both types, so that the verifier's message makes sense.
    if (right.type === instruction._operand0!.type) this.operands.value(right);
    else this.operands.typed(right);
  }

  private access(instruction: InstructionBase): void {
    const isLoad = instruction._info.form === Form.Load;
    if (isLoad) this.operands.type(instruction.type);
    else this.operands.typed(instruction._operand0!);
    this.out.comma();
    this.operands.typed((isLoad ? instruction._operand0 : instruction._operand1)!);
    if (instruction._detail !== null) this.ordering(instruction._detail as AtomicDetail);
    this.alignment(instruction);
  }

  private alignment(instruction: InstructionBase): void {
    if (instruction._alignment !== 0) this.out.put(alignmentText(instruction._alignment));
  }

  private ordering({ syncScope, scopeIsKeyword, ordering, failureOrdering }: AtomicDetail): void {
    const { dialect } = this.operands;
    const mustBeKeyword = dialect.newest < FEATURES.namedSyncScopes.since;
    const mayBeKeyword = dialect.oldest < FEATURES.namedSyncScopes.since;
    if (syncScope === 'singlethread' && (mustBeKeyword || (scopeIsKeyword && mayBeKeyword)))
      this.out.write(` ${syncScope}`);
    else if (syncScope !== '') this.out.write(` syncscope(${quote(syncScope, dialect)})`);
    this.out.write(failureOrdering ? ` ${ordering} ${failureOrdering}` : ` ${ordering}`);
  }

  private atomic(instruction: InstructionBase): void {
    const detail = instruction._detail as AtomicDetail;
    if (detail.operation !== undefined) this.out.write(` ${detail.operation}`);
    if (instruction._operandCount > 0) this.enclosed(' ', instruction, 0, instruction._operandCount, '');
    this.ordering(detail);
    this.alignment(instruction);
  }

  private alloca(instruction: InstructionBase): void {
    this.operands.type(instruction._secondType!);
    if (instruction._operandCount > 0) this.enclosed(', ', instruction, 0, 1, '');
    this.alignment(instruction);
    const space = (instruction.type as PointerType).addressSpace;
    if (space !== 0) this.out.write(`, addrspace(${space})`);
  }

  private phi(instruction: InstructionBase): void {
    this.operands.type(instruction.type);
    for (let i = 0; i < instruction._operandCount; i += 2) {
      if (i > 0) this.out.write(',');
      this.out.put(OPEN_ENTRY);
      this.operands.value(instruction._operand(i));
      this.out.comma();
      this.operands.value(instruction._operand(i + 1));
      this.out.put(CLOSE_ENTRY);
    }
  }

  private switch(instruction: InstructionBase): void {
    this.enclosed('', instruction, 0, 2, ' [');
    for (let i = 2; i < instruction._operandCount; i += 2) this.enclosed('\n    ', instruction, i, i + 2, '');
    this.out.write('\n  ]');
  }

  private attributes(set: AttributeSet): void {
    if (set._entries.length > 0) this.out.put(spellAttributes(set, this.operands.module));
  }

  private call(instruction: InstructionBase): void {
    const out = this.out;
    const detail = instruction._detail as CallDetail;
    const type = instruction._secondType as FunctionType;
    const callee = instruction._operand(instruction._operandCount - 1);
    const flags = instruction._flags;
    if (flags & TAIL_FLAGS)
      out.write(flags & FLAG_BITS.tail ? 'tail ' : flags & FLAG_BITS.notail ? 'notail ' : 'musttail ');
    out.put(instruction._info.keyword);
    if (flags & ~TAIL_FLAGS) out.put(spellFlags(flags & ~TAIL_FLAGS));
    if (detail.callingConvention !== '') {
      out.byte(SPACE);
      out.write(detail.callingConvention);
    }
    this.attributes(detail.attributes.result);
    const space = (callee.type as PointerType).addressSpace;
    if (space !== 0 || this.operands.module._dataLayout.programAddressSpace !== 0) out.write(` addrspace(${space})`);
    out.byte(SPACE);
    this.operands.typeAndSpace(type.variadic ? type : type.returnType);
    this.operands.value(callee);
    this.arguments(instruction, detail);
    this.attributes(detail.attributes.fn);
    if (detail.bundles.length > 0 || instruction._info.terminator) this.bundlesAndDestinations(instruction, detail);
  }

  private arguments(instruction: InstructionBase, detail: CallDetail): void {
    const out = this.out;
    out.byte(OPEN_PAREN);
    for (let i = 0; i < detail.argumentCount; i++) {
      const argument = instruction._operand(i);
      if (i > 0) out.comma();
      this.operands.type(argument.type);
      this.attributes(detail.attributes.parameter(i));
      out.byte(SPACE);
      this.operands.value(argument);
    }
    if (instruction._flags & FLAG_BITS.musttail && instruction._parent?._parent?.functionType.variadic) {
      out.write(detail.argumentCount > 0 ? ', ...' : '...');
    }
    out.byte(CLOSE_PAREN);
  }

  private bundlesAndDestinations(instruction: InstructionBase, detail: CallDetail): void {
    let next = detail.argumentCount;
    detail.bundles.forEach(({ tag, count }, i) => {
      const open = `${i === 0 ? ' [ ' : ', '}${quote(tag, this.operands.dialect)}(`;
      this.enclosed(open, instruction, next, (next += count), i === detail.bundles.length - 1 ? ') ]' : ')');
    });
    if (!instruction._info.terminator) return;
    this.enclosed('\n          to ', instruction, next, next + 1, '');
    const isInvoke = instruction._info.name === 'invoke';
    this.enclosed(
      isInvoke ? ' unwind ' : ' [',
      instruction,
      next + 1,
      instruction._operandCount - 1,
      isInvoke ? '' : ']',
    );
  }

  private exception(instruction: InstructionBase): void {
    const out = this.out;
    const name = instruction._info.name;
    const count = instruction._operandCount;
    if (name === 'resume') return this.enclosed('resume ', instruction, 0, 1, '');
    if (name === 'landingpad') return this.landingPad(instruction);
    out.write(`${name} ${name === 'catchret' || name === 'cleanupret' ? 'from' : 'within'} `);
    this.operands.value(instruction._operand0!);
    if (name === 'catchret') return this.enclosed(' to ', instruction, 1, 2, '');
    const unwinds = name === 'cleanupret' ? count === 2 : instruction._detail === true;
    if (name !== 'cleanupret') this.enclosed(' [', instruction, 1, unwinds ? count - 1 : count, ']');
    if (unwinds) this.enclosed(' unwind ', instruction, count - 1, count, '');
    else if (instruction._info.terminator) out.write(' unwind to caller');
  }

  private landingPad(instruction: InstructionBase): void {
    this.out.write(`landingpad ${instruction.type._text}`);
    if (instruction._flags & FLAG_BITS.cleanup) this.out.write('\n          cleanup');
    for (let i = 0; i < instruction._operandCount; i++) {
      const keyword = instruction._operand(i).type.kind === 'array' ? 'filter' : 'catch';
      this.enclosed(`\n          ${keyword} `, instruction, i, i + 1, '');
    }
  }
}
