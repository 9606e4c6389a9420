/** Prints the globals that take one line: variables, aliases and ifuncs. */
import type { GlobalAlias, GlobalVariable } from '../globals/global-variable.js';
import { spellAttributes } from './attribute-spelling.js';
import { spellLinkage, spellPlacement, spellStorage } from './global-spelling.js';
import type { OperandPrinter } from './operand-printer.js';
import { quote } from './spelling.js';

/** LLVM leaves the type off these expressions when they are an aliasee, and its parser expects that. */
const UNTYPED_ALIASEES = ['bitcast', 'getelementptr', 'addrspacecast', 'inttoptr'];

export function printGlobalLine(operands: OperandPrinter, global: GlobalVariable | GlobalAlias): void {
  operands.value(global);
  operands.out.write(' = ');
  operands.out.write(spellLinkage(global));
  operands.out.write(spellStorage(global));
  if (global.kind === 'variable') printVariable(operands, global);
  else printAlias(operands, global);
}

function printVariable(operands: OperandPrinter, variable: GlobalVariable): void {
  const { out, module } = operands;
  if (variable.addressSpace !== 0) out.write(`addrspace(${variable.addressSpace}) `);
  if (variable.externallyInitialized) out.write('externally_initialized ');
  out.write(variable.isConstant ? 'constant ' : 'global ');
  const [unread, source] = [variable._unread, module._sourceToCopy];
  if (unread !== null && source !== undefined) {
    operands.typeAndSpace(variable.valueType);
    out.copy(source, unread.start, unread.end);
  } else if (variable.initializer === undefined) out.write(variable.valueType._text);
  else operands.typed(variable.initializer);
  const codeModel = variable.codeModel === undefined ? [] : [`code_model ${quote(variable.codeModel, module.dialect)}`];
  out.write(spellPlacement(variable, ', ', [...codeModel, ...variable.sanitizers]));
  operands.attachments(variable._attachments, ', ');
  out.put(spellAttributes(variable.attributes, module));
}

function printAlias(operands: OperandPrinter, alias: GlobalAlias): void {
  const { out, dialect } = operands;
  const target = alias.target;
  out.write(`${alias.kind} `);
  if (dialect.aliasValueTypes || alias.kind === 'ifunc') out.write(`${alias.valueType._text}, `);
  if (target.kind === 'expression' && UNTYPED_ALIASEES.includes(target.opcode)) operands.value(target);
  else operands.typed(target);
  out.write(spellPlacement(alias, ', '));
  operands.attachments(alias._attachments, ', ');
}
