/**
 * `internalize`: says that the module is the whole program, so that `globaldce` may erase what its kernels do not need.
 *
 *     define float @helper(float %x) { ... }           define internal float @helper(float %x) { ... }
 *     define spir_kernel void @k() { ... }       =>    define spir_kernel void @k() { ... }
 */
import { type GlobalValue, printName, toByteString } from '@gpuir/ir-core';
import { defineModulePass } from '@gpuir/pass-registry';
import { pinnedGlobalsOf } from './pinned-globals.js';
import { comdatMembersOf, globalsOf } from './references.js';

export const internalize = defineModulePass({
  name: 'internalize',
  description: 'Give internal linkage to every definition but the kernels and main',
  options: {
    'preserve-gv': { type: 'string', default: '', description: 'Further globals to leave visible, joined by +' },
  },
  run(module, { options, extensions, decline, warn, count }) {
    const pinned = pinnedGlobalsOf(module, extensions);
    for (const name of options['preserve-gv'].split('+').filter(Boolean)) {
      const global = module.getGlobal(toByteString(name));
      if (global === undefined) warn(`internalize: there is no global '${name}' to preserve`);
      else pinned.add(global);
    }
    const reasonToKeep = (global: GlobalValue): string | undefined => {
      if (pinned.has(global) || global.name === 'main') return 'it is asked for by name';
      if (global.dllStorage === 'dllexport') return 'it is exported';
      return global.kind === 'variable' && global.externallyInitialized ? 'the host initializes it' : undefined;
    };
    const keptComdats = new Set<unknown>();
    for (const [comdat, members] of comdatMembersOf(module)) {
      if (members.some((member) => !member.hasLocalLinkage && reasonToKeep(member))) keptComdats.add(comdat);
    }
    const before = module.editCount;
    for (const global of globalsOf(module)) {
      if (!isVisibleDefinition(global)) continue;
      const reason = reasonToKeep(global) ?? (keptComdats.has(global.comdat) && 'another member of its comdat stays');
      if (reason) {
        decline(() => `${printName(global)} stays visible: ${reason}`, global);
      } else {
        global.update({ linkage: 'internal', visibility: undefined, preemption: undefined });
        count('globals internalized');
      }
    }
    if (module.editCount === before) return;
    // The linker could still drop a whole comdat for another module's, which would not have the internal names.
    for (const [comdat, members] of comdatMembersOf(module)) {
      if (!keptComdats.has(comdat)) for (const member of members) member.update({ comdat: undefined });
    }
    module.dropUnreferenced();
  },
});

function isVisibleDefinition(global: GlobalValue): boolean {
  if (global.isDeclaration || global.hasLocalLinkage || global.name.startsWith('llvm.')) return false;
  return global.linkage !== 'available_externally' && global.linkage !== 'appending';
}
