/** Finds the instructions that nothing observable depends on. */
import { type CallModel, isLifetimeMarker, isRemovable, PointerOrigins } from '@gpuir/ir-analysis';
import { type Instruction, type IrFunction, isOpcode, type Value } from '@gpuir/ir-core';
import { isSimpleBlockWrite } from './address-uses.js';

/**
 * Starts from the instructions that have an effect, and keeps what they need, so dead cycles go too. A write to
 * an alloca is no such start: it is kept only once something else that is kept uses the alloca's address.
 */
export function findIneffectiveCode(fn: IrFunction, models: readonly CallModel[]): Instruction[] {
  const instructions = fn.instructions();
  const origins = new PointerOrigins();
  const writes = new Map<Instruction, Instruction[]>();
  const kept = new Set<Instruction>();
  for (const instruction of instructions) {
    const destination = destinationOf(instruction);
    const object = destination && origins.underlyingObjectOf(destination);
    if (object === undefined || !isOpcode(object, 'alloca')) {
      if (!isRemovable(instruction, models)) kept.add(instruction);
    } else if (writes.has(object)) {
      writes.get(object)!.push(instruction);
    } else {
      writes.set(object, [instruction]);
    }
  }
  for (const instruction of kept) {
    for (const operand of instruction.operands()) if (operand.kind === 'instruction') kept.add(operand);
    if (instruction.opcode === 'alloca') for (const write of writes.get(instruction) ?? []) kept.add(write);
  }
  return instructions.filter((instruction) => !kept.has(instruction));
}

/** The pointer that the instruction writes through, if that is all that it does. */
function destinationOf(instruction: Instruction): Value | undefined {
  if (instruction.opcode === 'store') return instruction.isSimple ? instruction.pointer : undefined;
  if (instruction.opcode !== 'call') return undefined;
  if (isLifetimeMarker(instruction)) return instruction.arguments().at(-1);
  return isSimpleBlockWrite(instruction) ? instruction.operand(0) : undefined;
}
