/** A shader as tables for a person to read. */
import type { InfoSection } from '@gpuir/ir-analysis';
import { REGISTER_LETTERS } from '../shader/enumerations.js';
import type { BufferField } from '../shader/layouts.js';
import type { NodePort } from '../shader/nodes.js';
import { describeBinding } from '../shader/resources.js';
import type { RootSignature } from '../shader/root-signature.js';
import type { SignatureElement } from '../shader/signatures.js';
import type { Subobject } from '../shader/subobjects.js';
import type { EntryData, ResourceData, ShaderData } from './shader-data.js';

type Row = InfoSection['rows'][number];

/** Direct3D's numbers for the primitives of a geometry shader. */
const INPUT_PRIMITIVES: Readonly<Record<number, string>> = {
  1: 'point',
  2: 'line',
  3: 'triangle',
  6: 'lineadj',
  7: 'triangleadj',
};
const OUTPUT_TOPOLOGIES: Readonly<Record<number, string>> = { 1: 'points', 3: 'line strips', 5: 'triangle strips' };

export function shaderSections(shader: ShaderData): InfoSection[] {
  const { resources, subobjects } = shader;
  const summary = stated({
    Stage: shader.stage,
    Model: shader.shaderModel,
    Validator: shader.validatorVersion,
    Flags: shader.flags.join(', '),
    Parts: shader.parts.join(' '),
    Signed: shader.isSigned === null ? undefined : shader.isSigned ? 'yes' : 'no',
    Hash: shader.hash,
    'Debug name': shader.debugName,
    Exports: shader.exports.join(', '),
  });
  return [
    { title: 'Shader', rows: summary },
    ...shader.entryPoints.flatMap(entrySections),
    {
      title: 'Resources',
      columns: ['Name', 'Class', 'Register', 'Space', 'Count', 'Kind'],
      rows: resources.map(resourceRow),
    },
    ...resources.map((resource) => ({
      title: `Fields of ${resource.name}`,
      columns: ['Offset', 'Size', 'Type', 'Name'],
      rows: fieldRows(resource.fields ?? [], ''),
    })),
    ...rootSignatureSections('Root signature', shader.rootSignature),
    {
      title: 'Subobjects',
      columns: ['Name', 'Kind', 'Contents'],
      rows: subobjects.map((each) => [each.name, each.kind, contentsOf(each)]),
    },
    ...subobjects.flatMap((each) =>
      'rootSignature' in each ? rootSignatureSections(`Root signature ${each.name}`, each.rootSignature) : [],
    ),
  ];
}

/** The names and values, without those that have none. */
function stated(facts: Record<string, string | number | null | undefined>): Row[] {
  return Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

function list(...items: (string | number | false | undefined)[]): string {
  return items.filter(Boolean).join(', ');
}

function entrySections(entry: EntryData): InfoSection[] {
  const { name, stage, waveSize, geometry, tessellation, mesh, node } = entry;
  const bytes = (count: number | undefined): string | undefined => (count ? `${count} bytes` : undefined);
  const ports = (label: string, all: readonly NodePort[] = []): Row[] =>
    all.map((port) => [
      label,
      list(port.target?.name, `records of ${port.recordSize} bytes`, port.maxRecords && `at most ${port.maxRecords}`),
    ]);
  const facts = stated({
    Stage: stage,
    'Group size': entry.groupSize?.join(' x '),
    'Shared memory': bytes(entry.sharedMemory),
    'Wave size': waveSize && [...new Set([waveSize.minimum, waveSize.maximum])].join(' to '),
    Payload: bytes(entry.payloadSize),
    Attributes: bytes(entry.attributeSize),
    'Input primitive':
      geometry && (INPUT_PRIMITIVES[geometry.inputPrimitive] ?? `patch of ${geometry.inputPrimitive - 7}`),
    Instances: geometry?.instances,
    Domain: tessellation?.domain,
    Partitioning: tessellation?.partitioning,
    'Input control points': tessellation?.inputControlPoints,
    'Output control points': tessellation?.outputControlPoints,
    'Patch constant function': entry.patchConstantFunction,
    'Output topology': geometry ? OUTPUT_TOPOLOGIES[geometry.outputTopology] : (mesh ?? tessellation)?.outputTopology,
    'Most vertices': (geometry ?? mesh)?.maxVertices,
    'Most primitives': mesh?.maxPrimitives,
    Launch: node?.launch,
    'Dispatch grid': node?.dispatchGrid?.join(' x '),
    'Largest dispatch grid': node?.maxDispatchGrid?.join(' x '),
  });
  const third = stage === 'mesh' ? 'Primitive outputs' : 'Patch constants';
  return [
    {
      title: `Entry point ${name}`,
      rows: [...facts, ...ports('Input', node?.inputs), ...ports('Output', node?.outputs)],
    },
    signatureSection(`Inputs of ${name}`, entry.inputs),
    signatureSection(`Outputs of ${name}`, entry.outputs),
    signatureSection(`${third} of ${name}`, entry.patchConstants),
    ...rootSignatureSections(`Root signature of ${name}`, entry.rootSignature),
  ];
}

function signatureSection(title: string, elements: readonly SignatureElement[]): InfoSection {
  const hasStreams = elements.some((element) => element.stream > 0);
  const rows = elements.map((element): Row => {
    const { register, rows, columns, firstColumn } = element;
    const letters = (mask: number): string =>
      [...'xyzw'].filter((_, column) => (mask << firstColumn) & (1 << column)).join('');
    const registers = register === undefined ? '-' : rows > 1 ? `${register}-${register + rows - 1}` : register;
    return [
      element.semantic,
      element.indices.join(','),
      `${element.type}${columns > 1 ? columns : ''}`,
      registers,
      letters((1 << columns) - 1),
      letters(element.usedMask),
      element.interpolation === 'none' ? '' : element.interpolation,
      ...(hasStreams ? [element.stream] : []),
    ];
  });
  const columns = [
    'Semantic',
    'Index',
    'Type',
    'Register',
    'Mask',
    'Used',
    'Interpolation',
    ...(hasStreams ? ['Stream'] : []),
  ];
  return { title, columns, rows };
}

function resourceRow(resource: ResourceData): Row {
  const { componentType, componentCount = 1, register } = resource;
  const kind = list(
    `${resource.kind}${componentType ? `<${componentType}${componentCount > 1 ? componentCount : ''}>` : ''}`,
    resource.size && `${resource.size} bytes`,
    resource.stride && `stride ${resource.stride}`,
    resource.sampleCount && `${resource.sampleCount} samples`,
    resource.isComparison && 'comparison',
    resource.hasCounter && 'with counter',
    resource.isGloballyCoherent && 'globallycoherent',
    resource.isReorderCoherent && 'reordercoherent',
    resource.isRasterizerOrdered && 'rasterizer ordered',
  );
  const place = register === null ? '-' : `${REGISTER_LETTERS[resource.class]}${register}`;
  const count = resource.count === Infinity ? 'unbounded' : resource.count;
  return [resource.name || '-', resource.class, place, resource.space ?? '-', count, kind];
}

function fieldRows(fields: readonly BufferField[], prefix: string): Row[] {
  return fields.flatMap((field) => {
    const name = `${prefix}${field.name}${field.dimensions?.map((length) => `[${length}]`).join('') ?? ''}`;
    const type = `${field.isRowMajor ? 'row_major ' : ''}${field.type}`;
    return [[field.offset, field.size, type, name], ...fieldRows(field.fields ?? [], `${name}.`)];
  });
}

function rootSignatureSections(title: string, signature: RootSignature | null | undefined): InfoSection[] {
  if (!signature) return [];
  const rows = signature.parameters.map((parameter, index): Row => {
    const { type, visibility } = parameter;
    if (type === 'table') return [index, 'table', visibility, list(...parameter.ranges.map(describeBinding))];
    const binding = describeBinding({ ...parameter, class: type === 'constants' ? 'CBV' : type, count: 1 });
    return [index, type === 'constants' ? `${parameter.count} constants` : type, visibility, binding];
  });
  for (const sampler of signature.staticSamplers) {
    rows.push(['-', 'static sampler', sampler.visibility, describeBinding({ ...sampler, class: 'Sampler', count: 1 })]);
  }
  return [
    {
      title: `${title} (version ${signature.version}, flags 0x${signature.flags.toString(16)})`,
      columns: ['Parameter', 'Type', 'Visibility', 'Registers'],
      rows: rows.length > 0 ? rows : [['none']],
    },
  ];
}

function contentsOf(subobject: Subobject): string {
  if ('values' in subobject) return subobject.values.join(', ');
  if ('exports' in subobject) return `${subobject.subobject} for ${list(...subobject.exports) || 'all'}`;
  if ('rootSignature' in subobject) return 'see below';
  return list(
    subobject.isProcedural ? 'procedural' : 'triangles',
    subobject.intersection,
    subobject.anyHit,
    subobject.closestHit,
  );
}
