/** Casts that undo the cast before them, and address arithmetic that goes nowhere. */
import {
  type CastOpcode,
  type Flag,
  type Instruction,
  isCast,
  isNullValue,
  poison,
  scalarTypeOf,
  type Value,
} from '@gpuir/ir-core';
import { operandOf } from '../folding/folder.js';
import { isFoldable } from '../offsets/constant-bytes.js';
import { maySkip } from './float-identities.js';

/** For each cast, those that it undoes, and the flag that they need. `inttoptr` is absent: it loses provenance. */
const UNDOES: Partial<Record<string, Partial<Record<CastOpcode, Flag | true>>>> = {
  trunc: { zext: true, sext: true },
  zext: { trunc: 'nuw' },
  sext: { trunc: 'nsw' },
  fptrunc: { fpext: true },
  ptrtoint: { inttoptr: true },
  bitcast: { bitcast: true },
  addrspacecast: { addrspacecast: true },
};

export function simplifyCast(cast: Instruction, value: Value): Value | undefined {
  const type = cast.type;
  if (value.type === type) return value;
  if (!isCast(value) || value.value.type !== type || !isFoldable(value.type)) return undefined;
  const needs = UNDOES[cast.opcode]?.[value.opcode];
  if (needs === undefined || (needs !== true && !value.hasFlag(needs))) return undefined;
  if (cast.opcode === 'fptrunc' && !maySkip(cast)) return undefined;
  if (cast.opcode === 'ptrtoint') {
    const layout = type.types.module.dataLayout;
    if (layout.bitSizeOf(scalarTypeOf(type)) > layout.bitSizeOf(scalarTypeOf(value.type))) return undefined;
  }
  return value.value;
}

export function simplifyElementPointer(gep: Instruction, operands: readonly Value[] | undefined): Value | undefined {
  const pointer = operandOf(gep, operands, 0);
  if (pointer.kind === 'poison') return poison(gep.type);
  let goesNowhere = pointer.type === gep.type;
  for (let i = 1; i < gep.operandCount; i++) {
    const index = operandOf(gep, operands, i);
    if (index.kind === 'poison') return poison(gep.type);
    goesNowhere &&= isNullValue(index);
  }
  return goesNowhere ? pointer : undefined;
}
