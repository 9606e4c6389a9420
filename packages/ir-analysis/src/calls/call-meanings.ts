/** Finds what a call means: from a target's model if one knows it, else from what is built in. */
import type { CallSite, Instruction, Value } from '@gpuir/ir-core';
import { underlyingObjectOf } from '../offsets/pointer-offsets.js';
import { type CallMeaning, type CallModel, NO_MODELS } from './call-model.js';
import { impliedMeaningOf } from './intrinsic-attributes.js';
import { intrinsicMeaningOf } from './intrinsic-meanings.js';
import { baseNameOf } from './intrinsic-names.js';

// DXIL marks neither its wave operations nor its guards, and a pass must be safe on it without DXIL's plugin.
const UNKNOWN_DXIL_OPERATION: CallMeaning = { convergent: true };
const DXIL_GUARD: CallMeaning = { convergent: true, guard: true, compute: () => 1n };

/** What is known of a direct call beyond its attributes. The first model that knows it decides. */
export function meaningOf(call: CallSite, models: readonly CallModel[] = NO_MODELS): CallMeaning | undefined {
  const callee = call.calledFunction;
  if (callee === undefined) return undefined;
  for (let i = 0; i < models.length; i++) {
    const meaning = models[i].meaningOf(call, callee);
    if (meaning !== undefined) return meaning;
  }
  const intrinsic = baseNameOf(callee);
  if (intrinsic !== undefined) return intrinsicMeaningOf(intrinsic) ?? impliedMeaningOf(callee);
  if (callee.name === 'dx.break') return DXIL_GUARD;
  return callee.name.startsWith('dx.op.') ? UNKNOWN_DXIL_OPERATION : undefined;
}

/** Linking two shaders may have appended a number to the name. */
export function isGuardVariable(value: Value): boolean {
  return value.kind === 'variable' && value.name.startsWith('dx.break.cond');
}

/** Whether the instruction only looks constant: a load from `@dx.break.cond`, or a call whose meaning is a guard. */
export function isGuard(instruction: Instruction, models: readonly CallModel[] = NO_MODELS): boolean {
  if (instruction.opcode === 'load') return isGuardVariable(underlyingObjectOf(instruction.pointer));
  return instruction.opcode === 'call' && meaningOf(instruction, models)?.guard === true;
}
