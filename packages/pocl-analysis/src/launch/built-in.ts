/** The shape of a table of built-ins, and the small steps that many of them share. */
import type { BuiltInCall, Emitter, Register } from '@gpuir/ir-analysis';
import { scalarTypeOf, type Type } from '@gpuir/ir-core';

/** Gives the registers of the result, or undefined to decline. */
export type BuiltIn<Call = BuiltInCall> = (call: Call, emit: Emitter) => readonly Register[] | undefined;

/** One lane of a result, from that lane of each operand. */
export type LaneFunction = (emit: Emitter, operands: readonly Register[], type: Type) => Register;

/** A name comes from the module, so it must not find what every object inherits. */
export function lookUp<Row>(table: Readonly<Record<string, Row>>, name: string): Row | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

export function bitsOf({ type }: Register): number {
  return type.kind === 'integer' || type.kind === 'float' ? type.bits : 0;
}

export function laneCountOf(type: Type): number {
  return type.kind === 'vector' ? type.length : 1;
}

/** That lane of each operand. A scalar stands for all lanes. */
export function lanesAt(operands: BuiltInCall['operands'], lane: number): Register[] {
  return operands.map((each) => each[each.length === 1 ? 0 : lane]);
}

export function laneWise(compute: LaneFunction): BuiltIn {
  return ({ operands, type }, emit) =>
    Array.from({ length: laneCountOf(type) }, (_, lane) => compute(emit, lanesAt(operands, lane), scalarTypeOf(type)));
}

/** The first register of each operand. */
export function scalarsOf({ operands }: BuiltInCall): Register[] {
  return operands.map((each) => each[0]);
}

export const nothing: BuiltIn = ({ type }, emit) => emit.zero(type);
export const firstOperand: BuiltIn = ({ operands }) => operands[0];
