import type { InstructionBase } from '../instructions/instruction-base.js';
import type { Module } from '../module/module.js';
import { ByteWriter } from './byte-writer.js';
import { InstructionPrinter } from './instruction-printer.js';
import { OperandPrinter } from './operand-printer.js';

/** For a reader: spells instructions of a body that is still being read, with the numbers that they have so far. */
export class LineSpeller {
  private readonly out = new ByteWriter(4096);
  private readonly printer: InstructionPrinter;

  constructor(module: Module) {
    this.printer = new InstructionPrinter(new OperandPrinter(module, this.out));
  }

  spell(instruction: InstructionBase): string {
    this.printer.print(instruction);
    return this.out.text();
  }
}
