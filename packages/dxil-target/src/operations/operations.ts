/** Looks up DXIL operations. Each is a call of `dx.op.<family>[.<overload>]` whose first argument is the opcode. */
import { isCallSite, type Value } from '@gpuir/ir-core';
import { previewRows } from './rows/preview.js';
import { rayAndNodeRows } from './rows/rays-and-nodes.js';
import type { OperandType, OperationTraits } from './rows/row.js';
import { shadingRows } from './rows/shading.js';

/** One DXIL operation. */
export interface DxilOperation {
  readonly opcode: number;
  /** Such as `IMax`. */
  readonly name: string;
  /** The function that carries it, without the overload's suffix: `dx.op.binary`. */
  readonly functionName: string;
  /** What it may do to memory. `argmem` is through its pointer operands only. */
  readonly memory: 'none' | 'read' | 'argmem' | 'any';
  /** Whether it is a wave or quad operation, whose result depends on which lanes run it together. */
  readonly isWave: boolean;
  /** The names of the operands after the opcode: operand `i` is argument `i + 1` of the call. */
  readonly operands: readonly string[];
}

/** What the name of every function that carries an operation starts with. */
export const OPERATION_PREFIX = 'dx.op.';

/** What it takes to declare an operation's function, and where it may be used. */
export interface OperationDetails extends OperationTraits {
  readonly operation: DxilOperation;
  readonly result: OperandType;
  readonly operandTypes: readonly OperandType[];
}

let table: { byOpcode: Map<number, DxilOperation>; byName: Map<string, OperationDetails> } | undefined;

function operationTable(): NonNullable<typeof table> {
  if (table !== undefined) return table;
  const all = [...shadingRows(), ...rayAndNodeRows(), ...previewRows()].flatMap(
    ([opcodes, family, memory, result, operands, traits]) =>
      Object.entries(opcodes).map(([name, opcode]): OperationDetails => {
        const functionName = OPERATION_PREFIX + family;
        const isWave = traits?.isWave ?? false;
        const operation = { opcode, name, functionName, memory, isWave, operands: Object.keys(operands) };
        return { operation, result, operandTypes: Object.values(operands), ...traits };
      }),
  );
  all.sort((a, b) => a.operation.opcode - b.operation.opcode);
  return (table = {
    byOpcode: new Map(all.map(({ operation }) => [operation.opcode, operation])),
    byName: new Map(all.map((details) => [details.operation.name, details])),
  });
}

/** Every operation, by opcode. */
export function dxilOperations(): ReadonlyMap<number, DxilOperation> {
  return operationTable().byOpcode;
}

/** The details of the operation with that name. */
export function operationDetails(name: string): OperationDetails | undefined {
  return operationTable().byName.get(name);
}

/** Whether the value is a call of a `dx.op` function, be its opcode known or not. */
export function isDxilOperationCall(value: Value): boolean {
  const callee = isCallSite(value) ? value.calledFunction : undefined;
  return callee !== undefined && callee.isDeclaration && callee.name.startsWith(OPERATION_PREFIX);
}

/** The operation that a call performs. Undefined unless its opcode is in the table and its callee is of that family. */
export function dxilOperationOf(value: Value): DxilOperation | undefined {
  if (!isCallSite(value) || value.argumentCount === 0 || !isDxilOperationCall(value)) return undefined;
  const opcode = value.operand(0);
  const operation = opcode.kind === 'int' ? dxilOperations().get(Number(opcode.unsigned)) : undefined;
  if (operation === undefined) return undefined;
  const name = value.calledFunction!.name;
  return name === operation.functionName || name.startsWith(`${operation.functionName}.`) ? operation : undefined;
}

/** The operand of a DXIL operation that has this name in the table. Undefined if the value has no such operand. */
export function dxilOperandOf(value: Value, name: string): Value | undefined {
  const index = (dxilOperationOf(value)?.operands.indexOf(name) ?? -1) + 1;
  return index > 0 && isCallSite(value) && index < value.argumentCount ? value.operand(index) : undefined;
}
