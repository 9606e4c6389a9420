/**
 * `PSV0`: what the runtime checks a pipeline with, so that it need not read bitcode. In order: facts about the stage,
 * the resources, the signatures' elements with their names and indices, and which inputs each output depends on.
 */
import type { Module } from '@gpuir/ir-core';
import type { ShaderNeeds } from '../needs/needs.js';
import { groupSharedBytes } from '../needs/group-shared.js';
import { packBytes, packHalves, PartWriter } from '../shader/bytes.js';
import type { ShaderEntry } from '../shader/entry-points.js';
import {
  ALL_ONES,
  INTERPOLATIONS,
  MESH_TOPOLOGIES,
  RESOURCE_KINDS,
  STAGES,
  SYSTEM_VALUES,
  TESSELLATOR_DOMAINS,
  TESSELLATOR_OUTPUTS,
} from '../shader/enumerations.js';
import { readFlags } from '../shader/flags.js';
import { lastRegisterOf, readResources, type Resource } from '../shader/resources.js';
import { hasSystemValue, runsPerSample, type SignatureElement, writesDepth } from '../shader/signatures.js';
import { arrayIn } from '../shader/tuples.js';
import { typeNumberOf } from './signature-parts.js';

export function pipelineStatePart(module: Module, entry: ShaderEntry, { validator }: ShaderNeeds): Uint8Array {
  const { stage, inputs, outputs, patchConstants, waveSize } = entry;
  const usesViewId = readFlags(module).has('ViewId');
  const sharedBytes = groupSharedBytes(module, module.variables());
  const tables = elementTables(entry, validator);

  // Each of these validators made the first record longer.
  const facts = new PartWriter().words([...stageFacts(entry, sharedBytes), 0, 0, 0, 0].slice(0, 4));
  facts.words(stage === 'compute' && waveSize ? [waveSize.minimum, waveSize.maximum] : [0, ALL_ONES]);
  if (validator >= 1) {
    const meshTopology = MESH_TOPOLOGIES.indexOf(entry.mesh?.outputTopology ?? 'none');
    facts
      .bytes([STAGES.indexOf(stage), Number(usesViewId)])
      .halves([entry.geometry?.maxVertices ?? packBytes(registerCount(patchConstants), meshTopology)])
      .bytes([inputs.length, outputs.length, patchConstants.length, registerCount(inputs)])
      .bytes([0, 1, 2, 3].map((stream) => registerCount(outputs, stream)));
  }
  if (validator >= 6) facts.words(entry.groupSize ?? [0, 0, 0]);
  if (validator >= 8) facts.words([tables.entryName]);
  if (validator >= 10) facts.words([entry.groupSize ? sharedBytes : 0]);

  const part = new PartWriter().words([facts.length]).bytes(facts.finish());
  const resources = readResources(module).map((resource) => resourceRecord(resource).slice(0, validator < 6 ? 4 : 6));
  part.words([resources.length, ...(resources.length > 0 ? [4 * resources[0].length] : [])]).words(resources.flat());
  if (validator < 1) return part.finish();
  part.words([tables.names.length]).bytes(tables.names).words([tables.indices.length]).words(tables.indices);
  if (tables.records.length > 0) part.words([16]).words(tables.records.flat());
  return part.words(dependencies(module, entry, usesViewId)).finish();
}

/** Up to four words. */
function stageFacts(entry: ShaderEntry, sharedBytes: number): number[] {
  const { inputs, outputs, tessellation, geometry, mesh, payloadSize = 0 } = entry;
  const hasPosition = Number(hasSystemValue(outputs, 'Position'));
  const domain = TESSELLATOR_DOMAINS.indexOf(tessellation?.domain ?? 'none');
  const { inputControlPoints = 0, outputControlPoints = 0, outputTopology = 'none' } = tessellation ?? {};
  switch (entry.stage) {
    case 'vertex':
      return [hasPosition];
    case 'hull':
      return [inputControlPoints, outputControlPoints, domain, TESSELLATOR_OUTPUTS.indexOf(outputTopology)];
    case 'domain':
      return [inputControlPoints, hasPosition, domain];
    case 'geometry':
      return [geometry?.inputPrimitive ?? 0, geometry?.outputTopology ?? 0, geometry?.streamMask || 1, hasPosition];
    case 'pixel':
      return [packBytes(writesDepth(outputs), runsPerSample(inputs))];
    case 'mesh':
      return [sharedBytes, 0, payloadSize, packHalves(mesh?.maxVertices ?? 0, mesh?.maxPrimitives ?? 0)];
    case 'amplification':
      return [payloadSize];
    default:
      return [];
  }
}

function registerCount(elements: readonly SignatureElement[], stream = 0): number {
  const ends = elements.map((each) =>
    each.stream !== stream || each.register === undefined ? 0 : each.register + each.rows,
  );
  return Math.max(0, ...ends);
}

/** The types are: sampler, CBV, three of SRV and four of UAV. Each class has typed, raw and structured, in that order. */
function resourceRecord(resource: Resource): number[] {
  const { kind } = resource;
  const isRaw = kind === 'RawBuffer' || kind === 'AccelerationStructure';
  const shape = kind === 'StructuredBuffer' ? (resource.hasCounter ? 3 : 2) : Number(isRaw);
  const type = { Sampler: 1, CBV: 2, SRV: 3 + shape, UAV: 6 + shape }[resource.class];
  const place = [resource.space, resource.register, lastRegisterOf(resource)];
  return [type, ...place, RESOURCE_KINDS.indexOf(kind), Number(resource.hasAtomic64 ?? false)];
}

function elementTables(
  entry: ShaderEntry,
  validator: number,
): { names: Uint8Array; indices: number[]; records: number[][]; entryName: number } {
  const names = new PartWriter().bytes([0]);
  const addName = (name: string): number => names.text(`${name}\0`).length - name.length - 1;
  const indices: number[] = [];
  const records = [...entry.inputs, ...entry.outputs, ...entry.patchConstants].map((element) => {
    const { semantic, systemValue, register } = element;
    // A run of indices is shared with any earlier element's that holds it.
    let run = indices.findIndex((_, start) => element.indices.every((index, row) => indices[start + row] === index));
    if (run < 0) run = indices.push(...element.indices) - element.indices.length;
    const columns = element.columns | (register === undefined ? 0 : 0x40 | (element.firstColumn << 4));
    const interpolation = INTERPOLATIONS.indexOf(element.interpolation);
    return [
      systemValue === 'none' && semantic !== '' ? addName(semantic) : 0,
      run,
      packBytes(element.rows, register ?? 0, columns, SYSTEM_VALUES.indexOf(systemValue)),
      packBytes(typeNumberOf(element.type, validator), interpolation, element.indexedMask | (element.stream << 4)),
    ];
  });
  const entryName = validator >= 8 ? addName(entry.name) : 0;
  return { names: names.align().finish(), indices, records, entryName };
}

/**
 * `!dx.viewIdState` has the number of input scalars, and then for each group of outputs: their number, the mask of
 * those that depend on the view, and for each input the mask of those that depend on it. The part has all the first
 * masks before all the tables, and pads each table to whole registers.
 */
function dependencies(module: Module, entry: ShaderEntry, usesViewId: boolean): number[] {
  const { stage } = entry;
  const state = arrayIn(module.getNamedMetadata('dx.viewIdState').at(0));
  let position = 0;
  const next = (): number => state[position++] ?? 0;
  const [masks, tables]: number[][] = [[], []];
  /** Scalars are as the metadata counts them, and registers as the part does. */
  const copy = (from: Extent, to: Extent, hasViewMask: boolean): void => {
    const [readWords, writtenWords] = [Math.ceil(to.scalars / 32), Math.ceil(to.registers / 8)];
    const row = (into: number[], isInState: boolean): void => {
      for (let i = 0; i < writtenWords; i++) into.push(isInState && i < readWords ? (state[position + i] ?? 0) : 0);
      if (isInState) position += readWords;
    };
    if (hasViewMask) row(masks, true);
    for (let input = 0; input < 4 * from.registers; input++) row(tables, input < from.scalars);
  };

  const input = { scalars: next(), registers: stage === 'mesh' ? 0 : registerCount(entry.inputs) };
  let output = { scalars: 0, registers: 0 };
  for (let stream = 0; stream < (stage === 'geometry' ? 4 : 1); stream++) {
    output = { scalars: next(), registers: registerCount(entry.outputs, stream) };
    copy(input, output, usesViewId);
  }
  const patch = { scalars: next(), registers: registerCount(entry.patchConstants) };
  if (stage === 'hull' || stage === 'mesh') copy(input, patch, usesViewId);
  if (stage === 'domain') copy(patch, output, false);
  return [...masks, ...tables];
}

interface Extent {
  readonly scalars: number;
  readonly registers: number;
}
