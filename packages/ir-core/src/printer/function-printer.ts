/** Prints a function: its header, and its blocks with their labels. */
import type { AttributeSet } from '../attributes/attribute-set.js';
import { type ControlFlowGraph, graphOf } from '../control-flow/control-flow-graph.js';
import { FUNCTION_OPERANDS, type IrFunction } from '../globals/function.js';
import type { Instruction } from '../instructions/instruction-views.js';
import { type DebugRecord, listRecords } from '../metadata/debug-record.js';
import type { UseListOrder } from '../module/reader-hooks.js';
import type { BasicBlock } from '../values/basic-block.js';
import { toByteString } from '../values/byte-strings.js';
import { spellAttribute, spellAttributes } from './attribute-spelling.js';
import type { ByteWriter } from './byte-writer.js';
import { spellLinkage, spellPlacement } from './global-spelling.js';
import { InstructionPrinter } from './instruction-printer.js';
import type { OperandPrinter } from './operand-printer.js';
import type { PrintOptions } from './print.js';
import { numberLocals } from './slots.js';
import { Snippet } from './snippet.js';
import { quote } from './spelling.js';

const NEWLINE = 10;
const COLON = 58;
const COMMENT_COLUMN = 50;
const [INDENT, PREDECESSORS, NO_PREDECESSORS] = ['  ', '; preds = ', '; No predecessors!'].map(
  (text) => new Snippet(text),
);

const paddings: Snippet[] = [];

function padding(width: number): Snippet {
  return (paddings[width] ??= new Snippet(' '.repeat(width)));
}

export class FunctionPrinter {
  private readonly out: ByteWriter;
  private readonly instructions: InstructionPrinter;
  private readonly comment: PrintOptions['comment'];
  private readonly attributeComments = new Map<AttributeSet, string>();

  constructor(
    private readonly operands: OperandPrinter,
    options: PrintOptions,
  ) {
    this.out = operands.out;
    this.instructions = new InstructionPrinter(operands);
    this.comment = options.comment;
  }

  print(fn: IrFunction): void {
    fn._load();
    const keepsText = fn._keepsNumbers && fn.editCount === 0;
    numberLocals(fn);
    for (const line of this.comment?.(fn)?.split('\n') ?? []) this.out.write(`; ${commentBytes(line)}\n`);
    this.out.write(this.attributeComment(fn.attributes.fn));
    this.header(fn);
    if (fn.isDeclaration) return this.out.byte(NEWLINE);
    this.out.write(' {\n');
    const graph = graphOf(fn);
    const source = keepsText && this.comment === undefined ? fn.module._sourceToCopy : undefined;
    for (let i = 0; i < graph.blocks.length; i++) this.block(graph, i, source);
    for (const order of fn._useListOrders ?? []) this.useListOrder('  ', order);
    this.out.write('}\n');
  }

  useListOrder(indent: string, { value, indices }: UseListOrder): void {
    if (indent === '' && value.kind === 'block') {
      this.out.write('uselistorder_bb ');
      this.operands.value(value.parent);
      this.out.comma();
      this.operands.value(value);
    } else {
      this.out.write(`${indent}uselistorder `);
      this.operands.typed(value);
    }
    this.out.write(`, { ${indices.join(', ')} }\n`);
  }

  private attributeComment(set: AttributeSet): string {
    let text = this.attributeComments.get(set);
    if (text === undefined) {
      const keywords = set.all().filter((attribute) => attribute.form !== 'string');
      const words = keywords.map((attribute) => spellAttribute(attribute, this.operands.module));
      this.attributeComments.set(
        set,
        (text = words.length === 0 ? '' : ['; Function Attrs:', ...words].join(' ') + '\n'),
      );
    }
    return text;
  }

  private header(fn: IrFunction): void {
    const { out, operands } = this;
    const module = fn.module;
    out.write(fn.isDeclaration ? 'declare' : 'define');
    if (fn.isDeclaration) operands.attachments(fn._attachments, ' ');
    const lead = (spellLinkage(fn) + fn.callingConvention).trimEnd();
    if (lead !== '') out.write(` ${lead}`);
    out.put(spellAttributes(fn.attributes.result, module));
    out.write(` ${fn.functionType.returnType._text} `);
    operands.value(fn);
    this.parameters(fn);
    if (fn.unnamedAddress) out.write(` ${fn.unnamedAddress}`);
    if (fn.addressSpace !== 0 || module._dataLayout.programAddressSpace !== 0)
      out.write(` addrspace(${fn.addressSpace})`);
    out.put(spellAttributes(fn.attributes.fn, module));
    out.write(spellPlacement(fn, ' '));
    if (fn.preferredAlignment !== undefined) out.write(` prefalign(${fn.preferredAlignment})`);
    if (fn.garbageCollector !== undefined) out.write(` gc ${quote(fn.garbageCollector, module.dialect)}`);
    fn._operands?.forEach((operand, index) => {
      if (operand === undefined) return;
      out.write(` ${FUNCTION_OPERANDS[index]} `);
      operands.typed(operand);
    });
    if (!fn.isDeclaration) operands.attachments(fn._attachments, ' ');
  }

  private parameters(fn: IrFunction): void {
    const out = this.out;
    const numbered = fn.module.dialect.numberedArguments && !fn.isDeclaration;
    out.write('(');
    for (const argument of fn._arguments) {
      if (argument.index > 0) out.comma();
      this.operands.type(argument.type);
      out.put(spellAttributes(fn.attributes.parameter(argument.index), fn.module));
      if (numbered || argument._name !== '') {
        out.write(' ');
        this.operands.local(argument._name, argument._slot);
      }
    }
    if (fn.functionType.variadic) out.write(fn._arguments.length > 0 ? ', ...' : '...');
    out.write(')');
  }

  /** With a `source`, each run of lines that have a shape is copied from it. */
  private block(graph: ControlFlowGraph, index: number, source: Uint8Array | undefined): void {
    const out = this.out;
    const block = graph.blocks[index];
    this.label(graph, index, block);
    for (let each: Instruction | null = block._first; each !== null; each = each._next) {
      if (each._records !== null) this.records(each._records);
      if (source !== undefined && each._shape !== null) {
        const start = each._position - INDENT.length;
        while (
          each._next !== null &&
          each._next._shape !== null &&
          each._next._position === each._lineEnd + INDENT.length
        )
          each = each._next;
        out.copy(source, start, each._lineEnd);
        continue;
      }
      out.put(INDENT);
      this.instructions.print(each);
      if (this.comment !== undefined) this.trailingComment(each);
      out.byte(NEWLINE);
    }
    if (block._trailingRecords !== null) this.records(block._trailingRecords);
  }

  private label(graph: ControlFlowGraph, index: number, block: BasicBlock): void {
    const { out, operands } = this;
    if (index > 0) out.byte(NEWLINE);
    const lineStart = out.length;
    if (block._name !== '') out.name(block._name, operands.dialect);
    else if (index > 0) out.write(operands.dialect.numberedLabels ? String(block._slot) : `; <label>:${block._slot}`);
    if (block._name !== '' || (index > 0 && operands.dialect.numberedLabels)) out.byte(COLON);
    if (index > 0) {
      out.put(padding(Math.max(1, COMMENT_COLUMN - (out.length - lineStart))));
      const predecessors = graph.predecessors[index];
      out.put(predecessors.length === 0 ? NO_PREDECESSORS : PREDECESSORS);
      for (let i = predecessors.length - 1; i >= 0; i--) {
        const predecessor = graph.blocks[predecessors[i]];
        operands.local(predecessor._name, predecessor._slot);
        if (i > 0) out.comma();
      }
    }
    if (this.comment !== undefined) this.trailingComment(block);
    if (out.length > lineStart) out.byte(NEWLINE);
  }

  private records(last: DebugRecord): void {
    for (const record of listRecords(last)) {
      this.out.write('    #dbg_');
      this.out.write(record.kind);
      for (let i = 0; i < record.operands.length; i++) {
        this.out.write(i === 0 ? '(' : ', ');
        this.operands.metadata(record.operands[i]);
      }
      this.out.write(')\n');
    }
  }

  private trailingComment(item: Instruction | BasicBlock): void {
    const text = this.comment!(item);
    if (text) this.out.write(`  ; ${commentBytes(text)}`);
  }
}

/** A comment must stay on its line, whatever it was given. */
export function commentBytes(text: string): string {
  return toByteString(text.replace(/[^ -~\xa0-\uffff]/g, ' '));
}
