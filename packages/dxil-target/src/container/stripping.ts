/** Makes, from the module in `ILDB`, the one in `DXIL`: drivers have only met programs that DXC stripped this way. */
import { GlobalReach } from '@gpuir/ir-analysis';
import { metadataString, type Module, type Type } from '@gpuir/ir-core';
import { eraseGlobals } from '@gpuir/ir-editing';
import { stageOf, validatorVersionOf } from '../shader/entry-points.js';
import { readFlags } from '../shader/flags.js';
import { AnnotationList, filterAnnotations } from '../shader/layouts.js';
import { readResources, recordOf, ResourceField } from '../shader/resources.js';

export function hasDebugInfo(module: Module): boolean {
  return (
    module.namedMetadataNames().some((name) => name.startsWith('llvm.dbg.') || name.startsWith('dx.source.')) ||
    module.getNamedMetadata('llvm.module.flags').some((flag) => flag.getString(1) === 'Debug Info Version')
  );
}

/** Drops the names of values, and the globals that only debug info spoke of. */
export function stripLocalNames(module: Module): void {
  for (const block of module.definitions().flatMap((fn) => fn.blocks())) {
    for (const value of [block, ...block.instructions()]) if (value.name !== '') value.setName('');
  }
  if (stageOf(module) === 'library') return;
  const used = new GlobalReach().from(module.functions());
  eraseGlobals(module.variables().filter((variable) => !used.has(variable) && !variable.name.startsWith('llvm.')));
}

/** Drops what only reflection reads. A library keeps its resources' names, by which it is linked. */
export function stripReflection(module: Module): void {
  const isLibrary = stageOf(module) === 'library';
  // The linker lays out again the buffers that hold matrices or minimum-precision numbers, and needs their annotations.
  const isLaidOutLater = isLibrary && !readFlags(module).has('NativeLowPrecision');
  const kept = isLaidOutLater ? structsLaidOutLater(module) : new Set();
  filterAnnotations(module, AnnotationList.Structs, (subject) => kept.has(subject?.type));
  if (!isLaidOutLater && validatorVersionOf(module) >= 5)
    filterAnnotations(module, AnnotationList.Functions, () => false);
  if (isLibrary) return;
  for (const resource of readResources(module)) {
    if (resource.name !== '') recordOf(module, resource)?.set(ResourceField.Name, metadataString(''));
  }
}

/** The structs of every buffer up to the last such one, which is more than it needs, but is what DXC keeps. */
function structsLaidOutLater(module: Module): Set<Type | undefined> {
  const isMatrix = (type: Type): boolean => type.kind === 'struct' && String(type.name).startsWith('class.matrix.');
  const isNarrow = (type: Type): boolean => (type.kind === 'integer' || type.kind === 'float') && type.bits < 32;
  const resources = readResources(module).filter(({ kind }) => /^(?:C|T|Structured)Buffer$/.test(kind));
  const [seen, kept] = [new Set<Type>(), new Set<Type | undefined>()];
  for (const resourceClass of ['CBV', 'UAV', 'SRV']) {
    for (const { type } of resources.filter((resource) => resource.class === resourceClass)) {
      const within = new Set(type && [type]);
      for (const each of within) {
        if (isMatrix(each)) continue;
        seen.add(each);
        if (each.kind === 'struct') each.fields.forEach((field) => within.add(field));
        else if (each.kind === 'array' || each.kind === 'vector') within.add(each.element);
      }
      if ([...within].some((each) => isMatrix(each) || isNarrow(each))) seen.forEach((each) => kept.add(each));
    }
  }
  return kept;
}
