/** Compiles the terminators. Nothing ever throws an exception, so those that handle one are never reached. */
import type { Instruction } from '@gpuir/ir-core';
import { guaranteeOfAttributes } from '../calls/guarantees.js';
import type { Compilation, StepPlan } from '../machine/code.js';
import { undefinedBehavior } from '../machine/execution-error.js';
import type { Frame } from '../machine/thread.js';
import { Pointer } from '../values/datum.js';

export function controlStepOf(instruction: Instruction, { blockOf }: Compilation): StepPlan | undefined {
  switch (instruction.opcode) {
    case 'ret': {
      const { value, function: fn } = instruction;
      const guarantee = value && guaranteeOfAttributes([fn.attributes.result], value.type);
      const isUnaliased = fn.attributes.result.has('noalias');
      return {
        run([result], machine, thread) {
          if (isUnaliased && result instanceof Pointer && isKnownToCaller(result, thread.frame)) {
            machine.watcher?.breach(
              `the noalias result of ${thread.frame.code.name} points into ${result.allocation.label}`,
            );
          }
          thread.leave(guarantee ? guarantee(result, machine) : result);
        },
      };
    }
    case 'br': {
      const [first, second] = instruction.successors().map(blockOf);
      if (instruction.condition === undefined) return { operands: [], run: (_, __, thread) => thread.jump(first) };
      return {
        operands: [instruction.condition],
        run: (operands, machine, thread) =>
          thread.jump(machine.branchOn(operands[0], 'a branch on') === 0n ? second : first),
      };
    }
    case 'switch': {
      const cases = new Map(
        instruction.cases().map(({ value, destination }) => [value.unsigned, blockOf(destination)]),
      );
      const otherwise = blockOf(instruction.defaultDestination);
      return {
        operands: [instruction.condition],
        cases,
        run: (operands, machine, thread) =>
          thread.jump(cases.get(machine.branchOn(operands[0], 'a switch on')) ?? otherwise),
      };
    }
    case 'indirectbr': {
      const targets = instruction.successors().map(blockOf);
      return {
        operands: [instruction.pointer],
        run([address], machine, thread) {
          const pointer =
            address instanceof Pointer ? address : machine.memory.pointerAt(machine.decide(address, 'a branch to'));
          const target = targets.find((block) => block.source === pointer?.allocation.code);
          thread.jump(target ?? undefinedBehavior('a branch to an address that is not among its destinations'));
        },
      };
    }
    case 'unreachable':
      return { run: () => undefinedBehavior(`'unreachable' was reached`) };
    default:
      return undefined;
  }
}

/** Whether it points into a global, or into what an argument does. */
function isKnownToCaller({ allocation }: Pointer, { code, registers }: Frame): boolean {
  const given = registers.slice(0, code.parameters.length);
  return (
    allocation.kind === 'global' || given.some((each) => each instanceof Pointer && each.allocation === allocation)
  );
}
