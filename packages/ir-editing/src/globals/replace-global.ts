/** Puts one global in the place of another, whatever their types. */
import { type Constant, constantCast, type GlobalValue, type PointerType } from '@gpuir/ir-core';

/**
 * Makes everything that names `old` name `replacement`, through a cast if their types differ, and erases `old`.
 * Metadata names the replacement itself. With `takesPlace`, it also gets the name of `old` and its place in the module.
 */
export function replaceGlobal(old: GlobalValue, replacement: GlobalValue, takesPlace = true): void {
  if (old === replacement) return;
  // Asking first reads every body, so that the metadata in them follows too.
  const users = old.users();
  old.replaceInMetadata(replacement);
  for (const user of users) {
    const isRetyped = user.kind === 'expression' && user.opcode === 'bitcast' && user.type.kind === 'pointer';
    if (isRetyped) user.replaceAllUsesWith(castPointer(replacement, user.type as PointerType));
  }
  old.replaceAllUsesWith(castPointer(replacement, old.type));
  if (takesPlace && old.kind === replacement.kind) replacement.moveBefore(old);
  old.erase();
  if (takesPlace) replacement.setName(old.name);
}

/** LLVM writes a cast of both the pointee and the address space as two. */
function castPointer(global: GlobalValue, type: PointerType): Constant {
  const retyped = constantCast(
    'bitcast',
    global,
    type.types.pointer(type.pointee ?? global.valueType, global.addressSpace),
  );
  return constantCast('addrspacecast', retyped, type);
}
