/** Selects and phis that always give the same one of their operands. */
import {
  type DominatorTree,
  type Instruction,
  isOpcode,
  poison,
  scalarTypeOf,
  undef,
  type Value,
} from '@gpuir/ir-core';
import { chooseArm, isWellDefined } from '../folding/fold-members.js';
import { operandOf } from '../folding/folder.js';
import { integerOf } from './patterns.js';

export function simplifySelect(condition: Value, whenTrue: Value, whenFalse: Value): Value | undefined {
  const arm = chooseArm(condition, whenTrue, whenFalse);
  if (arm !== undefined) return arm;
  if (condition.type === whenTrue.type) {
    const isTrue = whenTrue === condition || integerOf(whenTrue) === 1n;
    if (isTrue && (whenFalse === condition || integerOf(whenFalse) === 0n)) return condition;
  }
  // Equal pointers may still differ in what they may access.
  if (!isOpcode(condition, 'icmp') || scalarTypeOf(whenTrue.type).kind !== 'integer') return undefined;
  const { left, right, predicate } = condition;
  if ((left !== whenTrue || right !== whenFalse) && (left !== whenFalse || right !== whenTrue)) return undefined;
  return predicate === 'eq' ? whenFalse : predicate === 'ne' ? whenTrue : undefined;
}

export function simplifyPhi(
  phi: Instruction,
  operands: readonly Value[] | undefined,
  dominators: (() => DominatorTree) | undefined,
): Value | undefined {
  let common: Value | undefined;
  let hasUndef = false;
  let hasPoison = false;
  for (let i = 0; i < phi.operandCount; i += 2) {
    const value = operandOf(phi, operands, i);
    if (value === phi || value === common) continue;
    if (value.kind === 'undef') hasUndef = true;
    else if (value.kind === 'poison') hasPoison = true;
    else if (common === undefined) common = value;
    else return undefined;
  }
  if (common === undefined) return hasUndef ? undef(phi.type) : poison(phi.type);
  if (hasUndef && !isWellDefined(common, true)) return undefined;
  if (common.kind !== 'instruction' || (!hasUndef && !hasPoison)) return common;
  // A value that comes by every edge dominates the phi. One that comes by only some may not.
  return dominators?.().isAvailableAt(common, phi) ? common : undefined;
}
