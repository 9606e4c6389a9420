/** What each function of a shader needs of the GPU, the stage and the shader model; and so the whole shader's flags. */
import { GlobalReach } from '@gpuir/ir-analysis';
import type { Instruction, IrFunction, Module } from '@gpuir/ir-core';
import { operationDetails } from '../operations/operations.js';
import { shaderModelOf } from '../shader-metadata.js';
import { readEntryPoints, type ShaderEntry, stageOf, validatorVersionOf } from '../shader/entry-points.js';
import { type Stage, STAGES } from '../shader/enumerations.js';
import { readFlags, type ShaderFlag } from '../shader/flags.js';
import { readResources, type Resource } from '../shader/resources.js';
import { hasSystemValue } from '../shader/signatures.js';
import { barrierPlace, hasOlderForm } from './barriers.js';
import { type CodeFacts, scanCode } from './code-flags.js';

/** What one function needs. From validator 1.8 on, that includes what its callees need. */
export interface FunctionNeeds {
  readonly flags: ReadonlySet<ShaderFlag>;
  /** The stages that it could run in. */
  readonly stages: readonly Stage[];
  /** The N of the oldest shader model 6.N that could run it. */
  readonly model: number;
}

/** The options of the compiler. They cannot be worked out from the code, and are kept. */
const OPTIONS: readonly ShaderFlag[] = [
  'DisableOptimizations',
  'DisableMathRefactoring',
  'EarlyDepthStencil',
  'AllResourcesBound',
  'Level9ComparisonFiltering',
  'NativeLowPrecision',
  'Reserved',
];

/** The validator that first set each of these. */
const FIRST_VALIDATORS: Partial<Record<ShaderFlag, number>> = {
  Barycentrics: 6,
  UsesDerivatives: 8,
  RequiresGroup: 8,
  SamplerFeedback: 9,
};

/** The first shader model with each feature. */
const FIRST_MODELS: Partial<Record<ShaderFlag, number>> = {
  ViewId: 1,
  Barycentrics: 1,
  ShadingRate: 4,
  RaytracingTier1_1: 5,
  SamplerFeedback: 5,
  Atomic64OnTypedResource: 6,
  Atomic64OnGroupShared: 6,
  Atomic64OnHeapResource: 6,
  ResourceHeapIndexing: 6,
  SamplerHeapIndexing: 6,
  AdvancedTextureOps: 7,
  WritableMsaaTextures: 7,
  SampleCmpGradientOrBias: 8,
  ExtendedCommandInfo: 8,
};

// prettier-ignore
const STAGE_MODELS: Partial<Record<Stage, number>> = {
  raygeneration: 3, intersection: 3, anyhit: 3, closesthit: 3, miss: 3, callable: 3, mesh: 5, amplification: 5, node: 8,
};

const BARRIER_STAGES: Readonly<Record<NonNullable<ReturnType<typeof barrierPlace>>, readonly Stage[]>> = {
  raygeneration: ['library', 'raygeneration'],
  node: ['library', 'node'],
  group: ['library', 'compute', 'mesh', 'amplification', 'node'],
};

const isMeshStage = (stage: Stage | undefined): boolean => stage === 'mesh' || stage === 'amplification';

/** A survey of a module as it stands. */
export class ShaderNeeds {
  readonly validator: number;
  readonly resources: readonly Resource[];
  readonly entries: ReadonlyMap<IrFunction, ShaderEntry>;
  private readonly declared: ReadonlySet<ShaderFlag>;
  private readonly code = new Map<IrFunction, CodeFacts>();

  constructor(
    private readonly module: Module,
    readonly reach = new GlobalReach(),
  ) {
    this.validator = validatorVersionOf(module);
    this.resources = readResources(module);
    this.entries = new Map(readEntryPoints(module).map((entry) => [entry.fn, entry]));
    this.declared = readFlags(module);
    for (const fn of module.definitions()) this.code.set(fn, scanCode(fn, this.resources, this.validator));
  }

  /** Whether the code does a 64-bit atomic operation on the resource, which must be one of `resources`. */
  hasAtomic64(resource: Resource): boolean {
    return [...this.code.values()].some((facts) => facts.atomic64Targets.has(resource));
  }

  /** The function's own calls of DXIL operations. */
  callsIn(fn: IrFunction): CodeFacts['calls'] {
    return this.code.get(fn)?.calls ?? [];
  }

  /** The flags that the validator wants the shader to have. */
  shaderFlags(): Set<ShaderFlag> {
    const { module, validator, declared, resources } = this;
    const stage = stageOf(module) ?? 'library';
    const flags = new Set(OPTIONS.filter((option) => declared.has(option)));
    const add = (flag: ShaderFlag, isNeeded: boolean): unknown => isNeeded && flags.add(flag);
    for (const fn of this.code.keys()) {
      for (const flag of this.entries.has(fn) ? this.flagsOf(fn) : this.ownFlags(fn)) flags.add(flag);
    }
    add('DerivativesInMeshShaders', flags.has('UsesDerivatives') && isMeshStage(stage));
    flags.delete('UsesDerivatives');
    flags.delete('RequiresGroup');

    const uavs = resources.filter((resource) => resource.class === 'UAV');
    const slots = validator < 6 ? uavs.length : uavs.reduce((sum, uav) => sum + uav.count, 0);
    const rare: Stage[] = ['vertex', 'hull', 'domain', 'geometry'];
    const isRareStage = validator < 8 ? stage !== 'compute' && stage !== 'pixel' : rare.includes(stage);
    add('ManyUavs', slots > 8);
    add('UavsAtEveryStage', uavs.length > 0 && isRareStage);
    add(
      'RasterizerOrderedViews',
      uavs.some((uav) => uav.isRasterizerOrdered),
    );
    add(
      'RawAndStructuredBuffers',
      resources.some(({ kind }) => kind === 'RawBuffer' || kind === 'StructuredBuffer'),
    );
    // These validators let a subobject be the reason for it.
    add('RaytracingTier1_1', declared.has('RaytracingTier1_1') && validator >= 5 && validator < 8);

    // It is a promise, so it is never newly made, except that the validator reads it into a shader with no flags.
    const usesUav = validator < 8 ? uavs.length > 0 : [...this.code.values()].some((facts) => facts.usesUav);
    const isPromised = declared.has('ResourcesDoNotAlias') || flags.size === 0;
    add('ResourcesDoNotAlias', isPromised && usesUav && (shaderModelOf(module)?.minor ?? 0) >= 7);
    return flags;
  }

  /** For a library's function. */
  of(fn: IrFunction): FunctionNeeds {
    const { validator } = this;
    const entry = this.entries.get(fn);
    const flags = this.flagsOf(fn);
    const newest = STAGES.indexOf(validator < 5 ? 'callable' : validator < 8 ? 'amplification' : 'node');
    let stages: readonly Stage[] = entry && entry.stage !== 'library' ? [entry.stage] : STAGES.slice(0, newest + 1);
    let model = flags.has('LowPrecision') && flags.has('NativeLowPrecision') ? 2 : 0;
    for (const [call, operation] of this.withCallees(fn).flatMap((each) => this.callsIn(each))) {
      const needs = this.ofCall(call, operation.name);
      model = Math.max(model, needs.model);
      if (needs.stages) stages = stages.filter((stage) => needs.stages?.includes(stage));
    }
    for (const flag of flags) {
      const first = FIRST_MODELS[flag] ?? 0;
      if (validator >= 8 || first === 1) model = Math.max(model, first);
    }
    if (entry && validator >= 8) {
      const { stage, waveSize } = entry;
      const hasGroupDerivatives = flags.has('UsesDerivatives') && (stage === 'compute' || isMeshStage(stage));
      const ofWaveSize = waveSize === undefined ? 0 : waveSize.maximum > waveSize.minimum ? 8 : 6;
      model = Math.max(model, STAGE_MODELS[stage] ?? 0, hasGroupDerivatives ? 6 : 0, ofWaveSize);
    }
    return { flags, stages, model };
  }

  private ofCall(call: Instruction, name: string): { model: number; stages: readonly Stage[] | undefined } {
    const { validator } = this;
    const details = operationDetails(name)!;
    const { stages } = details;
    const model = details.isLowered ? 0 : (details.model ?? 0);
    if (validator < 8 && /^(?:Deriv|CalculateLOD$|Sample(?:Bias|Cmp)?$)/.test(name)) {
      return { model, stages: ['library', 'pixel'] };
    }
    if (validator < 5) return { model, stages: details.operation.isWave ? undefined : stages };
    const place = barrierPlace(call);
    if (place === 'raygeneration') return { model: 9, stages: BARRIER_STAGES[place] };
    if (name.startsWith('Barrier')) {
      const isNew = name === 'BarrierByMemoryType' && !hasOlderForm(call);
      return { model: isNew ? 8 : model, stages: stages ?? (place && BARRIER_STAGES[place]) };
    }
    const isWideAtomic = name.startsWith('Atomic') && call.type.kind === 'integer' && call.type.bits === 64;
    const isNewHandle = validator === 6 && (name === 'AnnotateHandle' || name === 'CreateHandleFromBinding');
    return { model: isWideAtomic || isNewHandle ? 6 : model, stages };
  }

  private withCallees(fn: IrFunction): IrFunction[] {
    if (this.validator < 8) return [fn];
    return [...this.reach.from([fn])]
      .filter((global) => global.kind === 'function')
      .filter((each) => !each.isDeclaration);
  }

  private flagsOf(fn: IrFunction): Set<ShaderFlag> {
    const flags = new Set(this.withCallees(fn).flatMap((each) => this.ownFlags(each)));
    const isMesh = isMeshStage(this.entries.get(fn)?.stage);
    // Before 1.8 the derivatives had no flag of their own, and a library's mesh shaders were not looked at.
    const hasDerivatives =
      this.validator < 8
        ? this.code.get(fn)?.flags.has('UsesDerivatives') && isMeshStage(stageOf(this.module))
        : flags.has('UsesDerivatives');
    if (isMesh && hasDerivatives) flags.add('DerivativesInMeshShaders');
    if (this.declared.has('NativeLowPrecision')) flags.add('NativeLowPrecision');
    return flags;
  }

  private ownFlags(fn: IrFunction): ShaderFlag[] {
    const { validator } = this;
    const entry = this.entries.get(fn);
    const flags = [...(this.code.get(fn)?.flags ?? []), ...(entry ? signatureFlags(entry, validator) : [])];
    const isMultisampled = (each: Resource): boolean => each.class === 'UAV' && each.kind.startsWith('Texture2DMS');
    if (validator < 8 && this.resources.some(isMultisampled)) flags.push('WritableMsaaTextures');
    return flags.filter((flag) => validator >= (FIRST_VALIDATORS[flag] ?? 0));
  }
}

function signatureFlags({ stage, inputs, outputs }: ShaderEntry, validator: number): ShaderFlag[] {
  const tessellates = stage === 'hull' || stage === 'domain';
  const beforeRasterizer = [
    ...(stage === 'geometry' || (tessellates && validator >= 4) ? inputs : []),
    ...(stage === 'vertex' || tessellates ? outputs : []),
  ];
  const needed: Partial<Record<ShaderFlag, boolean>> = {
    ViewportAndRenderTargetIndex: hasSystemValue(beforeRasterizer, 'ViewportArrayIndex', 'RenderTargetArrayIndex'),
    ShadingRate: hasSystemValue([...inputs, ...outputs], 'ShadingRate'),
    Barycentrics: hasSystemValue(inputs, 'Barycentrics'),
    StencilRef: stage === 'pixel' && hasSystemValue(outputs, 'StencilRef'),
  };
  return (Object.keys(needed) as ShaderFlag[]).filter((flag) => needed[flag]);
}
