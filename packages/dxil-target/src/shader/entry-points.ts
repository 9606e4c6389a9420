/** Reads each entry point's stage, signatures and attributes from `!dx.entryPoints`. */
import type { MetadataNode, Module } from '@gpuir/ir-core';
import { type EntryPoint, shaderModelOf } from '../shader-metadata.js';
import {
  MESH_TOPOLOGIES,
  nameIn,
  PARTITIONINGS,
  PROFILE_STAGES,
  type Stage,
  STAGES,
  TESSELLATOR_DOMAINS,
  TESSELLATOR_OUTPUTS,
} from './enumerations.js';
import { type NodeState, readNodeState } from './nodes.js';
import { readSignature, type SignatureElement } from './signatures.js';
import { numbersOf, Tags } from './tuples.js';

/** A geometry shader's attributes. The primitive and the topology are Direct3D's numbers for them. */
export interface GeometryState {
  readonly inputPrimitive: number;
  readonly maxVertices: number;
  readonly streamMask: number;
  readonly outputTopology: number;
  readonly instances: number;
}

/** A hull shader's attributes. A domain shader has the first two. */
export interface TessellationState {
  readonly domain: (typeof TESSELLATOR_DOMAINS)[number];
  readonly inputControlPoints: number;
  readonly outputControlPoints?: number;
  readonly partitioning?: (typeof PARTITIONINGS)[number];
  readonly outputTopology?: (typeof TESSELLATOR_OUTPUTS)[number];
  readonly maxFactor?: number;
}

/** A mesh shader's attributes. */
export interface MeshState {
  readonly maxVertices: number;
  readonly maxPrimitives: number;
  readonly outputTopology: (typeof MESH_TOPOLOGIES)[number];
}

/** An entry point, with all that the metadata says of it. What its stage does not have is undefined. */
export interface ShaderEntry extends EntryPoint {
  readonly stage: Stage;
  readonly inputs: readonly SignatureElement[];
  readonly outputs: readonly SignatureElement[];
  /** The patch constants of a hull or domain shader, or a mesh shader's outputs for each primitive. */
  readonly patchConstants: readonly SignatureElement[];
  /** `[numthreads]`. */
  readonly groupSize: readonly [x: number, y: number, z: number] | undefined;
  /** `[WaveSize]`. */
  readonly waveSize: { readonly minimum: number; readonly maximum: number; readonly preferred?: number } | undefined;
  /** In bytes: a ray's payload, a callable shader's parameter, or what an amplification shader hands on. */
  readonly payloadSize: number | undefined;
  /** In bytes: the attributes of a ray's hit. */
  readonly attributeSize: number | undefined;
  readonly geometry: GeometryState | undefined;
  readonly tessellation: TessellationState | undefined;
  readonly mesh: MeshState | undefined;
  readonly node: NodeState | undefined;
}

/** The operands of an entry of `!dx.entryPoints`. */
export const EntryField = { Function: 0, Name: 1, Signatures: 2, Resources: 3, Properties: 4 } as const;

/** The tags of its properties. */
// prettier-ignore
export const EntryTag = {
  Flags: 0, Geometry: 1, Domain: 2, Hull: 3, GroupSize: 4, PayloadSize: 6, AttributeSize: 7, Stage: 8, Mesh: 9,
  Amplification: 10, WaveSize: 11, RootSignature: 12, WaveSizeRange: 23,
} as const;

export function propertiesOf(entry: MetadataNode | undefined): Tags {
  return new Tags(entry?.getNode(EntryField.Properties));
}

/** The stage of the whole module; undefined if it names none that exists. */
export function stageOf(module: Module): Stage | undefined {
  return PROFILE_STAGES.get(shaderModelOf(module)?.stage ?? '');
}

export function readEntryPoints(module: Module): ShaderEntry[] {
  const moduleStage = stageOf(module) ?? 'library';
  return module.getNamedMetadata('dx.entryPoints').flatMap((entry): ShaderEntry[] => {
    const fn = entry.getValue(EntryField.Function);
    if (fn?.kind !== 'function') return [];
    const tags = propertiesOf(entry);
    const stage = STAGES[tags.number(EntryTag.Stage) ?? -1] ?? moduleStage;
    const signatures = entry.getNode(EntryField.Signatures);
    const [mesh, amplification] = [tags.node(EntryTag.Mesh), tags.node(EntryTag.Amplification)];
    const size = (mesh ?? amplification)?.getNode(0) ?? tags.node(EntryTag.GroupSize);
    const [x = 1, y = 1, z = 1] = numbersOf(size);
    const [minimum, maximum, preferred] = numbersOf(tags.node(EntryTag.WaveSizeRange) ?? tags.node(EntryTag.WaveSize));
    const patch = tags.node(EntryTag.Hull)?.getValue(0);
    return [
      {
        fn,
        name: entry.getString(EntryField.Name) ?? fn.name,
        patchConstantFunction: patch?.kind === 'function' ? patch : undefined,
        stage,
        inputs: readSignature(signatures?.getNode(0)),
        outputs: readSignature(signatures?.getNode(1)),
        patchConstants: readSignature(signatures?.getNode(2)),
        groupSize: size && [x, y, z],
        waveSize: minimum ? { minimum, maximum: maximum || minimum, preferred: preferred || undefined } : undefined,
        payloadSize: tags.number(EntryTag.PayloadSize) ?? mesh?.getNumber(4) ?? amplification?.getNumber(1),
        attributeSize: tags.number(EntryTag.AttributeSize),
        geometry: readGeometry(tags.node(EntryTag.Geometry)),
        tessellation: readHull(tags.node(EntryTag.Hull)) ?? readDomain(tags.node(EntryTag.Domain)),
        mesh: readMesh(mesh),
        node: stage === 'node' ? readNodeState(tags) : undefined,
      },
    ];
  });
}

function readGeometry(node: MetadataNode | undefined): GeometryState | undefined {
  const [inputPrimitive, maxVertices, streamMask, outputTopology, instances] = numbersOf(node);
  return node && { inputPrimitive, maxVertices, streamMask, outputTopology, instances };
}

function readHull(node: MetadataNode | undefined): TessellationState | undefined {
  if (node === undefined) return undefined;
  const [, inputControlPoints, outputControlPoints, domain, partitioning, output] = numbersOf(node);
  const factor = node.getValue(6);
  return {
    domain: nameIn(TESSELLATOR_DOMAINS, domain),
    inputControlPoints,
    outputControlPoints,
    partitioning: nameIn(PARTITIONINGS, partitioning),
    outputTopology: nameIn(TESSELLATOR_OUTPUTS, output),
    maxFactor: factor?.kind === 'float' ? factor.value : undefined,
  };
}

function readDomain(node: MetadataNode | undefined): TessellationState | undefined {
  const [domain, inputControlPoints] = numbersOf(node);
  return node && { domain: nameIn(TESSELLATOR_DOMAINS, domain), inputControlPoints };
}

function readMesh(node: MetadataNode | undefined): MeshState | undefined {
  const [, maxVertices, maxPrimitives, topology] = numbersOf(node);
  return node && { maxVertices, maxPrimitives, outputTopology: nameIn(MESH_TOPOLOGIES, topology) };
}

/** The name that the source gave a function whose name is mangled, as in `\01?miss@@YAXUPayload@@@Z`. */
export function unmangled(name: string): string {
  return /^\x01\?([^@]*)/.exec(name)?.[1] ?? name;
}

/** The N of the validator 1.N that the shader was made for, which decides the layout of its container's parts. */
export function validatorVersionOf(module: Module): number {
  const [major = 1, minor = 0] = numbersOf(module.getNamedMetadata('dx.valver').at(0));
  // 0.0 means "not to be validated", and gets the newest of everything.
  return major === 1 ? minor : Infinity;
}
