/** A library's subobjects, which configure a ray-tracing pipeline. They are in `RDAT`, or in `!dx.subobjects`. */
import type { MetadataNode, Module } from '@gpuir/ir-core';
import { PartReader, shaderError } from './bytes.js';
import { partOf, rootSignatureIn, rootSignatureNode } from './kept-parts.js';
import { decodeRootSignature, type RootSignature } from './root-signature.js';
import { numbersOf, type Operand, word } from './tuples.js';

/** One subobject. Names are byte strings, and '' stands for none. */
export type Subobject = { readonly name: string } & (
  | { readonly kind: 'GlobalRootSignature' | 'LocalRootSignature'; readonly rootSignature: RootSignature }
  | { readonly kind: 'SubobjectToExportsAssociation'; readonly subobject: string; readonly exports: readonly string[] }
  | {
      readonly kind: 'HitGroup';
      readonly isProcedural: boolean;
      readonly anyHit: string;
      readonly closestHit: string;
      readonly intersection: string;
    }
  | {
      readonly kind: 'StateObjectConfig' | 'RaytracingShaderConfig' | `RaytracingPipelineConfig${'' | 1}`;
      /** The numbers of its initializer in HLSL, in order. */
      readonly values: readonly number[];
    }
);

/** The number of each kind. */
export const SUBOBJECT_KINDS: Readonly<Record<Subobject['kind'], number>> = {
  StateObjectConfig: 0,
  GlobalRootSignature: 1,
  LocalRootSignature: 2,
  SubobjectToExportsAssociation: 8,
  RaytracingShaderConfig: 9,
  RaytracingPipelineConfig: 10,
  HitGroup: 11,
  RaytracingPipelineConfig1: 12,
};

const VALUE_COUNTS = {
  StateObjectConfig: 1,
  RaytracingShaderConfig: 2,
  RaytracingPipelineConfig: 1,
  RaytracingPipelineConfig1: 2,
};

/** The numbers of the sections of `RDAT`. */
// prettier-ignore
export const Section = {
  Strings: 1, Lists: 2, Resources: 3, Functions: 4, Bytes: 5, Subobjects: 6, NodeIds: 7, PortAttributes: 8,
  NodeAttributes: 9, Ports: 10, Nodes: 11, Elements: 13, vertex: 14, pixel: 15, hull: 16, domain: 17, geometry: 18,
  compute: 19, mesh: 20, amplification: 21,
} as const;

export const SUBOBJECTS = 'dx.subobjects';

export function readSubobjects(module: Module): Subobject[] {
  if (module.namedMetadataNames().includes(SUBOBJECTS)) {
    return module.getNamedMetadata(SUBOBJECTS).map((node) => fromMetadata(module, node));
  }
  const data = partOf(module, 'RDAT');
  return data === undefined ? [] : fromRuntimeData(module, data);
}

function kindNumbered(module: Module, number: number): Subobject['kind'] {
  const kind = (Object.keys(SUBOBJECT_KINDS) as Subobject['kind'][]).find((each) => SUBOBJECT_KINDS[each] === number);
  if (kind === undefined) throw shaderError(module, `the library has a subobject of the unknown kind ${number}`);
  return kind;
}

function fromMetadata(module: Module, node: MetadataNode): Subobject {
  const [, number, ...values] = numbersOf(node);
  const kind = kindNumbered(module, number);
  const [name, , subobject, intersection, anyHit, closestHit] = [0, 1, 2, 3, 4, 5].map(
    (at) => node.getString(at) ?? '',
  );
  switch (kind) {
    case 'GlobalRootSignature':
    case 'LocalRootSignature':
      return { name, kind, rootSignature: rootSignatureIn(module, node.getNode(2)) };
    case 'SubobjectToExportsAssociation': {
      const list = node.getNode(3);
      return { name, kind, subobject, exports: list?.operands.map((_, at) => list.getString(at) ?? '') ?? [] };
    }
    case 'HitGroup':
      return { name, kind, isProcedural: values[0] === 1, anyHit, closestHit, intersection };
    default:
      return { name, kind, values };
  }
}

function fromRuntimeData(module: Module, data: Uint8Array): Subobject[] {
  const open = (bytes: Uint8Array): PartReader => new PartReader(bytes, module, 'the part RDAT');
  const whole = open(data);
  const offsets = whole.words(8, whole.words(4, 1)[0]);
  const section = (number: number): PartReader | undefined => {
    const offset = offsets.find((each) => whole.words(each, 1)[0] === number);
    return offset === undefined ? undefined : open(whole.bytes(offset + 8, whole.words(offset + 4, 1)[0]));
  };
  const table = section(Section.Subobjects);
  if (table === undefined) return [];
  const [strings, lists, bytes] = [Section.Strings, Section.Lists, Section.Bytes].map(
    (number) => section(number) ?? open(new Uint8Array()),
  );
  const [count, stride] = table.words(0, 2);
  if (stride < 24 || stride % 4 !== 0) throw table.error(`a subobject cannot take ${stride} bytes`);
  return table.records(8, count, stride / 4).map(([number, nameAt, ...values]): Subobject => {
    const [name, kind] = [strings.string(nameAt), kindNumbered(module, number)];
    switch (kind) {
      case 'GlobalRootSignature':
      case 'LocalRootSignature':
        return { name, kind, rootSignature: decodeRootSignature(module, bytes.bytes(values[0], values[1])) };
      case 'SubobjectToExportsAssociation': {
        const exports = lists.words(4 * values[1] + 4, lists.words(4 * values[1], 1)[0]);
        return { name, kind, subobject: strings.string(values[0]), exports: exports.map((at) => strings.string(at)) };
      }
      case 'HitGroup': {
        const [anyHit, closestHit, intersection] = values.slice(1, 4).map((at) => strings.string(at));
        return { name, kind, isProcedural: values[0] === 1, anyHit, closestHit, intersection };
      }
      default:
        return { name, kind, values: values.slice(0, VALUE_COUNTS[kind]) };
    }
  });
}

export function writeSubobjects(module: Module, subobjects: readonly Subobject[]): void {
  const contents = (each: Subobject): Operand[] => {
    if ('values' in each) return each.values.map((value) => word(module, value));
    // The last operand is for the signature's source text, which no container keeps.
    if ('rootSignature' in each) return [rootSignatureNode(module, each.rootSignature), ''];
    if ('exports' in each) return [each.subobject, module.metadataTuple(each.exports)];
    return [word(module, each.isProcedural ? 1 : 0), each.intersection, each.anyHit, each.closestHit];
  };
  module.setNamedMetadata(
    SUBOBJECTS,
    subobjects.map((each) =>
      module.metadataTuple([each.name, word(module, SUBOBJECT_KINDS[each.kind]), ...contents(each)]),
    ),
  );
}
