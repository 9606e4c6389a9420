/** How Intel's compilers spell kernels, ids and barriers: `llvm.genx.*`, `llvm.genx.GenISA.*` and ESIMD's `__esimd_*`. */
import {
  BuiltInTable,
  type Collective,
  type MemoryKind,
  perModule,
  type WorkItemModel,
  type WorkItemOperation,
  type WorkItemQuery,
} from '@gpuir/ir-analysis';
import type { Argument, CallSite, IrFunction, Module, Value } from '@gpuir/ir-core';

const PREFIX = 'llvm.genx.';
/** ESIMD's functions become the intrinsics of the same names. Most are templates, so they are mangled. */
const ESIMD = /^(?:_Z(\d+))?__esimd_/;

/** By address space. */
const MEMORY: readonly MemoryKind[] = ['private', 'global', 'constant', 'group', 'generic'];

const PURE: WorkItemOperation = { kind: 'pure' };
const BARRIER: WorkItemOperation = { kind: 'barrier', scope: 'workgroup' };
const PER_THREAD: WorkItemOperation = {
  kind: 'varying',
  reason: 'is an intrinsic that gives each thread its own result',
};
const FROM_MEMORY: WorkItemOperation = { kind: 'varying', reason: 'reads memory', uniformIn: 'workgroup' };
const PRIVATE_BASE: WorkItemOperation = { kind: 'varying', reason: 'points to private memory' };

const query = (name: WorkItemQuery): WorkItemOperation => ({ kind: 'query', query: name });
const acrossLanes = (computes: Collective): WorkItemOperation => ({ kind: 'collective', scope: 'subgroup', computes });

/** A split barrier's flag is 1 to signal and 0 to wait. */
function half(flag: Value): 'arrive' | 'wait' | undefined {
  return flag.kind !== 'int' ? undefined : flag.unsigned === 0n ? 'wait' : 'arrive';
}

// prettier-ignore
const SIGNED_OR_NOT = ['add', 'add3', 'avg', 'dp4a', 'mad', 'mul', 'shl', 'trunc'].flatMap((name) =>
  ['ss', 'su', 'us', 'uu'].map((signs) => signs + name),
);

// prettier-ignore
const COMPUTATIONS = [
  ...SIGNED_OR_NOT,
  'rdregion', 'rdregioni', 'rdregionf', 'wrregion', 'wrregioni', 'wrregionf', 'rdpredregion', 'wrpredregion',
  'wrpredpredregion', 'wrconstregion', 'constanti', 'constantf', 'constantpred', 'convert', 'abs', 'absf', 'absi', 'add3',
  'add3c', 'addc', 'all', 'any', 'bf', 'bfi', 'bfn', 'bfrev', 'cbit', 'cos', 'dp2', 'dp3', 'dp4', 'dph', 'exp', 'fbl',
  'fmax', 'fmin', 'fptosi', 'fptoui', 'frc', 'hf8', 'ieee', 'inv', 'line', 'log', 'lrp', 'lzd', 'pln', 'pow', 'qf', 'rndd',
  'rnde', 'rndu', 'rndz', 'rol', 'ror', 'rsqrt', 'sat', 'sbfe', 'sfbh', 'simad', 'sin', 'smadw', 'smax', 'smin', 'smulh',
  'sqrt', 'srnd', 'subb', 'tf32', 'ubfe', 'ufbh', 'uimad', 'umadw', 'umax', 'umin', 'umulh', 'dpas', 'dpas2',
  'address.convert', 'pack.mask', 'unpack.mask', 'slm.init',
];

// prettier-ignore
const LOADS = [
  'svm.block.ld', 'svm.gather', 'svm.gather4', 'oword.ld', 'media.ld', 'transpose.ld', 'gather.scaled', 'gather.scaled2',
  'gather.masked', 'gather4', 'lsc.load', 'lsc.load2d', 'load', 'sample', 'slm.block.ld', 'slm.gather.ld', 'gather.ld',
];

// prettier-ignore
const SCALAR_COMPUTATIONS = [
  'RuntimeValue', 'imulH', 'umulH', 'uaddc', 'usubb', 'bfrev', 'ibfe', 'ubfe', 'bfi', 'fsat', 'rsq', 'frc', 'fma', 'firstbitHi',
  'firstbitLo', 'firstbitShi', 'f32tof16', 'ftof', 'itof', 'uitof', 'add', 'mul', 'dp4a', 'GetBufferPtr', 'pair', 'ptr',
  'bitcastfromstruct', 'bitcasttostruct',
];

// prettier-ignore
const SCALAR_LOADS = [
  'ldraw', 'ldraw_indexed', 'ldrawvector', 'ldrawvector_indexed', 'ldstructured', 'ldptr', 'typedread', 'resinfoptr',
  'sampleLptr',
];

const INTRINSICS = new BuiltInTable(
  [PURE, COMPUTATIONS],
  [FROM_MEMORY, LOADS],
  [query('local-id'), ['local.id', 'local.id16']],
  BuiltInTable.dimensions('local.id.', 'local-id'),
  BuiltInTable.dimensions('local.size.', 'local-size'),
  BuiltInTable.dimensions('group.id.', 'group-id'),
  BuiltInTable.dimensions('group.count.', 'group-count'),
  [{ ...BARRIER, count: 'unknown' }, ['nbarrier', 'raw.send.nbarrier', 'GenISA.threadgroupnamedbarriers']],
  [PURE, SCALAR_COMPUTATIONS.map((name) => `GenISA.${name}`)],
  [FROM_MEMORY, SCALAR_LOADS.map((name) => `GenISA.${name}`)],
  BuiltInTable.dimensions('GenISA.getLocalID.', 'local-id', 'XYZ'),
  [{ kind: 'collective', scope: 'subgroup' }, ['GenISA.WaveAll', 'GenISA.WaveBallot']],
  [
    (_, value, lane): WorkItemOperation => acrossLanes({ name: 'shuffle', mode: 'index', value, lane }),
    ['GenISA.WaveBroadcast', 'GenISA.WaveShuffleIndex'],
  ],
  [{ kind: 'fence', scope: 'grid' }, ['fence', 'lsc.fence', 'GenISA.memoryfence', 'GenISA.LSCFence']],
  {
    'local.size': query('local-size'),
    'group.count': query('group-count'),
    barrier: BARRIER,
    sbarrier: (_, flag) => ({ ...BARRIER, phase: half(flag) }),
    'nbarrier.init': PURE,
    'GenISA.simdLaneId': query('subgroup-local-id'),
    'GenISA.simdSize': query('max-subgroup-size'),
    'GenISA.threadgroupbarrier': BARRIER,
    'GenISA.threadgroupbarrier.signal': { ...BARRIER, phase: 'arrive' },
    'GenISA.threadgroupbarrier.wait': { ...BARRIER, phase: 'wait' },
    'GenISA.wavebarrier': { kind: 'barrier', scope: 'subgroup' },
    'GenISA.WorkGroupAny': (_, value) => ({ ...BARRIER, computes: { name: 'any', value } }),
  },
);

function operationOf(call: CallSite, { name, isDeclaration }: IrFunction): WorkItemOperation | undefined {
  if (name.startsWith(PREFIX)) {
    // IGC writes the parts of some names with a dot in one release, and with an underscore in another.
    const rest = name.slice(PREFIX.length).replace(/(barriers?)_/, '$1.');
    return INTRINSICS.operationOf(rest, call) ?? (/barrier|WorkGroup/i.test(rest) ? undefined : PER_THREAD);
  }
  const match = isDeclaration ? ESIMD.exec(name) : null;
  if (match === null) return undefined;
  const end = match[1] === undefined ? undefined : '_Z'.length + match[1].length + Number(match[1]);
  const rest = name.slice(match[0].length, end).replaceAll('_', '.');
  return INTRINSICS.operationOf(rest, call) ?? (rest.includes('barrier') ? undefined : PER_THREAD);
}

/** Each kernel, with the kinds of its arguments if `!genx.kernels` lists them. */
const kernelsOf = perModule((module: Module) => {
  const listed = new Map(module.getNamedMetadata('genx.kernels').map((node) => [node.getValue(0), node.getNode(2)]));
  const kernels = module.functions().filter((fn) => listed.has(fn) || fn.attributes.fn.has('CMGenxMain'));
  return new Map(kernels.map((fn) => [fn, listed.get(fn)]));
});

/** By an argument's kind in `!genx.kernels`, less its low three bits. */
const IMPLICIT_ARGUMENTS: Readonly<Record<number, WorkItemOperation>> = {
  1: query('local-size'),
  2: query('group-count'),
  3: query('local-id'),
  12: PRIVATE_BASE,
};

/** The vector compiler passes what an intrinsic gives as an argument, which has a name that no program can use. */
function argumentOf({ parent, index, name }: Argument): WorkItemOperation | undefined {
  if (name.startsWith('impl.arg.llvm.genx.local.id')) return query('local-id');
  if (name.startsWith('impl.arg.private.base')) return PRIVATE_BASE;
  const kind = kernelsOf(parent.module).get(parent)?.getNumber(index);
  if (kind !== undefined) return IMPLICIT_ARGUMENTS[kind >> 3];
  const letter = parent.attributes.fn.has('CMGenxMain') ? /^localId([XYZ])$/.exec(name)?.[1] : undefined;
  return letter === undefined ? undefined : { kind: 'query', query: 'local-id', dimension: 'XYZ'.indexOf(letter) };
}

/** GenX's work-item model, for `pocl-vua` and the `divergent-barrier` rule. */
export const genxWorkItemModel: WorkItemModel = {
  name: 'genx',
  kernels: (module) => [...kernelsOf(module).keys()],
  call: operationOf,
  argument: argumentOf,
  memoryKind: (addressSpace, module) =>
    module.triple.startsWith('genx') || kernelsOf(module).size > 0 ? (MEMORY[addressSpace] ?? 'global') : undefined,
};
