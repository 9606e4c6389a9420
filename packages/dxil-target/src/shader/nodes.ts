/** Reads the properties of a node in a work graph. */
import type { MetadataNode } from '@gpuir/ir-core';
import { ALL_ONES, COMPONENT_TYPES, type ComponentType, nameIn, NODE_LAUNCHES } from './enumerations.js';
import { nodesOf, numbersOf, Tags } from './tuples.js';

/** Names a node, or one of an array of nodes. */
export interface NodeId {
  readonly name: string;
  readonly index: number;
}

/** An input or an output of a node. A number that is not stated is 0. */
export interface NodePort {
  /** Direct3D's `D3D12_NODE_IO_FLAGS` and kind. */
  readonly flags: number;
  readonly target: NodeId | undefined;
  readonly recordSize: number;
  readonly recordAlignment: number;
  /** The record's `SV_DispatchGrid` field. */
  readonly grid: { readonly offset: number; readonly type: ComponentType; readonly count: number } | undefined;
  readonly maxRecords: number;
  readonly maxRecordsSharedWith: number | undefined;
  readonly arraySize: number;
  readonly allowsSparseNodes: boolean;
}

/** What a node shader's attributes say. */
export interface NodeState {
  readonly launch: (typeof NODE_LAUNCHES)[number];
  readonly id: NodeId | undefined;
  readonly isProgramEntry: boolean;
  readonly localRootArgumentsTableIndex: number | undefined;
  readonly sharesInputOf: NodeId | undefined;
  readonly dispatchGrid: readonly number[] | undefined;
  readonly maxDispatchGrid: readonly number[] | undefined;
  readonly maxRecursionDepth: number;
  readonly inputs: readonly NodePort[];
  readonly outputs: readonly NodePort[];
}

// prettier-ignore
const Tag = {
  Launch: 13, IsProgramEntry: 14, Id: 15, LocalRootArguments: 16, SharesInputOf: 17, DispatchGrid: 18,
  MaxRecursionDepth: 19, Inputs: 20, Outputs: 21, MaxDispatchGrid: 22,
} as const;
const PortTag = { Target: 0, Flags: 1, Record: 2, MaxRecords: 3, SharedWith: 4, ArraySize: 5, Sparse: 6 } as const;
const RecordTag = { Size: 0, Grid: 1, Alignment: 2 } as const;

/** From an entry point's properties. */
export function readNodeState(tags: Tags): NodeState {
  const grid = (tag: number): number[] | undefined => tags.node(tag) && numbersOf(tags.node(tag));
  return {
    launch: nameIn(NODE_LAUNCHES, tags.number(Tag.Launch)),
    id: readId(tags.node(Tag.Id)),
    isProgramEntry: Boolean(tags.number(Tag.IsProgramEntry)),
    localRootArgumentsTableIndex: unlessAllOnes(tags.number(Tag.LocalRootArguments)),
    sharesInputOf: readId(tags.node(Tag.SharesInputOf)),
    dispatchGrid: grid(Tag.DispatchGrid),
    maxDispatchGrid: grid(Tag.MaxDispatchGrid),
    maxRecursionDepth: tags.number(Tag.MaxRecursionDepth) ?? 0,
    inputs: nodesOf(tags.node(Tag.Inputs)).map(readPort),
    outputs: nodesOf(tags.node(Tag.Outputs)).map(readPort),
  };
}

function readPort(node: MetadataNode): NodePort {
  const tags = new Tags(node);
  const record = new Tags(tags.node(PortTag.Record));
  const [offset, type, count] = numbersOf(record.node(RecordTag.Grid));
  return {
    flags: tags.number(PortTag.Flags) ?? 0,
    target: readId(tags.node(PortTag.Target)),
    recordSize: record.number(RecordTag.Size) ?? 0,
    recordAlignment: record.number(RecordTag.Alignment) ?? 0,
    grid: type ? { offset, type: nameIn(COMPONENT_TYPES, type), count } : undefined,
    maxRecords: tags.number(PortTag.MaxRecords) ?? 0,
    maxRecordsSharedWith: unlessAllOnes(tags.number(PortTag.SharedWith)),
    arraySize: tags.number(PortTag.ArraySize) ?? 0,
    allowsSparseNodes: Boolean(tags.number(PortTag.Sparse)),
  };
}

function readId(node: MetadataNode | undefined): NodeId | undefined {
  const name = node?.getString(0);
  return name ? { name, index: node?.getNumber(1) ?? 0 } : undefined;
}

function unlessAllOnes(number: number | undefined): number | undefined {
  return number === ALL_ONES ? undefined : number;
}
