/**
 * The flags that one function's own code calls for. The validator refuses any answer but its own, so where that is
 * coarser than the truth, or changed between its versions, this is too.
 */
import { type Instruction, type IrFunction, isOpcode, type Type, type Value } from '@gpuir/ir-core';
import { GROUP_SHARED } from '../operations/operation-types.js';
import { dxilOperandOf, type DxilOperation, dxilOperationOf } from '../operations/operations.js';
import { isTypedKind } from '../shader/enumerations.js';
import type { ShaderFlag } from '../shader/flags.js';
import { annotationOf, handleCreatedBy, numberOf } from '../shader/handles.js';
import type { Resource, ResourceProperties } from '../shader/resources.js';
import { barrierNeedsGroup } from './barriers.js';

/** What the code of one function was found to do. */
export interface CodeFacts {
  readonly flags: Set<ShaderFlag>;
  /** Its calls of DXIL operations. */
  readonly calls: [call: Instruction, operation: DxilOperation][];
  /** The resources that it does 64-bit atomics on. */
  readonly atomic64Targets: Set<Resource>;
  usesUav: boolean;
}

const OPERATION_FLAGS: Readonly<Partial<Record<string, readonly ShaderFlag[]>>> = {
  AllocateRayQuery: ['RaytracingTier1_1'],
  AllocateRayQuery2: ['RaytracingTier1_1'],
  AttributeAtVertex: ['Barycentrics'],
  CalculateLOD: ['UsesDerivatives'],
  CheckAccessFullyMapped: ['TiledResources'],
  DerivCoarseX: ['UsesDerivatives'],
  DerivCoarseY: ['UsesDerivatives'],
  DerivFineX: ['UsesDerivatives'],
  DerivFineY: ['UsesDerivatives'],
  GeometryIndex: ['RaytracingTier1_1'],
  GetGroupWaveCount: ['RequiresGroup'],
  GetGroupWaveIndex: ['RequiresGroup'],
  InnerCoverage: ['InnerCoverage'],
  Msad: ['Msad'],
  Sample: ['UsesDerivatives'],
  SampleBias: ['UsesDerivatives'],
  SampleCmp: ['UsesDerivatives'],
  SampleCmpBias: ['UsesDerivatives'],
  SampleCmpLevel: ['AdvancedTextureOps'],
  StartInstanceLocation: ['ExtendedCommandInfo'],
  StartVertexLocation: ['ExtendedCommandInfo'],
  TextureGatherRaw: ['AdvancedTextureOps'],
  TextureStoreSample: ['AdvancedTextureOps', 'WritableMsaaTextures'],
  ViewID: ['ViewId'],
  WriteSamplerFeedback: ['SamplerFeedback'],
  WriteSamplerFeedbackBias: ['SamplerFeedback'],
  WriteSamplerFeedbackGrad: ['SamplerFeedback'],
  WriteSamplerFeedbackLevel: ['SamplerFeedback'],
};

/** Not every GPU with doubles has these for them. */
const DOUBLE_EXTENSIONS = new Set(['fdiv', 'uitofp', 'sitofp', 'fptoui', 'fptosi', 'Fma']);

/** `validator` is the N of its version 1.N. */
export function scanCode(fn: IrFunction, resources: readonly Resource[], validator: number): CodeFacts {
  const facts: CodeFacts = { flags: new Set(), calls: [], atomic64Targets: new Set(), usesUav: false };
  for (const instruction of fn.instructions()) {
    const operation = dxilOperationOf(instruction);
    // Moving a number into a vector, or handing it to a function, computes nothing.
    const { opcode } = instruction;
    if ((opcode === 'call' && !operation) || opcode === 'extractelement' || opcode === 'insertelement') continue;
    const what = operation?.name ?? opcode;
    noteType(facts.flags, instruction.type, what);
    for (let i = 0; i < instruction.operandCount; i++) noteType(facts.flags, instruction.operand(i).type, what);
    if (operation === undefined) continue;
    facts.calls.push([instruction, operation]);
    noteOperation(facts.flags, instruction, operation, validator);
    noteResource(facts, instruction, operation, resources, validator);
  }
  return facts;
}

/** Only scalars count. */
function noteType(flags: Set<ShaderFlag>, type: Type, what: string): void {
  if (type.kind === 'pointer' && type.addressSpace === GROUP_SHARED) flags.add('RequiresGroup');
  if (type.kind !== 'integer' && type.kind !== 'float') return;
  if (type.bits === 16) flags.add('LowPrecision');
  if (type.bits !== 64) return;
  flags.add(type.kind === 'float' ? 'Doubles' : 'Int64');
  if (type.kind === 'float' && DOUBLE_EXTENSIONS.has(what)) flags.add('DoubleExtensions');
  if (type.kind === 'integer' && (what === 'atomicrmw' || what === 'cmpxchg')) flags.add('Atomic64OnGroupShared');
}

function noteOperation(flags: Set<ShaderFlag>, call: Instruction, operation: DxilOperation, validator: number): void {
  const { name } = operation;
  for (const flag of OPERATION_FLAGS[name] ?? []) flags.add(flag);
  if (operation.isWave) flags.add('WaveOps');
  if (barrierNeedsGroup(call)) flags.add('RequiresGroup');
  if (name === 'CreateHandleFromHeap') {
    flags.add(numberOf(dxilOperandOf(call, 'samplerHeap')) ? 'SamplerHeapIndexing' : 'ResourceHeapIndexing');
  }
  if (name !== 'TextureLoad' && !name.startsWith('Sample')) return;
  const isVariable = (value: Value | undefined): boolean => value?.kind === 'instruction' || value?.kind === 'argument';
  if (['offset0', 'offset1', 'offset2'].some((key) => isVariable(dxilOperandOf(call, key)))) {
    flags.add('AdvancedTextureOps');
  }
  const clamp = dxilOperandOf(call, 'clamp');
  if (clamp === undefined) return;
  const clamps = clamp.kind === 'float' ? clamp.value !== 0 : clamp.kind !== 'undef';
  if (clamps && validator >= 8) flags.add('TiledResources');
  // The validator goes by the function's last sample that can clamp, whatever came before it.
  flags[name === 'SampleCmpGrad' || name === 'SampleCmpBias' ? 'add' : 'delete']('SampleCmpGradientOrBias');
}

function noteResource(
  facts: CodeFacts,
  call: Instruction,
  { name }: DxilOperation,
  resources: readonly Resource[],
  validator: number,
): void {
  const { flags } = facts;
  if (name === 'CreateHandle' || name === 'CreateHandleForLib' || name === 'AnnotateHandle') {
    const properties = propertiesSeen(call, resources);
    if (properties?.class !== 'UAV') return;
    facts.usesUav = true;
    if (properties.kind.startsWith('Texture2DMS')) flags.add('WritableMsaaTextures');
  } else if (name === 'TextureLoad' || name === 'BufferLoad') {
    const properties = propertiesSeen(firstSource(call.operand(1)), resources);
    const isWide = validator === 0 || (properties?.componentCount ?? 0) > 1;
    if (properties?.class === 'UAV' && isWide) flags.add('TypedUavLoadFormats');
  } else if (name.startsWith('Atomic') && call.type.kind === 'integer' && call.type.bits === 64) {
    const handle = firstSource(call.operand(1));
    if (isTypedKind(propertiesSeen(handle, resources)?.kind ?? 'unknown')) flags.add('Atomic64OnTypedResource');
    const creation = dxilOperandOf(handle, 'res');
    const target = creation && resourceSeen(creation, resources);
    if (target) facts.atomic64Targets.add(target);
    else flags.add('Atomic64OnHeapResource');
  }
}

/** Of a choice of handles, the validator looks at the first. */
function firstSource(handle: Value): Value {
  const seen = new Set<Value>();
  let value = handle;
  while (!seen.has(value) && (isOpcode(value, 'phi') || isOpcode(value, 'select'))) {
    seen.add(value);
    value = isOpcode(value, 'select') ? value.trueValue : (value.incoming()[0]?.value ?? value);
  }
  return value;
}

/** It does not look into a library's arrays. */
function resourceSeen(creation: Value, resources: readonly Resource[]): Resource | undefined {
  const source = handleCreatedBy(creation, resources);
  return source?.resource?.variable && source.index && dxilOperandOf(creation, 'Resource')
    ? undefined
    : source?.resource;
}

function propertiesSeen(handle: Value, resources: readonly Resource[]): ResourceProperties | undefined {
  return annotationOf(handle) ?? resourceSeen(handle, resources);
}
