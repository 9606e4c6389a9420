/**
 * Prints a module. Bodies are printed first, each as soon as it is ready, and the rest afterwards, since a
 * function pass may still add globals. The pieces are then put in LLVM's order.
 */
import type { IrFunction } from '../globals/function.js';
import type { Module } from '../module/module.js';
import { spellStructBody } from '../types/type-table.js';
import { spellAttribute } from './attribute-spelling.js';
import { ByteWriter } from './byte-writer.js';
import { commentBytes, FunctionPrinter } from './function-printer.js';
import { printGlobalLine } from './global-printer.js';
import { OperandPrinter } from './operand-printer.js';
import type { PrintOptions } from './print.js';
import { aliasesInPrintOrder, numberGlobals } from './slots.js';
import { quote, spellMetadataName, spellName } from './spelling.js';

export class ModulePrinter {
  private readonly out: ByteWriter;
  private readonly operands: OperandPrinter;
  private readonly functions: FunctionPrinter;
  private readonly unnumbered: Iterator<IrFunction>;
  private readonly bodies = new Map<IrFunction, Uint8Array[]>();

  constructor(
    private readonly module: Module,
    options: PrintOptions = {},
  ) {
    this.out = new ByteWriter(1024 + (module._source?.bytes.length ?? 0));
    this.unnumbered = module._functions.values();
    this.operands = new OperandPrinter(module, this.out);
    this.functions = new FunctionPrinter(this.operands, options);
  }

  /** Prints a function now, so that its body can be released. */
  printBody(fn: IrFunction): void {
    numberGlobals(this.module);
    if (!fn.isDeclaration) this.numberDeclarationsBefore(fn);
    this.out.write('\n');
    this.functions.print(fn);
    this.bodies.set(fn, this.out.take());
  }

  /** Prints whatever is left, and returns the whole text. */
  finish(): Uint8Array[] {
    const module = this.module;
    numberGlobals(module);
    for (const fn of module.definitions()) if (!this.bodies.has(fn)) this.printBody(fn);
    module._beforePrintingHeader?.();
    this.header();
    const chunks = this.out.take();
    for (const fn of module._functions) {
      if (fn._implicit) continue;
      if (!this.bodies.has(fn)) this.printBody(fn);
      for (const piece of this.bodies.get(fn)!) append(chunks, piece);
    }
    this.footer();
    for (const piece of this.out.take()) append(chunks, piece);
    return chunks;
  }

  /** Declarations are printed last, but their metadata is numbered in its turn, as LLVM does. */
  private numberDeclarationsBefore(fn: IrFunction): void {
    for (let step = this.unnumbered.next(); !step.done && step.value !== fn; step = this.unnumbered.next()) {
      for (let each = step.value._attachments; each !== null; each = each.next)
        this.module._numbering.numberFrom(each.node);
    }
  }

  private header(): void {
    const { module, out } = this;
    const dialect = module.dialect;
    if (module.name !== '') out.write(`; ModuleID = '${commentBytes(module.name)}'\n`);
    if (module._sourceFileName !== undefined)
      out.write(`source_filename = ${quote(module._sourceFileName, dialect)}\n`);
    if (module.dataLayout.text !== '') out.write(`target datalayout = ${quote(module.dataLayout.text, dialect)}\n`);
    if (module.triple !== '') out.write(`target triple = ${quote(module.triple, dialect)}\n`);
    this.section(module._assembly, (line) => out.write(`module asm ${quote(line, dialect)}`));
    this.section(module.types._structs, (type) =>
      out.write(`${type} = type ${type.opaque ? 'opaque' : spellStructBody(type.fields, type.packed)}`),
    );
    for (const { name, selection } of module._comdats.values()) {
      out.write(`\n$${spellName(name, dialect)} = comdat ${selection}\n`);
    }
    this.section(module.variables(), (variable) => printGlobalLine(this.operands, variable));
    this.section(aliasesInPrintOrder(module), (alias) => printGlobalLine(this.operands, alias));
  }

  private footer(): void {
    const { module, out, operands } = this;
    const orders = module._useListOrders;
    if (orders?.editCount === module.editCount) {
      out.write('\n');
      for (const order of orders.orders) this.functions.useListOrder('', order);
    }
    this.section(module._numbering.groups, ({ id, items }) =>
      out.write(`attributes #${id} = { ${items.map((item) => spellAttribute(item, module, true)).join(' ')} }`),
    );
    this.section([...module._namedMetadata], ([name, nodes]) => {
      out.write(`!${spellMetadataName(name)} = !{`);
      nodes.forEach((node, i) => {
        if (i > 0) out.write(', ');
        operands.node(node);
      });
      out.write('}');
    });
    // Printing a node may number more of them, which join the end of this list.
    this.section(module._numbering.nodes, (node) => {
      operands.node(node);
      out.write(' = ');
      operands.nodeBody(node);
    });
    this.section(module._summaries, (summary) => out.write(summary));
  }

  private section<T>(items: readonly T[], printLine: (item: T) => void): void {
    if (items.length > 0) this.out.write('\n');
    for (const item of items) {
      printLine(item);
      this.out.write('\n');
    }
  }
}

/** Joins neighbouring views of one buffer, so that writing the result takes few system calls. */
function append(chunks: Uint8Array[], piece: Uint8Array): void {
  const last = chunks.at(-1);
  if (last?.buffer === piece.buffer && last.byteOffset + last.length === piece.byteOffset) {
    chunks[chunks.length - 1] = new Uint8Array(last.buffer, last.byteOffset, last.length + piece.length);
  } else {
    chunks.push(piece);
  }
}
