/** Follows a lane of a vector back through the insertions and shuffles that put it there. */
import { elementOf, type Instruction, isOpcode, memberCountOf, poison, splatValueOf, type Value } from '@gpuir/ir-core';
import { isOutOfRange, isWellDefined } from '../folding/fold-members.js';

/** Enough to get through a vector that was filled lane by lane, and a bound on what one question can cost. */
const MOST_STEPS = 256;

function findLane(vector: Value, index: number): Value | undefined {
  let current = vector;
  let lane = index;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    if (isOpcode(current, 'insertelement')) {
      if (current.index.kind !== 'int') return undefined;
      if (Number(current.index.unsigned) === lane) return current.value;
      current = current.vector;
    } else if (isOpcode(current, 'shufflevector')) {
      const chosen = elementOf(current.mask, lane);
      if (chosen?.kind !== 'int') return undefined;
      const length = memberCountOf(current.left.type);
      current = chosen.unsigned < length ? current.left : current.right;
      lane = Number(chosen.unsigned) % length;
    } else {
      return elementOf(current, lane);
    }
  }
  return undefined;
}

export function simplifyExtractElement(extract: Instruction, vector: Value, index: Value): Value | undefined {
  if (isOutOfRange(vector.type, index)) return poison(extract.type);
  if (index.kind === 'int') return findLane(vector, Number(index.unsigned));
  return isOpcode(vector, 'insertelement') && vector.index === index ? vector.value : splatValueOf(vector);
}

export function simplifyInsertElement(vector: Value, value: Value, index: Value): Value | undefined {
  if (isOutOfRange(vector.type, index)) return poison(vector.type);
  if (value.kind === 'poison' || (value.kind === 'undef' && isWellDefined(vector, true))) return vector;
  return isOpcode(value, 'extractelement') && value.vector === vector && value.index === index ? vector : undefined;
}

export function simplifyShuffle(shuffle: Instruction, left: Value, right: Value, mask: Value): Value | undefined {
  const type = shuffle.type;
  if (left.type !== type || type.kind !== 'vector' || type.scalable) return undefined;
  const copiesFrom = (start: number): boolean => {
    for (let i = 0; i < type.length; i++) {
      const chosen = elementOf(mask, i);
      if (chosen?.kind !== 'int' || Number(chosen.unsigned) !== start + i) return false;
    }
    return true;
  };
  return copiesFrom(0) ? left : copiesFrom(type.length) ? right : undefined;
}
