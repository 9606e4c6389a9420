/**
 * `globaldce`: erases the functions, variables and aliases that nothing needs.
 *
 *     @table = internal constant i32 3
 *     define internal void @unused() { ... @table ... }     =>    define void @main() { ... }
 *     define void @main() { ... }
 *
 * What other modules can name is needed, and so are the pinned globals, and all that those lead to.
 */
import { printName } from '@gpuir/ir-core';
import { eraseGlobals } from '@gpuir/ir-editing';
import { defineModulePass } from '@gpuir/pass-registry';
import { isDiscardable, pinnedGlobalsOf } from './pinned-globals.js';
import { comdatMembersOf, globalsOf, References } from './references.js';

export const globaldce = defineModulePass({
  name: 'globaldce',
  description: 'Erase the functions, variables and aliases that nothing needs',
  run(module, { extensions, remark, count }) {
    const needed = new References();
    const pinned = pinnedGlobalsOf(module, extensions);
    for (const global of globalsOf(module)) if (pinned.has(global) || !isDiscardable(global)) needed.addValue(global);
    needed.close(comdatMembersOf(module));
    const dead = globalsOf(module).filter((global) => !needed.globals.has(global));
    if (dead.length === 0) return;
    for (const global of dead) remark(() => `erased ${printName(global)}`, global);
    count('globals erased', dead.length);
    eraseGlobals(dead);
    module.dropUnreferenced();
  },
});
