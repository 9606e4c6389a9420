/** Prints IR as text, in the dialect of its module. Printed IR is ASCII: other bytes are escaped. */
import type { IrFunction } from '../globals/function.js';
import type { GlobalValue } from '../globals/global-value.js';
import type { Instruction } from '../instructions/instruction-views.js';
import type { Module } from '../module/module.js';
import type { BasicBlock } from '../values/basic-block.js';
import type { Value } from '../values/value.js';
import { ByteWriter, decodeChunks } from './byte-writer.js';
import { FunctionPrinter } from './function-printer.js';
import { printGlobalLine } from './global-printer.js';
import { InstructionPrinter } from './instruction-printer.js';
import { ModulePrinter } from './module-printer.js';
import { OperandPrinter } from './operand-printer.js';
import { numberGlobals, numberLocals } from './slots.js';

/** How to print. */
export interface PrintOptions {
  /** A comment for the line of an instruction or a block, or for the lines above a function. */
  readonly comment?: (item: Instruction | BasicBlock | IrFunction) => string | undefined;
}

/** The whole module. */
export function printModule(module: Module, options: PrintOptions = {}): string {
  return decodeChunks(new ModulePrinter(module, options).finish());
}

/** One definition or declaration, ending in a newline. */
export function printFunction(fn: IrFunction, options: PrintOptions = {}): string {
  return capture(fn, (out) => new FunctionPrinter(new OperandPrinter(fn.module, out), options).print(fn));
}

/** The line of a variable, an alias or a declaration, without a newline. For a definition, all its lines. */
export function printGlobal(global: GlobalValue): string {
  if (global.kind === 'function')
    return printFunction(global)
      .replace(/^;.*\n/, '')
      .trimEnd();
  return capture(global, (out) => printGlobalLine(new OperandPrinter(global.module, out), global));
}

/** An instruction's line, without indentation: `%sum = add i32 %a, 1`. */
export function printInstruction(instruction: Instruction): string {
  const module = instruction.type.types.module;
  return capture(instruction, (out) => new InstructionPrinter(new OperandPrinter(module, out)).print(instruction));
}

/** A value as an operand names it, with its type: `i32 %sum`, `i32 20`, `ptr @g`. */
export function printOperand(value: Value): string {
  return `${value.type} ${printName(value)}`;
}

/** A value as an operand names it, without its type: `%sum`, `%3`, `20`, `@g`. */
export function printName(value: Value): string {
  return capture(value, (out) => new OperandPrinter(value.type.types.module, out).value(value));
}

function capture(subject: Value, print: (out: ByteWriter) => void): string {
  numberGlobals(subject.type.types.module);
  const block = subject.kind === 'instruction' ? subject._parent : subject.kind === 'block' ? subject : null;
  const fn = subject.kind === 'argument' ? subject.parent : block?._parent;
  if (fn) numberLocals(fn);
  const out = new ByteWriter();
  print(out);
  return out.text();
}
