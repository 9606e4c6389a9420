/**
 * Makes a shader that passes have edited valid again. The validator refuses a declaration or an internal global that
 * nothing uses, and flags other than those that the code calls for.
 *
 *     declare double @dx.op.makeDouble.f64(i32, i32, i32)    ; no longer called
 *     !1 = !{i32 0, i64 5}                                   ; so "uses doubles" is stale
 *   =>
 *     !1 = !{i32 0, i64 1}
 *
 * The masks of the signatures and `!dx.viewIdState`, which the validator takes on trust, are brought up to date too.
 * No code changes, and what is erased cannot be reached, so the shader computes what it did.
 */
import { GlobalReach } from '@gpuir/ir-analysis';
import { type GlobalValue, type Module, printName } from '@gpuir/ir-core';
import { eraseGlobals } from '@gpuir/ir-editing';
import { defineModulePass } from '@gpuir/pass-registry';
import { ShaderNeeds } from '../needs/needs.js';
import { isGroupShared } from '../needs/group-shared.js';
import { markUsedColumns } from '../needs/used-columns.js';
import { updateViewIdState } from '../needs/view-id-state.js';
import { entryPointsOf } from '../shader-metadata.js';
import { EntryField, stageOf } from '../shader/entry-points.js';
import { writeFlags } from '../shader/flags.js';
import { AnnotationList, filterAnnotations } from '../shader/layouts.js';
import { removeResources, requireWholeRecords } from '../shader/resource-edits.js';
import { readResources, recordOf, ResourceField, ResourceTag } from '../shader/resources.js';
import { Tags, word } from '../shader/tuples.js';

/** The pass `dxil-finalize`. */
export const finalize = defineModulePass({
  name: 'dxil-finalize',
  description: "Drops what DXC's validator refuses as unused, and recomputes the shader flags",
  run(module, { remark, count, decline }) {
    if (stageOf(module) === undefined) return decline('not a shader: there is no !dx.shaderModel');
    finalizeShader(module, (global) => {
      remark(() => `erased ${printName(global)}, which nothing uses`, global);
      count('globals erased');
    });
    // Bitcode leaves these out, so text should too.
    module.dropUnreferenced();
  },
});

/** Returns its survey of the result. */
export function finalizeShader(module: Module, onErase?: (global: GlobalValue) => void): ShaderNeeds {
  requireWholeRecords(module);
  const reach = new GlobalReach();
  const isLibrary = stageOf(module) === 'library';
  // A resource whose record names its global without a cast must be used; one with a cast counts as used by that.
  const resources = readResources(module);
  const symbolOf = (resource: (typeof resources)[number]): unknown =>
    recordOf(module, resource)?.getValue(ResourceField.Symbol);
  const needUses = new Set(isLibrary ? resources.map(symbolOf) : []);
  const isDisposable = (global: GlobalValue): boolean =>
    global.hasLocalLinkage ||
    isGroupShared(global) ||
    needUses.has(global) ||
    (global.kind === 'function' && global.isDeclaration);

  const globals = [...module.variables(), ...module.aliases(), ...module.functions()];
  const entries = entryPointsOf(module).flatMap((entry) => [entry.fn, entry.patchConstantFunction ?? entry.fn]);
  const used = reach.from([...entries, ...globals.filter((global) => !isDisposable(global))]);
  const unused = globals.filter((global) => !used.has(global));
  if (onErase) unused.forEach((global) => onErase(global));
  eraseGlobals(unused);

  // Other passes may have erased globals too, which leaves `undef` in the metadata that named them.
  filterAnnotations(module, AnnotationList.Functions, (subject) => subject?.kind === 'function');
  if (isLibrary) {
    removeResources(
      module,
      readResources(module).filter(({ variable }) => variable === undefined || variable.isErased),
    );
    const all = module.getNamedMetadata('dx.entryPoints');
    const kept = all.filter((entry, index) => index === 0 || entry.getValue(EntryField.Function)?.kind === 'function');
    if (kept.length < all.length) module.setNamedMetadata('dx.entryPoints', kept);
  }

  const needs = new ShaderNeeds(module, reach);
  writeFlags(module, needs.shaderFlags());
  markUsedColumns(module, needs);
  updateViewIdState(module, needs);
  for (const resource of needs.resources) {
    if (resource.hasAtomic64 || !needs.hasAtomic64(resource) || needs.validator < 6) continue;
    const record = recordOf(module, resource)!;
    const last = record.operands.length - 1;
    record.set(last, new Tags(record.getNode(last)).with(module, ResourceTag.Atomic64, word(module, 1)));
  }
  return needs;
}
