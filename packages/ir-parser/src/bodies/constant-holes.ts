/** Which constants may differ between lines of one shape, and how one is read from its hole. */
import { type Constant, constantInt, memberTypeOf, type Type, type Value } from '@gpuir/ir-core';
import { byteStringOf, Form, type InstructionNode } from '@gpuir/ir-core/internal';
import type { Word } from '../lexing/words.js';
import type { Parser } from '../parser.js';
import { type LineScanner, VARIABLE } from './line-scanner.js';

const MINUS = 45;
const ZERO = 48;

const FORMS = [Form.Binary, Form.Compare, Form.Cast, Form.Select, Form.Phi, Form.Load, Form.Store, Form.Return];

/** Whether the printer spells this operand as what the scanner takes for a hole. */
export function fillsHole(value: Value): boolean {
  return (
    value.kind === 'variable' || (value.kind === 'int' && value.type.bits > 1 && (value.signed < 0 || value.signed > 9))
  );
}

/** Whether neither its type nor any rule of the verifier depends on which such constants it has. */
export function mayHaveConstantHoles(instruction: InstructionNode): boolean {
  const { form } = instruction._info;
  if (form === Form.Call) return instruction.calledFunction?.isIntrinsic === false;
  if (form !== Form.GetElementPointer) return FORMS.includes(form);
  let indexed: Type | undefined = instruction.sourceElementType;
  for (const index of instruction.operands(2)) {
    const isField: boolean = indexed?.kind === 'struct';
    if (indexed === undefined || (isField && (index.kind !== 'int' || fillsHole(index)))) return false;
    indexed = memberTypeOf(indexed, isField && index.kind === 'int' ? Number(index.unsigned) : 0);
  }
  return true;
}

/** Null if it is not of this type. So is an integer that must be wrapped, since the printer would spell it otherwise. */
export function constantInHole({ bytes }: Parser, scanner: LineScanner, hole: number, type: Type): Constant | null {
  if (scanner.kindOf(hole) === VARIABLE) {
    const variable = (scanner.keys[hole] as Word).global!;
    return variable.type === type ? variable : null;
  }
  if (type.kind !== 'integer') return null;
  const start = scanner.bounds[2 * hole + 1];
  const end = scanner.bounds[2 * hole + 2];
  const isNegative = bytes[start] === MINUS;
  let size = 0;
  for (let at = isNegative ? start + 1 : start; at < end; at++) size = size * 10 + bytes[at] - ZERO;
  if (size <= 0x7fffffff) {
    const fits = type.bits >= 32 || (isNegative ? size - 1 : size) >> (type.bits - 1) === 0;
    return fits ? constantInt(type, isNegative ? -size | 0 : size | 0) : null;
  }
  const value = BigInt(byteStringOf(bytes, start, end));
  return BigInt.asIntN(type.bits, value) === value ? constantInt(type, value) : null;
}
