/** A shader's flags: the options that it was compiled with, and the optional features that it needs of a GPU. */
import { constantInt, type Module } from '@gpuir/ir-core';
import { EntryField, EntryTag, propertiesOf } from './entry-points.js';

/** In the order of their bits. */
// prettier-ignore
const SHADER_FLAGS = [
  'DisableOptimizations', 'DisableMathRefactoring', 'Doubles', 'EarlyDepthStencil', 'RawAndStructuredBuffers',
  'LowPrecision', 'DoubleExtensions', 'Msad', 'AllResourcesBound', 'ViewportAndRenderTargetIndex', 'InnerCoverage',
  'StencilRef', 'TiledResources', 'TypedUavLoadFormats', 'Level9ComparisonFiltering', 'ManyUavs', 'UavsAtEveryStage',
  'RawBuffersInModel4', 'RasterizerOrderedViews', 'WaveOps', 'Int64', 'ViewId', 'Barycentrics', 'NativeLowPrecision',
  'ShadingRate', 'RaytracingTier1_1', 'SamplerFeedback', 'Atomic64OnTypedResource', 'Atomic64OnGroupShared',
  'DerivativesInMeshShaders', 'ResourceHeapIndexing', 'SamplerHeapIndexing', 'Atomic64OnHeapResource',
  'ResourcesDoNotAlias', 'AdvancedTextureOps', 'WritableMsaaTextures', 'Reserved', 'SampleCmpGradientOrBias',
  'ExtendedCommandInfo', 'UsesDerivatives', 'RequiresGroup',
] as const;

/** One of a shader's flags. */
export type ShaderFlag = (typeof SHADER_FLAGS)[number];

/** The flags are among the properties of the first entry, which in a library stands for the whole of it. */
function flagBitsOf(module: Module): bigint {
  const entry = module.getNamedMetadata('dx.entryPoints').at(0);
  const bits = entry?.getNode(EntryField.Properties)?.getValue(propertiesOf(entry).positionOf(EntryTag.Flags));
  return bits?.kind === 'int' ? bits.unsigned : 0n;
}

export function readFlags(module: Module): Set<ShaderFlag> {
  const bits = flagBitsOf(module);
  return new Set(SHADER_FLAGS.filter((_, bit) => (bits >> BigInt(bit)) & 1n));
}

/** Edits nothing if they are the flags already. Bits that have no name yet are kept. */
export function writeFlags(module: Module, flags: Iterable<ShaderFlag>): void {
  const old = flagBitsOf(module);
  const named = BigInt(SHADER_FLAGS.length);
  let bits = (old >> named) << named;
  for (const flag of flags) {
    if (!SHADER_FLAGS.includes(flag)) throw new Error(`'${flag}' is not a shader flag`);
    bits |= 1n << BigInt(SHADER_FLAGS.indexOf(flag));
  }
  if (bits === old) return;
  const entry = module.getNamedMetadata('dx.entryPoints').at(0);
  const value = bits === 0n ? null : constantInt(module.types.i64, bits);
  entry?.set(EntryField.Properties, propertiesOf(entry).with(module, EntryTag.Flags, value));
}
