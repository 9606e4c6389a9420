/** Gives unnamed values the numbers that they are printed as. Numbers from the input last until an edit. */
import type { IrFunction } from '../globals/function.js';
import type { Module } from '../module/module.js';

export function numberLocals(fn: IrFunction): void {
  if (fn._reader !== null) fn._load();
  if (fn._numbered) return;
  let next = 0;
  for (const argument of fn._arguments) argument._slot = argument._name === '' ? next++ : -1;
  for (let block = fn._firstBlock; block !== null; block = block._next) {
    block._slot = block._name === '' ? next++ : -1;
    for (let each = block._first; each !== null; each = each._next) {
      each._slot = each._name === '' && each.type.kind !== 'void' ? next++ : -1;
    }
  }
  fn._numbered = true;
}

/** Text must number globals in the order in which it defines them, so this follows the order of printing. */
export function numberGlobals(module: Module): void {
  if (module._globalsNumbered) return;
  let next = 0;
  for (const global of [...module._variables, ...aliasesInPrintOrder(module), ...module._functions]) {
    if (global._name === '') global._slot = next++;
  }
  module._globalsNumbered = true;
}

export function aliasesInPrintOrder(module: Module): ReturnType<Module['aliases']> {
  return module.aliases().sort((a, b) => Number(a.kind === 'ifunc') - Number(b.kind === 'ifunc'));
}
