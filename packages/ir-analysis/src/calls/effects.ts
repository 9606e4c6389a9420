/** What a pass may do with an instruction: erase it, run it early, move it. Every answer errs towards leaving it. */
import {
  type CallSite,
  elementOf,
  type Instruction,
  type InstructionOf,
  isCallSite,
  isExceptionPad,
  isTerminator,
  memberCountOf,
  type MemoryEffects,
  memoryEffectsOf,
  type Module,
  type Value,
} from '@gpuir/ir-core';
import { meaningOf } from './call-meanings.js';
import { type CallMeaning, type CallModel, NO_MODELS } from './call-model.js';
import { intrinsicNameOf, isLifetimeMarker } from './intrinsic-names.js';

const MEMORY: Record<NonNullable<CallMeaning['memory']>, MemoryEffects> = {
  none: { reads: false, writes: false, onlyThroughOperands: true },
  read: { reads: true, writes: false, onlyThroughOperands: false },
  operands: { reads: true, writes: true, onlyThroughOperands: true },
  hidden: { reads: true, writes: true, onlyThroughOperands: true },
  any: { reads: true, writes: true, onlyThroughOperands: false },
};

/** What the instruction may do to memory: the meaning of a call where one is known, else `memoryEffectsOf`. */
export function effectsOf(instruction: Instruction, models: readonly CallModel[] = NO_MODELS): MemoryEffects {
  const memory = isCallSite(instruction) ? meaningOf(instruction, models)?.memory : undefined;
  return memory === undefined ? memoryEffectsOf(instruction) : MEMORY[memory];
}

/** Whether the instruction could be erased if nothing used it. Debug intrinsics and live lifetime markers could not. */
export function isRemovable(instruction: Instruction, models: readonly CallModel[] = NO_MODELS): boolean {
  if (instruction.opcode === 'call') return isRemovableCall(instruction, models);
  return !isTerminator(instruction) && !isExceptionPad(instruction) && !memoryEffectsOf(instruction).writes;
}

/** Whether the instruction is unused and removable. */
export function isTriviallyDead(instruction: Instruction, models: readonly CallModel[] = NO_MODELS): boolean {
  return !instruction.hasUses && isRemovable(instruction, models);
}

function isRemovableCall(call: InstructionOf<'call'>, models: readonly CallModel[]): boolean {
  if (call.hasFlag('musttail')) return false;
  const meaning = meaningOf(call, models);
  if (meaning?.removable !== undefined) return meaning.removable || saysNothing(call);
  if (effectsOf(call, models).writes || call.hasAttribute('noreturn')) return false;
  if (!call.hasAttribute('nounwind')) return false;
  if (call.hasAttribute('willreturn') || call.hasAttribute('mustprogress')) return true;
  return call.calledFunction?.isIntrinsic === true || predatesWillReturn(call.type.types.module);
}

/** A marker on no object, or an assumption of `true`. */
function saysNothing(call: CallSite): boolean {
  if (call.argumentCount === 0) return false;
  const last = call.operand(call.argumentCount - 1);
  if (isLifetimeMarker(call)) return last.kind === 'undef' || last.kind === 'poison';
  const isTrue = last.kind === 'int' && last.unsigned === 1n;
  return isTrue && intrinsicNameOf(call) === 'assume' && call.bundles().length === 0;
}

/** Until LLVM 12, a call that wrote nothing was taken to return. A module that may be of a later release has to say so. */
function predatesWillReturn(module: Module): boolean {
  return module.dialect.newest < 12;
}

/** Whether it is `convergent`, `noduplicate` or a target's wave operation: never move, merge or duplicate one. */
export function isConvergent(instruction: Instruction, models: readonly CallModel[] = NO_MODELS): boolean {
  if (!isCallSite(instruction)) return false;
  if (instruction.hasAttribute('convergent') || instruction.hasAttribute('noduplicate')) return true;
  return meaningOf(instruction, models)?.convergent === true;
}

/** Whether it may run where it did not before: it has no effect, reads no memory, and is defined for all operands. */
export function isSpeculatable(instruction: Instruction, models: readonly CallModel[] = NO_MODELS): boolean {
  for (let i = 0; i < instruction.operandCount; i++) if (mayTrap(instruction.operand(i))) return false;
  switch (instruction.opcode) {
    case 'udiv':
    case 'urem':
    case 'sdiv':
    case 'srem':
      return isSafeDivisor(instruction.right, instruction.opcode[0] === 's');
    case 'call':
      return isSpeculatableCall(instruction, models);
    case 'phi':
    case 'alloca':
    case 'load':
      return false;
    default:
      return isRemovable(instruction, models);
  }
}

/** These turn a poison argument or result into undefined behaviour. */
const STRICT_ATTRIBUTES = ['noundef', 'dereferenceable', 'dereferenceable_or_null'];

function isSpeculatableCall(call: CallSite, models: readonly CallModel[]): boolean {
  const meaning = meaningOf(call, models);
  if (meaning?.guard || isConvergent(call, models) || call.hasAttribute('strictfp')) return false;
  if (call.operandCount > call.argumentCount + 1 || call.hasFlag('musttail')) return false;
  const { result, parameters } = call.attributes;
  if ([result, ...parameters].some((set) => STRICT_ATTRIBUTES.some((name) => set.has(name)))) return false;
  if (meaning?.speculatable !== undefined) return meaning.speculatable;
  const { reads, writes } = effectsOf(call, models);
  return !reads && !writes && call.hasAttribute('speculatable');
}

function isSafeDivisor(divisor: Value, isSigned: boolean): boolean {
  if (divisor.kind === 'int') return divisor.unsigned !== 0n && !(isSigned && divisor.signed === -1n);
  if (divisor.kind === 'splat') return isSafeDivisor(divisor.element, isSigned);
  if (divisor.kind !== 'aggregate') return false;
  for (let i = 0; i < memberCountOf(divisor.type); i++) {
    if (!isSafeDivisor(elementOf(divisor, i)!, isSigned)) return false;
  }
  return true;
}

/** Before LLVM 15 a constant expression could divide, and so could trap where it was used. */
function mayTrap(value: Value): boolean {
  if (value.kind === 'aggregate') return value.elements.some(mayTrap);
  if (value.kind !== 'expression') return false;
  const divides = /^[us](div|rem)$/.test(value.opcode);
  return (divides && !isSafeDivisor(value.operand(1), value.opcode[0] === 's')) || value.operands().some(mayTrap);
}
