/** Drops the properties of globals that a release lacks and that are only hints. */
import { type Feature, releasesOf } from '@gpuir/ir-core';
import type { Conversion } from '../conversion.js';

export function dropLackingProperties(conversion: Conversion): void {
  const { module, release } = conversion;
  const lacks = (feature: Feature): boolean => releasesOf.feature(feature).since > release;
  if (lacks('sourceFileName')) module.setSourceFileName(undefined);
  for (const global of [...module.variables(), ...module.aliases(), ...module.functions()]) {
    if (global.preemption !== undefined && lacks('preemption')) {
      conversion.dropHint(global.preemption, global);
      global.update({ preemption: undefined });
    }
    if (global.unnamedAddress === 'local_unnamed_addr' && lacks('local_unnamed_addr')) {
      conversion.dropHint('local_unnamed_addr', global);
      global.update({ unnamedAddress: undefined });
    }
    if (global.kind === 'variable' && global.sanitizers.length > 0 && lacks('variableSanitizers')) {
      conversion.dropHint("a variable's sanitizer keywords", global);
      global.update({ sanitizers: [] });
    }
    if (global.kind === 'function' && global.preferredAlignment !== undefined && lacks('preferredAlignment')) {
      conversion.dropHint('prefalign', global);
      global.update({ preferredAlignment: undefined });
    }
    const isBare =
      global.kind === 'variable'
        ? lacks('variableAttachments')
        : global.isDeclaration && lacks('declarationAttachments');
    for (const [kind] of isBare ? global.allMetadata() : []) {
      conversion.dropHint(`!${kind} on a ${global.kind === 'variable' ? 'variable' : 'declaration'}`, global);
      global.setMetadata(kind, undefined);
    }
  }
}
