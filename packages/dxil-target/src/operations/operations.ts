/** Looks up DXIL operations. Each is a call of `dx.op.<family>[.<overload>]` whose first argument is the opcode. */
import { isCallSite, type Value } from '@gpuir/ir-core';
import { OPERATION_ROWS } from './operation-rows.js';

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

let operations: ReadonlyMap<number, DxilOperation> | undefined;

/** Every operation, by opcode. */
export function dxilOperations(): ReadonlyMap<number, DxilOperation> {
  return (operations ??= new Map(OPERATION_ROWS.split('\n').map(readRow)));
}

function readRow(row: string): [number, DxilOperation] {
  const [number, name, family, effects, operands] = row.split(' ');
  const [memory, wave] = effects.split('+');
  const opcode = Number(number);
  const operation = {
    opcode,
    name,
    functionName: OPERATION_PREFIX + family,
    memory: memory as DxilOperation['memory'],
    isWave: wave !== undefined,
    operands: operands?.split(',') ?? [],
  };
  return [opcode, operation];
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
