/** PTX's special registers, as one multiprocessor without clusters has them. */
import type { Emitter, LaunchContext, Register, WorkItemQuery } from '@gpuir/ir-analysis';
import { lookUp } from '../built-in.js';
import { LANE_MASKS } from './bit-functions.js';

const QUERIES: Readonly<Record<string, WorkItemQuery>> = {
  ...{ tid: 'local-id', ntid: 'local-size', ctaid: 'group-id', nctaid: 'group-count' },
  ...{ clusterid: 'group-id', nclusterid: 'group-count', laneid: 'subgroup-local-id', warpid: 'subgroup-id' },
  ...{ nwarpid: 'subgroup-count', warpsize: 'max-subgroup-size', WARP_SZ: 'max-subgroup-size' },
};

const ZEROS = /^(smid|gridid|envreg\d+|pm\d|clock_hi|globaltimer_hi|is_explicit_cluster|cluster_cta(id|rank))$/;
const ONES = /^(nsmid|cluster_ncta(id|rank))$/;

/** What the driver sets aside for cooperative groups: in shared memory, and for a grid's barrier. */
const RESERVED_BYTES = 1024;

export class SpecialRegisters {
  private ticks = 0;

  constructor(private readonly context: LaunchContext) {}

  /** `spelling` is without `%`. The result is an integer of whatever width suits it. */
  read(spelling: string, emit: Emitter): Register | undefined {
    const { i8, i32, i64 } = emit.types;
    const [, name, axis = 'x'] = /^(.*?)(?:\.([xyzw]))?$/s.exec(spelling.replace(/^(cluster|lanemask)\./, '$1_'))!;
    const query = lookUp(QUERIES, name);
    if (query !== undefined) return emit.query(query, 'xyzw'.indexOf(axis));
    const mask = name.startsWith('lanemask_') ? lookUp(LANE_MASKS, name.slice('lanemask_'.length)) : undefined;
    if (mask !== undefined) return emit.apply(mask, i32, [emit.query('subgroup-local-id')]);
    // The clock ticks when it is read, so a loop that waits for it ends.
    if (/^(clock(64)?|globaltimer(_lo)?)$/.test(name)) return emit.perform(() => (this.ticks += 100), i64, [])[0];
    if (name === 'dynamic_smem_size' || name === 'total_smem_size')
      return emit.constant(i32, this.context.sharedMemory);
    if (name.startsWith('reserved_smem_offset')) {
      const reserved = this.context.allocate('the reserved shared memory', new Uint8Array(RESERVED_BYTES), 'group');
      return emit.reinterpret([emit.pointer(reserved, emit.types.pointer(i8, 3))], i32)[0];
    }
    if (name === 'envreg1' || name === 'envreg2') {
      const workspace = this.context.allocate("the grid's workspace", new Uint8Array(RESERVED_BYTES));
      return emit.reinterpret([emit.pointer(workspace, emit.types.pointer(i8))], emit.types.vector(i32, 2))[
        name === 'envreg1' ? 1 : 0
      ];
    }
    return ZEROS.test(name) || ONES.test(name) ? emit.constant(i32, Number(ONES.test(name))) : undefined;
  }
}
