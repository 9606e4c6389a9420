/** Edits `!llvm.module.flags`, whose entries are a behaviour, a key and a value. */
import { constantInt, type Module, ValueAsMetadata } from '@gpuir/ir-core';

/** What linking does when two modules have a flag with different values. */
export const BEHAVIOURS = { error: 1, max: 7, min: 8 } as const;

/** Gives the flags with one behaviour another. With `keys`, only those flags. */
export function changeBehaviour(module: Module, from: number, to: number, keys?: readonly string[]): void {
  for (const flag of module.getNamedMetadata('llvm.module.flags')) {
    if (flag.getNumber(0) !== from || keys?.includes(flag.getString(1) ?? '') === false) continue;
    flag.set(0, ValueAsMetadata.of(constantInt(module.types.i32, to)));
  }
}

export function removeModuleFlag(module: Module, key: string): void {
  const flags = module.getNamedMetadata('llvm.module.flags');
  const kept = flags.filter((flag) => flag.getString(1) !== key);
  if (kept.length < flags.length) module.setNamedMetadata('llvm.module.flags', kept);
}
