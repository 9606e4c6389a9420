/**
 * Finds the debug statements that name a value, and keeps them true when the value goes.
 *
 *     %a = add i32 %x, 4
 *       #dbg_value(i32 %a, !5, !DIExpression())   =>   #dbg_value(i32 %x, !5, !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value))
 */
import type { Instruction, IrFunction, Value } from '@gpuir/ir-core';
import { debugExpression, type DebugOperation, fragmentOf, operation, operationsOf } from './expressions.js';
import { type Recipe, recipeFor } from './recipes.js';
import { type DebugStatement, debugStatementsOf } from './statements.js';

/** LLVM's bounds, which keep a long chain of dead instructions from costing its length squared. */
const MOST_FIELDS = 128;
const MOST_VALUES = 16;

/**
 * An index of one function, built when it is first asked about a value that has such statements. It does not learn of
 * those that come to name a value later, by `replaceAllUsesWith` for one; they become optimized out in place of salvaged.
 */
export class DebugUsers {
  private index: Map<Value, Set<DebugStatement>> | undefined = undefined;

  constructor(private readonly fn: IrFunction) {}

  of(value: Value): DebugStatement[] {
    if (!value.isNamedByMetadata) return [];
    if (this.index === undefined) {
      this.index = new Map();
      for (const statement of debugStatementsOf(this.fn.instructions())) this.enter(statement);
    }
    return [...(this.index.get(value) ?? [])].filter((statement) => statement.values.includes(value));
  }

  /** Call this before erasing the instruction: where DWARF can compute it, its statements name its operands instead. */
  salvage(instruction: Instruction): void {
    const statements = this.of(instruction);
    const recipe = statements.length === 0 ? undefined : recipeFor(instruction);
    if (recipe === undefined) return;
    for (const statement of statements) {
      rewrite(statement, instruction, recipe);
      this.enter(statement);
    }
  }

  /** Tells it of a statement that is new, or that names other values now. */
  enter(statement: DebugStatement): void {
    const { index } = this;
    if (index === undefined) return;
    for (const value of statement.values) index.set(value, (index.get(value) ?? new Set()).add(statement));
  }
}

function rewrite(statement: DebugStatement, old: Instruction, { base, steps }: Recipe): void {
  const { expression, kind } = statement;
  const before = statement.values;
  const values = before.map((value) => (value === old ? base : value));
  if (steps.length === 0) return statement.setValues(values);
  if (expression === undefined || expression.fields.length > MOST_FIELDS) return;
  const inserted = steps.map((step) => ('kind' in step ? operation('DW_OP_LLVM_arg', values.push(step) - 1) : step));
  // A declaration gives an address, which stays one, and only a plain debug value may have several values.
  const isValue = kind === 'value' || kind === 'assign';
  if (values.length > (kind === 'value' ? MOST_VALUES : 1)) return;

  let operations = operationsOf(expression);
  if (operations.some(({ name }) => /entry_value|implicit_pointer/.test(name))) return;
  const isArgument = ({ name }: DebugOperation): boolean => name === 'DW_OP_LLVM_arg';
  if (values.length > 1 && !operations.some(isArgument)) operations.unshift(operation('DW_OP_LLVM_arg', 0));
  operations = operations.some(isArgument)
    ? operations.flatMap((each) =>
        isArgument(each) && before[Number(each.arguments[0])] === old ? [each, ...inserted] : each,
      )
    : [...inserted, ...operations];
  if (isValue && operations.at(-1)!.name !== 'DW_OP_stack_value') operations.push(operation('DW_OP_stack_value'));
  statement.setValues(values, debugExpression(expression.module, operations, fragmentOf(expression)));
}
