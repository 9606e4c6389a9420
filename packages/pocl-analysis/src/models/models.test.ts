import { WorkItems } from '@gpuir/ir-analysis';
import { parseModule } from '@gpuir/ir-parser';
import { Registry, runRules } from '@gpuir/pass-registry';
import plugin from '../index.js';
import { models } from './models.js';

const TARGETS = {
  spir: ['spir64', 'spir_kernel', 'call i32 @_Z12get_local_idj(i32 0)', 'call i32 @_Z12get_group_idj(i32 0)'],
  ptx: [
    'nvptx64',
    'ptx_kernel',
    'call i32 @llvm.nvvm.read.ptx.sreg.tid.x()',
    'call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()',
  ],
  triton: ['', 'ptx_kernel', 'call i32 @llvm.nvvm.read.ptx.sreg.tid.x()', 'add i32 0, 0'],
  amd: ['amdgcn', 'amdgpu_kernel', 'call i32 @llvm.amdgcn.workitem.id.x()', 'call i32 @llvm.amdgcn.workgroup.id.x()'],
};
const registry = new Registry([plugin]);

/** A kernel that runs `guarded` if `condition`, an `i32`, is zero. Whatever is called gets declared. */
function kernel(target: keyof typeof TARGETS, condition: string, guarded: string) {
  const [triple, convention, id, group] = TARGETS[target];
  const body = `%id = ${id}\n%group = ${group}\n%c = ${condition}\n%go = icmp eq i32 %c, 0
    br i1 %go, label %then, label %end\nthen:\n${guarded}\nbr label %end\nend:\nret void`;
  const declarations = [...body.matchAll(/call (\w+) (@[\w.]+)\((.*)\)/g)].map(([, type, name, args]) => {
    return `declare ${type} ${name}(${args.replace(/ [^ ,]+(?=,|$)/g, '')}) convergent`;
  });
  const parameters = 'i32 %n, ptr addrspace(1) %p, ptr addrspace(3) %s';
  return parseModule(`target triple = "${triple}"\n${[...new Set(declarations)].join('\n')}
    define ${convention} void @k(${parameters}) {\n${body}\n}`);
}

function verdict(...args: Parameters<typeof kernel>) {
  const [{ findings, unchecked }] = runRules(kernel(...args), registry);
  return findings.length > 0 ? 'finding' : unchecked.length > 0 ? 'unchecked' : 'clean';
}

const asm = (text: string) => `call void asm sideeffect "${text}", ""()`;
const [BY_THREAD, BY_GROUP, BY_NOTHING] = ['add i32 %id, 0', 'add i32 %group, 0', 'add i32 %n, 0'];

test.each([
  ['spir', 'call void @_Z18work_group_barrierj(i32 1)', 'finding', 'clean'],
  ['spir', 'call void @_Z31intel_work_group_barrier_arrivej(i32 1)', 'finding', 'clean'],
  ['spir', 'call i32 @_Z29work_group_scan_inclusive_addi(i32 1)', 'finding', 'clean'],
  ['spir', 'call void @_Z17sub_group_barrierj(i32 1)', 'clean', 'clean'],
  ['spir', 'call void @_Z9mem_fencej(i32 1)', 'clean', 'clean'],
  ['spir', 'call i32 @_Z17__spirv_GroupSMaxiii(i32 2, i32 0, i32 1)', 'finding', 'clean'],
  ['spir', 'call i32 @_Z17__spirv_GroupSMaxiii(i32 3, i32 0, i32 1)', 'clean', 'clean'],
  ['spir', 'call void @_Z22__spirv_ControlBarrieriii(i32 1, i32 1, i32 0)', 'finding', 'finding'],
  ['spir', 'call void @_Z23__spirv_GroupUnheardOfii(i32 2)', 'unchecked', 'unchecked'],
  ['spir', 'call i32 @printf(ptr null)', 'clean', 'clean'],
  ['spir', 'call void @__helper()', 'unchecked', 'unchecked'],
  ['spir', asm('anything'), 'unchecked', 'unchecked'],
  ['spir', asm(''), 'clean', 'clean'],
  ['ptx', 'call void @llvm.nvvm.barrier.sync(i32 0)', 'finding', 'clean'],
  ['ptx', 'call void @_Z14__barrier_syncj(i32 0)', 'finding', 'clean'],
  ['ptx', 'call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 1, i32 64)', 'clean', 'clean'],
  ['ptx', 'call void @llvm.nvvm.barrier.cluster.arrive.relaxed()', 'finding', 'finding'],
  ['ptx', 'call void @llvm.nvvm.bar.warp.sync(i32 -1)', 'clean', 'clean'],
  ['ptx', 'call void @llvm.nvvm.barrier.unheard.of()', 'unchecked', 'unchecked'],
  ['ptx', 'call float @_Z4stepff(float 0.0, float 0.0)', 'unchecked', 'unchecked'],
  ['ptx', asm('membar.gl; /* wait */ barrier.sync.aligned 1;'), 'finding', 'clean'],
  ['ptx', asm('barrier.cluster.arrive;\\0Abarrier.cluster.wait;'), 'finding', 'finding'],
  ['ptx', asm('bar.sync 1, 64;'), 'clean', 'clean'],
  ['ptx', asm('// bar.sync 0;\\0Amembar.cta;'), 'clean', 'clean'],
  ['ptx', asm('{ .reg .pred p; @p bar.sync 0; }'), 'unchecked', 'unchecked'],
  ['ptx', asm('call helper;'), 'unchecked', 'unchecked'],
  ['triton', asm('bar.sync 0;'), 'finding', 'clean'],
  ['amd', 'call void @llvm.amdgcn.s.barrier.wait(i16 -3)', 'finding', 'finding'],
  ['amd', 'call void @llvm.amdgcn.s.barrier.signal(i32 -3)', 'clean', 'clean'],
  ['amd', 'call void @__ockl_grid_sync()', 'finding', 'finding'],
  ['amd', asm('s_waitcnt lgkmcnt(0)\\0As_barrier'), 'finding', 'clean'],
  ['amd', asm('s_barrier_signal -1\\0As_barrier_wait 0xffff'), 'finding', 'clean'],
  ['amd', asm('s_waitcnt vmcnt(0) ; s_barrier'), 'clean', 'clean'],
  ['amd', asm('s_swappc_b64 s[30:31], s[4:5]'), 'unchecked', 'unchecked'],
] as const)('%s: %s, reached by some threads, is %s, and by some groups %s', (target, call, byThread, byGroup) => {
  expect([verdict(target, BY_THREAD, call), verdict(target, BY_GROUP, call)]).toEqual([byThread, byGroup]);
});

test.each([
  ['ptx', 'call i32 @__nv_float2int_rz(float 1.0)', true],
  ['ptx', 'call i32 @__nv_unheard_of(i32 %n)', false],
  ['ptx', 'call i32 @llvm.nvvm.barrier0.popc(i32 %id)', true],
  ['ptx', 'call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %id, i32 0, i32 31)', false],
  ['ptx', 'call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %n, i32 %id, i32 31)', true],
  ['ptx', 'call i32 asm "mov.u32 $0, %ntid.x;", "=r"()', true],
  ['ptx', 'call i32 asm "mov.u32 $0, %laneid;", "=r"()', false],
  ['ptx', 'call i32 asm "add.u32 $0, %tid.x, $1;", "=r,r"(i32 %n)', false],
  ['ptx', 'call i32 asm "{ .reg .u32 %t; mov.u32 %t, $1; brev.b32 $0, %t; }", "=r,r"(i32 %n)', true],
  ['ptx', 'call i32 asm "addc.u32 $0, $1, 0;", "=r,r"(i32 %n)', false],
  ['ptx', 'call i32 asm "ld.global.b32 $0, [$1];", "=r,l"(ptr addrspace(1) %p)', true],
  ['ptx', 'call i32 asm "ld.local.b32 $0, [$1];", "=r,r"(i32 %n)', false],
  ['ptx', 'call i32 asm "atom.global.add.u32 $0, [$1], 1;", "=r,l"(ptr addrspace(1) %p)', false],
  ['ptx', 'call i32 asm "{ .reg .pred p; setp.ne.u32 p, $1, 0; bar.red.popc.u32 $0, 0, p; }", "=r,r"(i32 %id)', true],
  ['ptx', 'call i32 asm "", "=r,0"(i32 %n)', true],
  ['amd', 'call i32 asm "v_add_u32 $0, $1, 1", "=v,v"(i32 %n)', true],
  ['amd', 'call i32 asm "v_mbcnt_lo_u32_b32 $0, -1, 0", "=v"()', false],
  ['amd', 'call i32 asm "v_mov_b32 $0, v0", "=v"()', false],
  ['amd', 'call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)', false],
  ['spir', 'call i32 @_Z21work_group_reduce_addi(i32 %id)', true],
  ['spir', 'call i32 @_Z20sub_group_reduce_addi(i32 %n)', false],
  ['spir', 'call i32 @_Z20sub_group_reduce_maxi(i32 %n)', true],
] as const)('%s: %s is uniform: %s', (target, value, isUniform) => {
  const barrier = { ptx: '@llvm.nvvm.barrier0()', amd: '@llvm.amdgcn.s.barrier()', spir: '@_Z7barrierj(i32 1)' }[
    target
  ];
  expect(verdict(target, value, `call void ${barrier}`)).toBe(isUniform ? 'clean' : 'finding');
});

test.each([
  ['call i32 @_Z20work_group_broadcastim(i32 %id, i32 %n)', 'clean'],
  ['call i32 @_Z20work_group_broadcastim(i32 %n, i32 %id)', 'finding'],
  ['call ptr @_Z21async_work_group_copyx(ptr addrspace(3) null, ptr addrspace(1) null, i32 %id, ptr null)', 'finding'],
  ['call void @_Z18work_group_barrierj(i32 %id)', 'finding'],
])('the arguments of %s give: %s', (call, expected) => {
  expect(verdict('spir', BY_NOTHING, call.replace(/ addrspace\(\d\)/g, ''))).toBe(expected);
});

test('a row says what a launch needs', () => {
  const calls = 'call void @_Z7barrierj(i32 2)\ncall i32 @_Z21work_group_reduce_minj(i32 %n)';
  const module = kernel('spir', BY_NOTHING, calls);
  const workItems = new WorkItems(module, models);
  const [fn] = workItems.kernels();
  const [barrier, minimum] = fn.blocks()[1].instructions();
  expect(workItems.call(barrier)).toMatchObject({ kind: 'barrier', scope: 'workgroup', fences: ['global'] });
  expect(workItems.call(minimum)).toMatchObject({ fences: [], computes: { name: 'reduce', operator: 'umin' } });
  expect([0, 1, 2, 3, 4].map((space) => workItems.memoryKind(space)).join()).toBe(
    'private,global,constant,group,generic',
  );
});

test.each([
  ['define spir_kernel void @k() !reqd_work_group_size !{i32 8, i32 2, i32 1}', '', [8, 2, 1], undefined],
  [
    'define void @k()',
    '!opencl.kernels = !{!0}\n!0 = !{ptr @k, !{!"reqd_work_group_size", i32 4, i32 1, i32 1}}',
    [4, 1, 1],
    undefined,
  ],
  ['define ptx_kernel void @k() "nvvm.reqntid"="16,4" "nvvm.maxntid"="64"', '', [16, 4, 1], 64],
  [
    'define void @k()',
    '!nvvm.annotations = !{!0}\n!0 = !{ptr @k, !"kernel", i32 1, !"reqntidx", i32 32}',
    [32, 1, 1],
    undefined,
  ],
  ['define amdgpu_kernel void @k() "amdgpu-flat-work-group-size"="1,256"', '', undefined, 256],
  ['define void @k() "hlsl.shader"="compute" "hlsl.numthreads"="8,8,1"', '', [8, 8, 1], undefined],
])('%s %s states its size', (header, metadata, size, most) => {
  const workItems = new WorkItems(parseModule(`${header} { ret void }\n${metadata}`), models);
  const [fn] = workItems.kernels();
  expect([workItems.groupSize(fn), workItems.maxGroupSize(fn)]).toEqual([size, most]);
});
