/**
 * Compilers touch more memory than the source does. They load a whole vector for one lane, store it all back for
 * another, and load ahead of a condition. These functions recover what the source meant, so that it alone is checked.
 */
import { intrinsicNameOf } from '@gpuir/ir-analysis';
import {
  type BasicBlock,
  elementOf,
  type Instruction,
  type InstructionOf,
  isBinary,
  isCallSite,
  isCast,
  isOpcode,
  type Value,
} from '@gpuir/ir-core';

/** How far to follow a value through other instructions. */
const MOST_STEPS = 64;

const indexOf = (value: Value | undefined): number | undefined =>
  value?.kind === 'int' ? Number(value.unsigned) : undefined;
const lengthOf = ({ type }: Value): number => (type.kind === 'vector' ? type.length : 1);

export function shuffleMaskOf(shuffle: {
  readonly type: Value['type'];
  operand(index: number): Value;
}): (number | undefined)[] {
  const { type } = shuffle;
  return Array.from({ length: type.kind === 'vector' ? type.length : 0 }, (_, i) =>
    indexOf(elementOf(shuffle.operand(2), i)),
  );
}

/** The vector and lane that a lane is a copy of, at the start of a chain of insertions and shuffles. */
function sourceOfLane(vector: Value, lane: number): [Value, number] | undefined {
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    if (isOpcode(vector, 'insertelement')) {
      if ((indexOf(vector.index) ?? lane) === lane) return undefined;
      vector = vector.vector;
    } else if (isOpcode(vector, 'shufflevector')) {
      const [picked, length]: [number | undefined, number] = [shuffleMaskOf(vector)[lane], lengthOf(vector.left)];
      if (picked === undefined) return undefined;
      [vector, lane] = [picked < length ? vector.left : vector.right, picked % length];
    } else {
      return [vector, lane];
    }
  }
  return undefined;
}

/** Whether the store only puts back, in this lane, what was just loaded from there. */
export function isWrittenBack(store: InstructionOf<'store'>, lane: number): boolean {
  const [source, from] = (store.value.type.kind === 'vector' && sourceOfLane(store.value, lane)) || [];
  if (source === undefined || source === store.value || from !== lane) return false;
  if (!isOpcode(source, 'load') || source.pointer !== store.pointer || source.parent !== store.parent) return false;
  for (let between = source.next!; between !== store; between = between.next!)
    if (between.opcode === 'store' || (isCallSite(between) && !intrinsicNameOf(between)?.startsWith('dbg.')))
      return false;
  return true;
}

/** Whether anything looks at a lane of a vector. */
export function isLaneDemanded(vector: Instruction, lane: number, steps = 8): boolean {
  return vector.uses().some(({ user, index }) => {
    if (steps === 0 || user.kind !== 'instruction') return true;
    if (user.opcode === 'extractelement') return (indexOf(user.index) ?? lane) === lane;
    if (user.opcode === 'insertelement') return indexOf(user.index) !== lane && isLaneDemanded(user, lane, steps - 1);
    if (user.opcode === 'store') return !isWrittenBack(user, lane);
    if (isBinary(user)) return steps < 6 || isLaneDemanded(user, lane, steps - 1);
    if (user.opcode !== 'shufflevector') return true;
    const wanted = lane + index * lengthOf(vector);
    return shuffleMaskOf(user).some((picked, i) => picked === wanted && isLaneDemanded(user, i, steps - 1));
  });
}

/** Whether the load is the first half of a store to a bit-field, which keeps the bits around it. */
export function isBitFieldUpdate(load: InstructionOf<'load'>): boolean {
  const only = (value: Instruction): Value | undefined => (value.hasOneUse ? value.users()[0] : undefined);
  const masked = only(load);
  if (!masked || !isOpcode(masked, 'and') || masked.right.kind !== 'int') return false;
  const merged = only(masked);
  if (!merged || !isOpcode(merged, 'or')) return false;
  return merged.users().some((user) => isOpcode(user, 'store') && user.pointer === load.pointer);
}

/** A load whose value is used only where `select`s choose it. */
export interface SpeculatedLoad {
  /** Each `select`, with the operand, 1 or 2, that the value reaches it by. */
  readonly choices: readonly (readonly [select: InstructionOf<'select'>, operand: number])[];
  /** The load, and all that is computed from it on the way. */
  readonly derived: ReadonlySet<Value>;
}

/** Undefined if the value has another use, or if the work-item may wait before it chooses. */
export function speculationOf(
  load: InstructionOf<'load'>,
  mayWait: (instruction: Instruction) => boolean,
): SpeculatedLoad | undefined {
  const choices: SpeculatedLoad['choices'][number][] = [];
  const derived = new Set<Instruction>([load]);
  for (const value of derived) {
    for (const { user, index } of value.uses()) {
      if (user.kind !== 'instruction' || derived.size > MOST_STEPS) return undefined;
      if (user.opcode === 'select' && index > 0 && user.condition.type.kind !== 'vector') choices.push([user, index]);
      else if (isComputation(user)) derived.add(user);
      else return undefined;
    }
  }
  const isChosenAtOnce = choices.length > 0 && choices.every(([select]) => !isDelayed(load, select, derived, mayWait));
  return isChosenAtOnce ? { choices, derived } : undefined;
}

function isComputation(instruction: Instruction): boolean {
  if (isBinary(instruction) || isCast(instruction)) return true;
  if (['icmp', 'fcmp', 'fneg', 'freeze', 'select', 'extractelement', 'phi'].includes(instruction.opcode)) return true;
  return /^(fmuladd|fma|fabs|abs|[su](min|max)|m(in|ax)num)$/.test(intrinsicNameOf(instruction) ?? '');
}

/** Whether some way from the load to its user has a wait, or is too long to tell. */
function isDelayed(
  load: Instruction,
  user: Instruction,
  derived: ReadonlySet<Value>,
  mayWait: (instruction: Instruction) => boolean,
): boolean {
  const visited = new Set<BasicBlock>();
  const ends: [BasicBlock, Instruction | undefined][] = [[user.parent, user.previous]];
  for (const [block, end] of ends) {
    let at = end;
    for (; at !== undefined && at !== load; at = at.previous) if (mayWait(at)) return true;
    if (visited.size > MOST_STEPS) return true;
    const phis = block.phis().filter((phi) => derived.has(phi));
    for (const before of at === load ? [] : block.predecessors()) {
      const carriesIt = phis.length === 0 || phis.some((phi) => derived.has(phi.incomingValueFor(before)!));
      if (carriesIt && visited.size < visited.add(before).size) ends.push([before, before.last]);
    }
  }
  return false;
}
