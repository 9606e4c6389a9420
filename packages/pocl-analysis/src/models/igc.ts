/**
 * Intel's compilers add ids to the arguments of a `spir_kernel`. They must vary even when the GenX plugin is not loaded.
 * Their built-in library is here too, since it is plain OpenCL.
 */
import { perModule, BuiltInTable, type WorkItemModel } from '@gpuir/ir-analysis';
import type { Argument, IrFunction, Module } from '@gpuir/ir-core';
import { BARRIER, PARTIAL_BARRIER, PER_WORK_ITEM, query, SUBGROUP_BARRIER, varying } from './rows.js';

const LIBRARY_PREFIX = '__builtin_IB_';

const LIBRARY = new BuiltInTable(
  BuiltInTable.dimensions('get_local_id_', 'local-id'),
  [PARTIAL_BARRIER, ['named_barrier_init', 'work_group_named_barrier']],
  {
    get_group_id: query('group-id'),
    get_num_groups: query('group-count'),
    get_local_size: query('local-size'),
    get_enqueued_local_size: query('local-size'),
    get_global_size: query('global-size'),
    get_global_offset: query('global-offset'),
    get_work_dim: query('work-dimensions'),
    get_simd_size: query('max-subgroup-size'),
    get_simd_id: query('subgroup-local-id'),
    thread_group_barrier: BARRIER,
    thread_group_barrier_signal: { kind: 'barrier', scope: 'workgroup', phase: 'arrive' },
    thread_group_barrier_wait: { kind: 'barrier', scope: 'workgroup', phase: 'wait' },
    sub_group_barrier: SUBGROUP_BARRIER,
  },
);

/** How many arguments IGC has added to each function, by `!igc.functions`. */
const implicitCounts = perModule((module: Module) => {
  const counts = new Map<unknown, number>();
  for (const entry of module.getNamedMetadata('igc.functions')) {
    const list = entry
      .getNode(1)
      ?.operands.find((node) => node?.kind === 'node' && node.getString(0) === 'implicit_arg_desc');
    if (list?.kind === 'node') counts.set(entry.getValue(0), list.operands.length - 1);
  }
  return counts;
});

/** A name counts only where no metadata says that the program declared the argument. */
function isImplicit({ parent, index, name }: Argument): boolean {
  const added = implicitCounts(parent.module).get(parent);
  if (added !== undefined) return index >= parent.arguments.length - added;
  const declared = parent.getMetadata('kernel_arg_addr_space')?.operands.length ?? 0;
  return (
    parent.callingConvention === 'spir_kernel' && index >= declared && /^(localId[XYZ]|privateBase)\d*$/.test(name)
  );
}

/** The local ids are the only implicit arguments of 16 bits. */
function localIdsOf(kernel: IrFunction): Argument[] {
  return kernel.arguments.filter((each) => each.type.kind === 'integer' && each.type.bits === 16 && isImplicit(each));
}

export const igcModel: WorkItemModel = {
  name: 'igc',
  call(call, { name, isDeclaration }) {
    if (!isDeclaration || !name.startsWith(LIBRARY_PREFIX)) return undefined;
    const known = LIBRARY.operationOf(name.slice(LIBRARY_PREFIX.length), call);
    return known ?? (/barrier|work_group/.test(name) ? undefined : PER_WORK_ITEM);
  },
  argument(argument) {
    const { name, type, parent } = argument;
    if (name.startsWith('impl.arg.llvm.genx.local.id')) return { kind: 'query', query: 'local-id' };
    if (!isImplicit(argument)) return undefined;
    if (type.kind === 'pointer' && type.addressSpace === 0) return varying('points to private memory');
    const ids = localIdsOf(parent);
    if (!ids.includes(argument)) return varying('is an argument that the compiler added', 'workgroup');
    const letter = /^localId([XYZ])/.exec(name)?.[1];
    if (letter === undefined && ids.length !== 3) return varying('is the local id');
    return { kind: 'query', query: 'local-id', dimension: letter ? 'XYZ'.indexOf(letter) : ids.indexOf(argument) };
  },
};
