/** How Intel's compilers spell kernels, ids and barriers: `llvm.genx.*` and `llvm.genx.GenISA.*`. */
import type { WorkItemModel, WorkItemOperation, WorkItemQuery } from '@gpuir/ir-analysis';
import type { IrFunction, Module } from '@gpuir/ir-core';

const PREFIX = 'llvm.genx.';

/** A pattern's one group, if it has one, is the dimension. */
const QUERIES: readonly (readonly [RegExp, WorkItemQuery])[] = [
  [/^local\.id(?:16)?(?:\.([xyz])\b|\b)/, 'local-id'],
  [/^local\.size(?:\.([xyz])\b|\b)/, 'local-size'],
  [/^group\.id\.([xyz])\b/, 'group-id'],
  [/^group\.count(?:\.([xyz])\b|\b)/, 'group-count'],
  [/^GenISA\.getLocalID\.([XYZ])\b/, 'local-id'],
  [/^GenISA\.simdLaneId\b/, 'subgroup-local-id'],
  [/^GenISA\.simdSize\b/, 'max-subgroup-size'],
];

const OPERATIONS: readonly (readonly [RegExp, WorkItemOperation])[] = [
  [/^(barrier|GenISA\.threadgroupbarrier)$/, { kind: 'barrier', scope: 'workgroup' }],
  [/^GenISA\.wavebarrier$/, { kind: 'barrier', scope: 'subgroup' }],
  [/^GenISA\.Wave(All|Ballot)\b/, { kind: 'collective', scope: 'subgroup' }],
  [/^GenISA\.Wave(Broadcast|ShuffleIndex)\b/, { kind: 'collective', scope: 'subgroup', given: [1] }],
  [/^((rd|wr)(region[if]|predregion)|constant[if]|abs[if]|any|all|sat|fmin|fmax|[su](min|max))\b/, { kind: 'pure' }],
  [/^([su]{2}(add|mul|mad|trunc|shl|avg)|lzd|cbit|bfrev|sqrt|rsqrt|inv|rnd[dezu]|frc)\b/, { kind: 'pure' }],
  [/^GenISA\.(RuntimeValue|[iu]mulH|uaddc|usubb|bfrev|[iu]bfe|bfi|fsat|rsq)\b/, { kind: 'pure' }],
];

function operationNamed(name: string): WorkItemOperation | undefined {
  if (!name.startsWith(PREFIX)) return undefined;
  const rest = name.slice(PREFIX.length);
  for (const [pattern, query] of QUERIES) {
    const match = pattern.exec(rest);
    if (match) return { kind: 'query', query, dimension: match[1] ? 'xyz'.indexOf(match[1].toLowerCase()) : undefined };
  }
  return OPERATIONS.find(([pattern]) => pattern.test(rest))?.[1];
}

function kernelsOf(module: Module): IrFunction[] {
  const listed = new Set(module.getNamedMetadata('genx.kernels').map((node) => node.getValue(0)));
  return module.functions().filter((fn) => listed.has(fn) || fn.attributes.fn.has('CMGenxMain'));
}

/** GenX's work-item model, for `pocl-vua` and the `divergent-barrier` rule. */
export const genxWorkItemModel: WorkItemModel = {
  name: 'genx',
  kernels: kernelsOf,
  call: (_, callee) => operationNamed(callee.name),
  // The vector compiler passes what an intrinsic gives as an argument that is named for the intrinsic.
  argument({ name }) {
    if (name.startsWith('impl.arg.llvm.genx.local.id')) return { kind: 'query', query: 'local-id' };
    if (/^localId[XYZ]/.test(name)) return { kind: 'query', query: 'local-id', dimension: 'XYZ'.indexOf(name[7]) };
    return /^(impl\.arg\.private\.base|privateBase)/.test(name)
      ? { kind: 'varying', reason: 'points to private memory' }
      : undefined;
  },
  isShared(addressSpace, module) {
    return module.triple.startsWith('genx') || kernelsOf(module).length > 0 ? addressSpace !== 0 : undefined;
  },
};
