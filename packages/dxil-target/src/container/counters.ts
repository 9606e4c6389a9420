/** Counts a shader's instructions by kind, for `!dx.counters`, which Direct3D's reflection reports. */
import { pointerSourceOf } from '@gpuir/ir-analysis';
import type { Instruction, Module, Value } from '@gpuir/ir-core';
import { isGroupShared } from '../needs/group-shared.js';
import { dxilOperationOf } from '../operations/operations.js';

/** The opcodes and operations that each counter takes in. */
// prettier-ignore
const COUNTED: Readonly<Record<string, readonly string[]>> = {
  atomic: ['cmpxchg', 'atomicrmw', 'BufferUpdateCounter', 'AtomicBinOp', 'AtomicCompareExchange'],
  barrier: ['Barrier', 'BarrierByMemoryType', 'BarrierByMemoryHandle', 'BarrierByNodeRecordHandle'],
  fence: ['fence'],
  floats: [
    'fadd', 'fsub', 'fmul', 'fdiv', 'frem', 'fptoui', 'fptosi', 'uitofp', 'sitofp', 'fptrunc', 'fpext', 'fcmp',
    'FAbs', 'Saturate', 'IsNaN', 'IsInf', 'IsFinite', 'IsNormal', 'Cos', 'Sin', 'Tan', 'Acos', 'Asin', 'Atan', 'Hcos',
    'Hsin', 'Htan', 'Exp', 'Frc', 'Log', 'Sqrt', 'Rsqrt', 'Round_ne', 'Round_ni', 'Round_pi', 'Round_z', 'FMax', 'FMin',
    'Fma', 'Dot2', 'Dot3', 'Dot4', 'Dot2AddHalf', 'FDot',
  ],
  gs_cut: ['CutStream', 'EmitThenCutStream'],
  gs_emit: ['EmitStream', 'EmitThenCutStream'],
  ints: [
    'add', 'sub', 'mul', 'sdiv', 'srem', 'ashr', 'trunc', 'sext', 'icmp',
    'IMax', 'IMin', 'IMul', 'IMad', 'Ibfe', 'Dot4AddI8Packed', 'VectorReduceAnd', 'VectorReduceOr',
  ],
  sig_ld: ['LoadInput', 'LoadOutputControlPoint', 'LoadPatchConstant'],
  sig_st: ['StoreOutput', 'StorePatchConstant', 'StoreVertexOutput', 'StorePrimitiveOutput'],
  tex_bias: ['SampleBias'],
  tex_cmp: ['SampleCmp', 'SampleCmpLevelZero', 'SampleCmpLevel', 'SampleCmpGrad', 'SampleCmpBias', 'TextureGatherCmp'],
  tex_grad: ['SampleGrad'],
  tex_load: ['TextureLoad', 'BufferLoad', 'RawBufferLoad', 'RawBufferVectorLoad'],
  tex_norm: ['Sample', 'SampleLevel', 'TextureGather', 'TextureGatherRaw'],
  tex_store: [
    'TextureStore', 'TextureStoreSample', 'BufferStore', 'RawBufferStore', 'RawBufferVectorStore',
    'WriteSamplerFeedback', 'WriteSamplerFeedbackBias', 'WriteSamplerFeedbackLevel', 'WriteSamplerFeedbackGrad',
  ],
  uints: [
    'udiv', 'urem', 'shl', 'lshr', 'and', 'or', 'xor', 'zext',
    'Bfrev', 'Countbits', 'FirstbitLo', 'FirstbitHi', 'FirstbitSHi', 'UMax', 'UMin', 'UMul', 'UDiv', 'UAddc', 'USubb',
    'UMad', 'Msad', 'Ubfe', 'Bfi', 'Dot4AddU8Packed', 'VectorReduceAnd', 'VectorReduceOr',
  ],
};

/** The counters that are not zero, in the order of their names. */
export function countInstructions(module: Module): [name: string, count: number][] {
  const counters = new Map<string, number>();
  const add = (counts: Map<string, number>, name: string, amount = 1): unknown =>
    amount > 0 && counts.set(name, (counts.get(name) ?? 0) + amount);
  const addArray = (value: Value): void => {
    const array = arrayKindOf(value);
    const type = value.type.kind === 'pointer' ? value.type.pointee : undefined;
    if (array && type) add(counters, `array_${array}_bytes`, module.dataLayout.allocSizeOf(type));
  };
  module.variables().forEach(addArray);

  const occurrences = new Map<string, number>();
  for (const instruction of module.definitions().flatMap((fn) => fn.instructions())) {
    add(counters, 'insts');
    add(occurrences, dxilOperationOf(instruction)?.name ?? instruction.opcode);
    if (instruction.opcode === 'alloca') addArray(instruction);
    if (instruction.opcode === 'br' && instruction.condition) add(counters, 'branches');
    const array = arrayAccessedBy(instruction);
    if (array) add(counters, `array_${array}_ldst`);
  }
  for (const [counter, names] of Object.entries(COUNTED)) {
    for (const name of names) add(counters, counter, occurrences.get(name) ?? 0);
  }
  return [...counters].sort(([a], [b]) => (a < b ? -1 : 1));
}

function arrayAccessedBy(instruction: Instruction): ReturnType<typeof arrayKindOf> {
  if (instruction.opcode !== 'load' && instruction.opcode !== 'store') return undefined;
  // Unreachable code may hold a cycle of GEPs.
  const chain = new Set([instruction.pointer]);
  for (const pointer of chain) chain.add(pointerSourceOf(pointer) ?? pointer);
  return arrayKindOf([...chain][chain.size - 1]);
}

function arrayKindOf(value: Value): 'local' | 'static' | 'tgsm' | undefined {
  if (value.type.kind !== 'pointer' || value.type.pointee?.kind !== 'array') return undefined;
  if (value.kind === 'instruction') return value.opcode === 'alloca' ? 'local' : undefined;
  if (value.kind !== 'variable') return undefined;
  const isStatic = !value.isConstant && value.linkage === 'internal' && value.addressSpace === 0;
  return isGroupShared(value) ? 'tgsm' : isStatic ? 'static' : undefined;
}
