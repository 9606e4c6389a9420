/** `SFI0`: the optional features that a shader needs. They are its flags, in other bits. */
import type { ShaderFlag } from '../shader/flags.js';

// prettier-ignore
const FEATURE_BITS: Partial<Record<ShaderFlag, number>> = {
  Doubles: 0, RawBuffersInModel4: 1, UavsAtEveryStage: 2, ManyUavs: 3, DoubleExtensions: 5, Msad: 6,
  Level9ComparisonFiltering: 7, TiledResources: 8, StencilRef: 9, InnerCoverage: 10, TypedUavLoadFormats: 11,
  RasterizerOrderedViews: 12, ViewportAndRenderTargetIndex: 13, WaveOps: 14, Int64: 15, ViewId: 16, Barycentrics: 17,
  ShadingRate: 19, RaytracingTier1_1: 20, SamplerFeedback: 21, Atomic64OnTypedResource: 22, Atomic64OnGroupShared: 23,
  DerivativesInMeshShaders: 24, ResourceHeapIndexing: 25, SamplerHeapIndexing: 26, Atomic64OnHeapResource: 28,
  AdvancedTextureOps: 29, WritableMsaaTextures: 30, SampleCmpGradientOrBias: 31, ExtendedCommandInfo: 32,
  UsesDerivatives: 40, RequiresGroup: 41,
};
const [MINIMUM_PRECISION_BIT, NATIVE_PRECISION_BIT] = [4, 18];

/** The low word and the high one. */
export function featureWords(flags: ReadonlySet<ShaderFlag>): [number, number] {
  const precisionBit = flags.has('NativeLowPrecision') ? NATIVE_PRECISION_BIT : MINIMUM_PRECISION_BIT;
  const words: [number, number] = [0, 0];
  for (const flag of flags) {
    const bit = flag === 'LowPrecision' ? precisionBit : FEATURE_BITS[flag];
    if (bit !== undefined) words[bit >> 5] += 2 ** (bit & 31);
  }
  return words;
}
