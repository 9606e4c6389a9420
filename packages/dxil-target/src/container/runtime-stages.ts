/** The records of `RDAT` that describe one entry point: a node's, and from the previews on, any other stage's. */
import { packBytes, packHalves } from '../shader/bytes.js';
import type { ShaderEntry } from '../shader/entry-points.js';
import {
  ALL_ONES,
  COMPONENT_TYPES,
  INTERPOLATIONS,
  MESH_TOPOLOGIES,
  NODE_LAUNCHES,
  SYSTEM_VALUES,
  TESSELLATOR_DOMAINS,
  TESSELLATOR_OUTPUTS,
} from '../shader/enumerations.js';
import type { NodeId, NodePort, NodeState } from '../shader/nodes.js';
import type { SignatureElement } from '../shader/signatures.js';
import type { RuntimeTables } from './runtime-tables.js';

// prettier-ignore
const NodeAttribute = {
  Id: 1, GroupSize: 2, SharesInputOf: 3, DispatchGrid: 4, MaxRecursionDepth: 5, LocalRootArguments: 6, MaxDispatchGrid: 7,
} as const;
// prettier-ignore
const PortAttribute = {
  Target: 1, MaxRecords: 2, SharedWith: 3, RecordSize: 4, Grid: 5, ArraySize: 6, Sparse: 7, RecordAlignment: 8,
} as const;
const PortFlag = { Input: 1, Output: 2, Granularity: 0x60 } as const;

function idRecord(tables: RuntimeTables, id: NodeId | undefined): number {
  return tables.record('NodeIds', [tables.string(id?.name ?? ''), id?.index ?? 0]);
}

/** The attributes that have a value. Their values are worked out in order, since that fills the pools. */
function attributeList(
  tables: RuntimeTables,
  table: 'NodeAttributes' | 'PortAttributes',
  pairs: [number, number | undefined][],
): number {
  return tables.list(
    pairs.flatMap(([kind, value]) => (value === undefined ? [] : tables.record(table, [kind, value]))),
  );
}

export function nodeRecord(tables: RuntimeTables, entry: ShaderEntry, node: NodeState, sharedBytes: number): number {
  const triple = (numbers: readonly number[] | undefined): number | undefined => numbers && tables.list(numbers);
  const attributes = attributeList(tables, 'NodeAttributes', [
    [NodeAttribute.Id, node.id && idRecord(tables, node.id)],
    [NodeAttribute.GroupSize, triple(entry.groupSize?.some(Boolean) ? entry.groupSize : undefined)],
    [NodeAttribute.LocalRootArguments, node.localRootArgumentsTableIndex],
    [NodeAttribute.SharesInputOf, node.sharesInputOf && idRecord(tables, node.sharesInputOf)],
    [NodeAttribute.DispatchGrid, triple(node.dispatchGrid)],
    [NodeAttribute.MaxRecursionDepth, node.maxRecursionDepth || undefined],
    [NodeAttribute.MaxDispatchGrid, triple(node.maxDispatchGrid)],
  ]);
  const [inputs, outputs] = [node.inputs, node.outputs].map((ports) =>
    tables.list(ports.map((port) => portRecord(tables, port))),
  );
  return tables.record('Nodes', [NODE_LAUNCHES.indexOf(node.launch), sharedBytes, attributes, outputs, inputs]);
}

function portRecord(tables: RuntimeTables, port: NodePort): number {
  const { flags, grid, recordSize } = port;
  const isOutput = (flags & (PortFlag.Output | PortFlag.Granularity)) === PortFlag.Output;
  const ofOutput = (value: number | undefined): number | undefined => (isOutput ? value : undefined);
  const attributes = attributeList(tables, 'PortAttributes', [
    [PortAttribute.Target, isOutput ? idRecord(tables, port.target) : undefined],
    [PortAttribute.ArraySize, ofOutput(port.arraySize)],
    [PortAttribute.MaxRecords, port.maxRecords || undefined],
    [PortAttribute.SharedWith, ofOutput(port.maxRecords ? undefined : port.maxRecordsSharedWith)],
    [PortAttribute.Sparse, ofOutput(port.allowsSparseNodes ? 1 : undefined)],
    [PortAttribute.RecordSize, recordSize || undefined],
    [PortAttribute.Grid, grid && packHalves(grid.offset, (grid.count & 3) | (COMPONENT_TYPES.indexOf(grid.type) << 2))],
    [PortAttribute.RecordAlignment, port.recordAlignment || undefined],
  ]);
  return tables.record('Ports', [flags, attributes]);
}

/** A ray-tracing stage has none. The records have room for masks of dependencies, which DXC leaves empty. */
export function stageRecord(tables: RuntimeTables, entry: ShaderEntry, sharedBytes: number): number {
  const { stage, inputs, outputs, patchConstants, tessellation, geometry, mesh, payloadSize = 0 } = entry;
  const signatures = (...all: (readonly SignatureElement[])[]): number[] =>
    all.map((elements) => tables.list(elements.map((element) => elementRecord(tables, element))));
  const noMasks = (count: number): number[] => new Array<number>(2 * count).fill(0);
  const group = (): number[] => [tables.list(entry.groupSize ?? [0, 0, 0]), sharedBytes];
  const domain = TESSELLATOR_DOMAINS.indexOf(tessellation?.domain ?? 'none');
  const { inputControlPoints = 0, outputControlPoints = 0, outputTopology = 'none' } = tessellation ?? {};
  switch (stage) {
    case 'pixel':
      return tables.record(stage, signatures(inputs, outputs));
    case 'vertex':
      return tables.record(stage, [...signatures(inputs, outputs), ...noMasks(1)]);
    case 'geometry': {
      const streams = outputs.reduce((mask, element) => mask | (1 << element.stream), 0);
      const { inputPrimitive = 0, streamMask = 0, outputTopology: topology = 0, maxVertices = 0 } = geometry ?? {};
      const state = packBytes(inputPrimitive, streamMask & 1 ? topology : 0, maxVertices, streams);
      return tables.record(stage, [...signatures(inputs, outputs), ...noMasks(2), state]);
    }
    case 'hull': {
      const state = packBytes(
        inputControlPoints,
        outputControlPoints,
        domain,
        TESSELLATOR_OUTPUTS.indexOf(outputTopology),
      );
      return tables.record(stage, [...signatures(inputs, outputs, patchConstants), ...noMasks(4), state]);
    }
    case 'domain': {
      const state = packBytes(inputControlPoints, domain);
      return tables.record(stage, [...signatures(inputs, outputs, patchConstants), ...noMasks(3), state]);
    }
    case 'compute':
      return tables.record(stage, group());
    case 'amplification':
      return tables.record(stage, [...group(), payloadSize]);
    case 'mesh': {
      const limits = packHalves(mesh?.maxVertices ?? 0, mesh?.maxPrimitives ?? 0);
      const state = [0, payloadSize, limits, MESH_TOPOLOGIES.indexOf(mesh?.outputTopology ?? 'none')];
      return tables.record(stage, [...signatures(outputs, patchConstants), ...noMasks(2), ...group(), ...state]);
    }
    default:
      return ALL_ONES;
  }
}

function elementRecord(tables: RuntimeTables, element: SignatureElement): number {
  const { register } = element;
  const kinds = [SYSTEM_VALUES.indexOf(element.systemValue), COMPONENT_TYPES.indexOf(element.type)];
  // An element with no register has -1 for its row and column, cut to the bits that they have here.
  const columns =
    (element.columns - 1) | ((register === undefined ? 3 : element.firstColumn) << 2) | (element.stream << 4);
  return tables.record('Elements', [
    tables.string(element.semantic),
    tables.list(element.indices),
    packBytes(...kinds, INTERPOLATIONS.indexOf(element.interpolation), register ?? 0xff),
    packBytes(columns, element.usedMask | (element.indexedMask << 4)),
  ]);
}
