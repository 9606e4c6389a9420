/** The reductions of instructions and their operands. */
import { type Instruction, isCallSite, isConstant, isExceptionPad, isGlobal, isTerminator } from '@gpuir/ir-core';
import type { Value } from '@gpuir/ir-core';
import { changeParameters } from '@gpuir/ir-editing';
import { canChangeParameters } from './global-reductions.js';
import { defineReduction, type Reduction } from './reduction.js';
import { eraseWithUses, instructionsOf, plainValue } from './stand-ins.js';

function isRemovable(instruction: Instruction): boolean {
  if (isTerminator(instruction) || isExceptionPad(instruction)) return false;
  return instruction.type.kind !== 'token' || !instruction.hasUses;
}

export const instructions = defineReduction({
  name: 'instructions',
  description: 'Erase instructions, and give their users zero',
  find: (module) => instructionsOf(module).filter(isRemovable),
  apply: (chosen) => chosen.forEach(eraseWithUses),
});

function forwarding(side: 'first' | 'last'): Reduction<Instruction> {
  const standInFor = (instruction: Instruction): Value | undefined => {
    const alike = instruction
      .operands()
      .filter((each) => each.type === instruction.type && each !== instruction && !isConstant(each));
    return side === 'first' ? alike[0] : alike.slice(1).at(-1);
  };
  return {
    name: `skip-to-${side}-operand`,
    description: `Give an instruction's users its ${side} operand of the same type`,
    find: (module) => instructionsOf(module).filter((each) => isRemovable(each) && standInFor(each)),
    apply(chosen) {
      for (const instruction of chosen) {
        const standIn = standInFor(instruction);
        if (standIn !== undefined) instruction.replaceAllUsesWith(standIn);
        eraseWithUses(instruction);
      }
    },
  };
}

export const [skipToFirstOperand, skipToLastOperand] = [forwarding('first'), forwarding('last')];

/** For a fault that needs a value which the compiler cannot fold. */
export const instructionsToParameters = defineReduction({
  name: 'instructions-to-parameters',
  description: 'Put a new parameter in the place of an instruction',
  find: (module) =>
    module
      .definitions()
      .filter(canChangeParameters)
      .flatMap((fn) => fn.instructions().filter((each) => isRemovable(each) && each.hasUses)),
  apply(chosen) {
    const byFunction = new Map(chosen.map((instruction) => [instruction.function, [] as Instruction[]]));
    for (const instruction of chosen) byFunction.get(instruction.function)!.push(instruction);
    for (const [fn, own] of byFunction) {
      // A call that is chosen would be made anew when its callee changes.
      const live = own.filter((each) => !each.isErased && !(isCallSite(each) && each.callee === fn));
      const count = fn.arguments.length;
      const added = live.map(({ type }) => ({ type, valueAt: () => plainValue(type) }));
      const changed = changeParameters(fn, [...fn.arguments, ...added]);
      live.forEach((instruction, i) => {
        instruction.replaceAllUsesWith(changed.arguments[count + i]);
        instruction.erase();
      });
    }
  },
});

export const operands = defineReduction({
  name: 'operands',
  description: 'Make operands zero',
  find: (module) =>
    instructionsOf(module).flatMap((instruction) =>
      instruction
        .operands(0, instruction.operandCount - (isCallSite(instruction) ? 1 : 0))
        .flatMap((operand, index) => (drawsOnSomething(operand) ? { instruction, index } : [])),
    ),
  apply(uses) {
    for (const { instruction, index } of uses)
      instruction.setOperand(index, plainValue(instruction.operand(index).type));
  },
});

function drawsOnSomething(operand: Value): boolean {
  if (operand.type.kind === 'token') return false;
  return isGlobal(operand) || ['instruction', 'argument', 'expression', 'aggregate'].includes(operand.kind);
}

export const flags = defineReduction({
  name: 'flags',
  description: 'Drop flags such as nsw, inbounds and volatile',
  find: (module) =>
    instructionsOf(module).flatMap((instruction) => instruction.flags().map((flag) => ({ instruction, flag }))),
  apply: (items) => items.forEach(({ instruction, flag }) => instruction.setFlag(flag, false)),
});
