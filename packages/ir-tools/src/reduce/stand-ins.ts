/** What takes the place of a value that a reduction removes. */
import {
  type Constant,
  type GlobalValue,
  type Instruction,
  type Module,
  nullValue,
  poison,
  type Type,
} from '@gpuir/ir-core';

/** Zero where the type has one: after `poison` a compiler may delete the very code that it fails on. */
export function plainValue(type: Type): Constant {
  return type.kind === 'target' || type.kind === 'x86_amx' || type.kind === 'x86_mmx' ? poison(type) : nullValue(type);
}

export function eraseWithUses(instruction: Instruction): void {
  if (instruction.hasUses) instruction.replaceAllUsesWith(plainValue(instruction.type));
  instruction.erase();
}

export function instructionsOf(module: Module): Instruction[] {
  return module.definitions().flatMap((fn) => fn.instructions());
}

export function globalsOf(module: Module): GlobalValue[] {
  return [...module.variables(), ...module.aliases(), ...module.functions()];
}
