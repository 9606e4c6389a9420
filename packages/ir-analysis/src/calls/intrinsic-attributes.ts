/**
 * The attributes that LLVM gives an intrinsic whatever its declaration says. Each name stands for itself and for
 * all that continue it after a dot, and the longest that fits decides.
 */
import type { IrFunction } from '@gpuir/ir-core';
import type { CallMeaning } from './call-model.js';

/** `convergent` or `noduplicate` in some release, or dependent on the other lanes although LLVM does not say so. */
// prettier-ignore
const CONVERGENT: readonly string[] = [
  'AMDGPU.barrier', 'amdgcn.ballot', 'amdgcn.call.whole.wave', 'amdgcn.cluster.load', 'amdgcn.cooperative.atomic',
  'amdgcn.cs.chain', 'amdgcn.cvt.scale', 'amdgcn.ds', 'amdgcn.else', 'amdgcn.end.cf', 'amdgcn.endpgm', 'amdgcn.fcmp',
  'amdgcn.flat.load.monitor', 'amdgcn.global.load', 'amdgcn.icmp', 'amdgcn.if', 'amdgcn.iglp.opt',
  'amdgcn.image.gather4', 'amdgcn.image.getlod', 'amdgcn.image.sample', 'amdgcn.init', 'amdgcn.inverse.ballot',
  'amdgcn.kill', 'amdgcn.live.mask', 'amdgcn.loop', 'amdgcn.mfma', 'amdgcn.mov', 'amdgcn.permlane',
  'amdgcn.permlane16', 'amdgcn.permlane32.swap', 'amdgcn.permlane64', 'amdgcn.permlanex16', 'amdgcn.ps.live',
  'amdgcn.readfirstlane', 'amdgcn.readlane', 'amdgcn.s.barrier', 'amdgcn.s.bitreplicate', 'amdgcn.s.cluster.barrier',
  'amdgcn.s.get.barrier.state', 'amdgcn.s.get.named.barrier.state', 'amdgcn.s.quadmask', 'amdgcn.s.wakeup.barrier',
  'amdgcn.s.wqm', 'amdgcn.sched', 'amdgcn.set.inactive', 'amdgcn.smfmac', 'amdgcn.softwqm', 'amdgcn.strict',
  'amdgcn.swmmac', 'amdgcn.tensor', 'amdgcn.unreachable', 'amdgcn.update.dpp', 'amdgcn.wave', 'amdgcn.wmma',
  'amdgcn.wqm', 'amdgcn.writelane', 'amdgcn.wwm', 'cuda.syncthreads', 'dx.all.memory.barrier', 'dx.ddx', 'dx.ddy',
  'dx.device.memory.barrier', 'dx.group.memory.barrier.with.group.sync', 'dx.load.input', 'dx.quad', 'dx.store.output',
  'dx.wave', 'experimental.convergence', 'genx.GenISA.threadgroupbarrier', 'genx.barrier', 'genx.nbarrier',
  'genx.sbarrier', 'genx.simdcf', 'loop.decrement', 'nvvm.activemask', 'nvvm.bar', 'nvvm.barrier', 'nvvm.barrier0',
  'nvvm.cp.async.bulk', 'nvvm.cp.async.mbarrier.arrive', 'nvvm.elect.sync', 'nvvm.exit', 'nvvm.ldmatrix.sync.aligned',
  'nvvm.match', 'nvvm.mbarrier', 'nvvm.mma', 'nvvm.movmatrix', 'nvvm.nanosleep', 'nvvm.pm.event.mask',
  'nvvm.redux.sync', 'nvvm.setmaxnreg', 'nvvm.shfl', 'nvvm.stmatrix.sync.aligned', 'nvvm.tcgen05', 'nvvm.vote',
  'nvvm.wgmma', 'nvvm.wmma', 'r600.group.barrier', 'set.loop.iterations', 'spv.all.memory.barrier', 'spv.ddx',
  'spv.ddy', 'spv.device.memory.barrier', 'spv.fwidth', 'spv.group.memory.barrier.with.group.sync', 'spv.quad',
  'spv.subgroup.prefix.bit.count', 'spv.wave', 'start.loop.iterations', 'test.set.loop.iterations',
  'test.start.loop.iterations',
];

/** The exceptions among those. */
// prettier-ignore
const NOT_CONVERGENT: readonly string[] = [
  'amdgcn.cluster.load.async.to.lds', 'amdgcn.ds.add.gs.reg.rtn', 'amdgcn.ds.bvh.stack', 'amdgcn.ds.ordered',
  'amdgcn.ds.sub.gs.reg.rtn', 'amdgcn.global.load.async.to.lds', 'amdgcn.global.load.lds', 'amdgcn.image.gather4.c.l',
  'amdgcn.image.gather4.c.lz', 'amdgcn.image.gather4.l', 'amdgcn.image.gather4.lz', 'amdgcn.image.sample.c.cd',
  'amdgcn.image.sample.c.d', 'amdgcn.image.sample.c.l', 'amdgcn.image.sample.c.lz', 'amdgcn.image.sample.cd',
  'amdgcn.image.sample.d', 'amdgcn.image.sample.l', 'amdgcn.image.sample.lz', 'amdgcn.wave.id',
  'nvvm.cp.async.bulk.commit.group', 'nvvm.cp.async.bulk.wait.group', 'nvvm.tcgen05.fence', 'nvvm.tcgen05.mma',
];

// prettier-ignore
const WITHOUT_MEMORY: readonly string[] = [
  'amdgcn.workitem.id', 'amdgcn.workgroup.id', 'amdgcn.dispatch.ptr', 'amdgcn.dispatch.id', 'amdgcn.implicitarg.ptr',
  'amdgcn.kernarg.segment.ptr', 'amdgcn.queue.ptr', 'amdgcn.wavefrontsize', 'amdgcn.mbcnt', 'amdgcn.rcp', 'amdgcn.rsq',
  'amdgcn.sqrt', 'amdgcn.sin', 'amdgcn.cos', 'amdgcn.log', 'amdgcn.exp2', 'amdgcn.fract', 'amdgcn.frexp',
  'amdgcn.fmed3', 'amdgcn.class', 'amdgcn.div.scale', 'amdgcn.div.fmas', 'amdgcn.div.fixup', 'amdgcn.trig.preop',
  'amdgcn.ubfe', 'amdgcn.sbfe', 'amdgcn.mul.i24', 'amdgcn.mul.u24', 'amdgcn.alignbyte', 'amdgcn.perm',
  'amdgcn.cvt.pkrtz', 'amdgcn.fdot2', 'amdgcn.sdot2', 'amdgcn.sdot4', 'amdgcn.udot2', 'amdgcn.udot4',
  'amdgcn.is.shared', 'amdgcn.is.private', 'nvvm.read.ptx.sreg.tid', 'nvvm.read.ptx.sreg.ntid',
  'nvvm.read.ptx.sreg.ctaid', 'nvvm.read.ptx.sreg.nctaid', 'nvvm.read.ptx.sreg.warpsize', 'nvvm.read.ptx.sreg.laneid',
  'nvvm.read.ptx.sreg.lanemask', 'nvvm.fmin', 'nvvm.fmax', 'nvvm.fabs', 'nvvm.fma', 'nvvm.mul24', 'nvvm.mulhi',
  'nvvm.prmt', 'nvvm.sad', 'nvvm.sqrt', 'nvvm.rsqrt', 'nvvm.rcp', 'nvvm.ex2', 'nvvm.lg2', 'nvvm.sin', 'nvvm.cos',
  'nvvm.floor', 'nvvm.ceil', 'nvvm.trunc', 'nvvm.round', 'nvvm.saturate', 'nvvm.add', 'nvvm.mul', 'nvvm.div',
  'nvvm.isspacep', 'r600.read', 'dx.thread.id', 'dx.group.id', 'dx.flattened.thread.id.in.group', 'spv.thread.id',
  'spv.group.id', 'spv.flattened.thread.id.in.group', 'smul.fix', 'umul.fix', 'sincospi', 'clmul', 'fptrunc.round',
  'arithmetic.fence', 'vector.extract', 'vector.insert', 'vector.reverse', 'vector.splice', 'matrix.multiply',
  'matrix.transpose', 'get.active.lane.mask', 'stepvector', 'ssa.copy',
];

// prettier-ignore
const ONLY_READING: readonly string[] = [
  'amdgcn.image.load', 'nvvm.tex', 'nvvm.tld4', 'nvvm.suld', 'masked.load', 'masked.gather', 'masked.expandload',
];

/** The targets where an intrinsic that is newer than these lists may well be convergent. */
const GPU_INTRINSIC = /^llvm\.(amdgcn|nvvm|dx|spv|r600|genx)\./;

const LANE_DEPENDENT: CallMeaning = { convergent: true };
const AS_DECLARED: CallMeaning = {};

let table: Map<string, CallMeaning> | undefined;

function rowFor(name: string): CallMeaning | undefined {
  const rows = (names: readonly string[], meaning: CallMeaning): [string, CallMeaning][] =>
    names.map((each) => [`llvm.${each}`, meaning]);
  table ??= new Map([
    ...rows(CONVERGENT, LANE_DEPENDENT),
    ...rows(NOT_CONVERGENT, AS_DECLARED),
    ...rows(WITHOUT_MEMORY, { memory: 'none', removable: true }),
    ...rows(ONLY_READING, { memory: 'read', removable: true }),
  ]);
  for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1)) {
    const row = table.get(name.slice(0, end));
    if (row !== undefined) return row;
  }
  return undefined;
}

const known = new WeakMap<IrFunction, { readonly name: string; readonly row: CallMeaning | undefined }>();

/** What holds of the intrinsic beyond the attributes that its declaration spells. */
export function impliedMeaningOf(intrinsic: IrFunction): CallMeaning | undefined {
  const { name, attributes } = intrinsic;
  let entry = known.get(intrinsic);
  if (entry?.name !== name) known.set(intrinsic, (entry = { name, row: rowFor(name) }));
  if (entry.row === LANE_DEPENDENT) return entry.row;
  // A declaration that a compiler printed says what holds in its own release, and says it more exactly.
  if (attributes.fn.has('nounwind') || entry.row === AS_DECLARED) return undefined;
  return entry.row ?? (GPU_INTRINSIC.test(name) ? LANE_DEPENDENT : undefined);
}
