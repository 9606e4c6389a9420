/** The names of the numbers in a shader's metadata. In each list, a name's position is its number. */

// prettier-ignore
export const STAGES = [
  'pixel', 'vertex', 'geometry', 'hull', 'domain', 'compute', 'library', 'raygeneration', 'intersection', 'anyhit',
  'closesthit', 'miss', 'callable', 'mesh', 'amplification', 'node',
] as const;

/** A stage, as HLSL's `[shader("...")]` spells it. A function that is no entry point counts as `library`. */
export type Stage = (typeof STAGES)[number];

/** The stage that a profile such as `ps_6_0` starts with. */
// prettier-ignore
export const PROFILE_STAGES: ReadonlyMap<string, Stage> = new Map([
  ['ps', 'pixel'], ['vs', 'vertex'], ['gs', 'geometry'], ['hs', 'hull'], ['ds', 'domain'], ['cs', 'compute'],
  ['lib', 'library'], ['ms', 'mesh'], ['as', 'amplification'],
]);

// prettier-ignore
export const COMPONENT_TYPES = [
  'unknown', 'bool', 'int16_t', 'uint16_t', 'int', 'uint', 'int64_t', 'uint64_t', 'half', 'float', 'double',
  'snorm half', 'unorm half', 'snorm float', 'unorm float', 'snorm double', 'unorm double', 'int8_t4_packed',
  'uint8_t4_packed',
] as const;

/**
 * The type of one number in a signature, a texture or a buffer, as HLSL spells it. In a shader without the flag
 * `NativeLowPrecision`, the 16-bit ones stand for `min16float`, `min16int` and `min16uint`.
 */
export type ComponentType = (typeof COMPONENT_TYPES)[number];

export const MINIMUM_PRECISIONS: Partial<Record<ComponentType, string>> = {
  half: 'min16float',
  int16_t: 'min16int',
  uint16_t: 'min16uint',
};

// prettier-ignore
export const SYSTEM_VALUES = [
  'none', 'VertexID', 'InstanceID', 'Position', 'RenderTargetArrayIndex', 'ViewportArrayIndex', 'ClipDistance',
  'CullDistance', 'OutputControlPointID', 'DomainLocation', 'PrimitiveID', 'GSInstanceID', 'SampleIndex',
  'IsFrontFace', 'Coverage', 'InnerCoverage', 'Target', 'Depth', 'DepthLessEqual', 'DepthGreaterEqual', 'StencilRef',
  'DispatchThreadID', 'GroupID', 'GroupIndex', 'GroupThreadID', 'TessFactor', 'InsideTessFactor', 'ViewID',
  'Barycentrics', 'ShadingRate', 'CullPrimitive', 'StartVertexLocation', 'StartInstanceLocation',
] as const;

/** A system-value semantic without its `SV_`; `none` for a semantic of the author's own. */
export type SystemValue = (typeof SYSTEM_VALUES)[number];

// prettier-ignore
export const INTERPOLATIONS = [
  'none', 'nointerpolation', 'linear', 'centroid', 'noperspective', 'noperspective centroid', 'sample',
  'noperspective sample',
] as const;

/** How the rasterizer interpolates an element, in HLSL's modifiers. */
export type Interpolation = (typeof INTERPOLATIONS)[number];

export const RESOURCE_CLASSES = ['SRV', 'UAV', 'CBV', 'Sampler'] as const;

/** Which registers a resource takes: `t`, `u`, `b` or `s`. */
export type ResourceClass = (typeof RESOURCE_CLASSES)[number];

export const REGISTER_LETTERS: Readonly<Record<ResourceClass, string>> = { SRV: 't', UAV: 'u', CBV: 'b', Sampler: 's' };

// prettier-ignore
export const RESOURCE_KINDS = [
  'unknown', 'Texture1D', 'Texture2D', 'Texture2DMS', 'Texture3D', 'TextureCube', 'Texture1DArray', 'Texture2DArray',
  'Texture2DMSArray', 'TextureCubeArray', 'TypedBuffer', 'RawBuffer', 'StructuredBuffer', 'CBuffer', 'Sampler',
  'TBuffer', 'AccelerationStructure', 'FeedbackTexture2D', 'FeedbackTexture2DArray',
] as const;

/** The shape of a resource. */
export type ResourceKind = (typeof RESOURCE_KINDS)[number];

/** Whether the hardware converts the format of its elements: a texture or a typed buffer. */
export function isTypedKind(kind: ResourceKind): boolean {
  return kind === 'TypedBuffer' || kind.startsWith('Texture');
}

export const TESSELLATOR_DOMAINS = ['none', 'isoline', 'tri', 'quad'] as const;
export const TESSELLATOR_OUTPUTS = ['none', 'point', 'line', 'triangle_cw', 'triangle_ccw'] as const;
export const PARTITIONINGS = ['none', 'integer', 'pow2', 'fractional_odd', 'fractional_even'] as const;
export const MESH_TOPOLOGIES = ['none', 'line', 'triangle'] as const;
export const NODE_LAUNCHES = ['none', 'broadcasting', 'coalescing', 'thread', 'mesh'] as const;

/** The name of a number. One that the list lacks gets the first, which stands for "none". */
export function nameIn<T>(names: readonly T[], number: number | undefined): T {
  return names[number ?? 0] ?? names[0];
}

/** What stands for "no bound" in a count, and for "not chosen yet" in a library's register or space. */
export const ALL_ONES = 0xffffffff;
