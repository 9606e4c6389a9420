/**
 * Prints a module. Bodies are printed first, each as soon as it is ready, and the rest afterwards, since a
 * function pass may still add globals. The pieces are then put in LLVM's order.
 */
import type { IrFunction } from '../globals/function.js';
import type { Module } from '../module/module.js';
import { spellStructBody } from '../types/type-table.js';
import { spellAttribute } from './attribute-spelling.js';
import { ByteWriter, type Drain } from './byte-writer.js';
import { commentBytes, FunctionPrinter } from './function-printer.js';
import { printGlobalLine } from './global-printer.js';
import { OperandPrinter } from './operand-printer.js';
import type { PrintOptions } from './print.js';
import { aliasesInPrintOrder, numberGlobals } from './slots.js';
import { appendSpan, sliceChunks, type Span } from './spans.js';
import { quote, spellMetadataName, spellName } from './spelling.js';

export class ModulePrinter {
  private readonly out: ByteWriter;
  private readonly operands: OperandPrinter;
  private readonly functions: FunctionPrinter;
  private readonly unnumbered: Iterator<IrFunction>;
  private readonly bodies = new Map<IrFunction, Span>();

  constructor(
    private readonly module: Module,
    options: PrintOptions = {},
    drain?: Drain,
  ) {
    this.out = new ByteWriter(1024 + (module._source?.bytes.length ?? 0), drain);
    this.unnumbered = module._functions.values();
    this.operands = new OperandPrinter(module, this.out);
    this.functions = new FunctionPrinter(this.operands, options);
  }

  /** Prints a function now, so that its body can be released. */
  printBody(fn: IrFunction): void {
    numberGlobals(this.module);
    if (!fn.isDeclaration) this.numberDeclarationsBefore(fn);
    const start = this.out.length;
    this.out.write('\n');
    this.functions.print(fn);
    this.bodies.set(fn, { start, end: this.out.length });
  }

  /** Prints whatever is left, and returns the whole text. */
  finish(): Uint8Array[] {
    const spans = this.printRest();
    return sliceChunks(this.out.take(), spans);
  }

  /** Prints whatever is left into the drain, and returns the spans of all that it took, in the order of the text. */
  finishDraining(): Span[] {
    const spans = this.printRest();
    this.out.take();
    return spans;
  }

  private printRest(): Span[] {
    const { module, out } = this;
    numberGlobals(module);
    for (const fn of module.definitions()) if (!this.bodies.has(fn)) this.printBody(fn);
    module._beforePrintingHeader?.();
    const headerStart = out.length;
    this.header();
    const spans = [{ start: headerStart, end: out.length }];
    for (const fn of module._functions) {
      if (fn._implicit) continue;
      if (!this.bodies.has(fn)) this.printBody(fn);
      appendSpan(spans, this.bodies.get(fn)!);
    }
    const footerStart = out.length;
    this.footer();
    appendSpan(spans, { start: footerStart, end: out.length });
    return spans;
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
    this.assembly();
    this.section(module.types._structs, (type) =>
      out.write(`${type} = type ${type.opaque ? 'opaque' : spellStructBody(type.fields, type.packed)}`),
    );
    for (const { name, selection } of module._comdats.values()) {
      out.write(`\n$${spellName(name, dialect)} = comdat ${selection}\n`);
    }
    this.section(module.variables(), (variable) => printGlobalLine(this.operands, variable));
    this.section(aliasesInPrintOrder(module), (alias) => printGlobalLine(this.operands, alias));
  }

  private assembly(): void {
    const { module, out } = this;
    const { _assembly: lines, _assemblyHeads: heads, dialect } = module;
    let isInRun = false;
    this.section([...lines.keys()], (index) => {
      const properties = heads.get(index)?.map(([name, value]) => `${name}: ${quote(value, dialect)}`);
      if (properties) out.write(properties.length > 0 ? `module asm(${properties.join(', ')})\n` : 'module asm\n');
      isInRun ||= properties !== undefined;
      out.write(`${isInRun ? '    ' : 'module asm '}${quote(lines[index], dialect)}`);
    });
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
    this.nodes();
    this.section(module._summaries, (summary) => out.write(summary));
  }

  private nodes(): void {
    const { module, out, operands } = this;
    const { nodes } = module._numbering;
    const source = module._sourceToCopy;
    if (nodes.length > 0) out.write('\n');
    // Printing a node may number more of them, which join the end of the list.
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      if (source !== undefined && node._unreadEnd !== 0) {
        while (nodes[i + 1]?._unreadEnd > 0 && nodes[i + 1]._position === nodes[i]._unreadEnd) i++;
        out.copy(source, node._position, nodes[i]._unreadEnd);
        continue;
      }
      operands.node(node);
      out.write(' = ');
      operands.nodeBody(node);
      out.write('\n');
    }
  }

  private section<T>(items: readonly T[], printLine: (item: T) => void): void {
    if (items.length > 0) this.out.write('\n');
    for (const item of items) {
      printLine(item);
      this.out.write('\n');
    }
  }
}
