/** Finds the names that a program's author gave to functions and variables. */
import { sourceNameOf } from '@gpuir/ir-analysis';
import { debugVariableUses, fromByteString, type IrFunction, type Value } from '@gpuir/ir-core';

/** What the program's author called things, as far as the IR remembers. */
export class SourceNames {
  private readonly variables = new Map<IrFunction, Map<Value, string>>();

  functionName(fn: IrFunction): string {
    const name = fn.getMetadata('dbg')?.getString('name');
    return name ? fromByteString(name) : sourceNameOf(fn);
  }

  /** The variable that debug info says the value, or the slot, holds. */
  variableName(value: Value, fn: IrFunction): string | undefined {
    let names = this.variables.get(fn);
    if (names === undefined) {
      this.variables.set(fn, (names = new Map()));
      for (const { kind, values, variable, expression } of debugVariableUses(fn).reverse()) {
        const name = variable.getString('name');
        const isWhole = kind === 'declare' || expression.fields.length === 0;
        if (name && values.length === 1 && isWhole) names.set(values[0], fromByteString(name));
      }
    }
    return names.get(value);
  }
}
