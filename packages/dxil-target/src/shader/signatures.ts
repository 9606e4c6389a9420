/** Reads the signatures of an entry point: what it takes from the stage before it, and hands to the next. */
import type { MetadataNode } from '@gpuir/ir-core';
import {
  ALL_ONES,
  COMPONENT_TYPES,
  type ComponentType,
  type Interpolation,
  INTERPOLATIONS,
  nameIn,
  SYSTEM_VALUES,
  type SystemValue,
} from './enumerations.js';
import { nodesOf, numbersOf, Tags } from './tuples.js';

/** One input or output: a rectangle of the registers, which have four columns each. */
export interface SignatureElement {
  /** What `LoadInput`, `StoreOutput` and the like call it. */
  readonly id: number;
  /** Such as `TEXCOORD` or `SV_Position`. */
  readonly semantic: string;
  /** The semantic's index, for each row. */
  readonly indices: readonly number[];
  readonly systemValue: SystemValue;
  readonly type: ComponentType;
  readonly interpolation: Interpolation;
  readonly rows: number;
  readonly columns: number;
  /** Its first register. Undefined for one that takes none, such as `SV_Depth`. */
  readonly register: number | undefined;
  readonly firstColumn: number;
  /** A geometry shader's output stream. */
  readonly stream: number;
  /** The columns that the shader reads or writes, as bits counted from its first. */
  readonly usedMask: number;
  /** The columns whose row is chosen at run time. */
  readonly indexedMask: number;
}

export const ElementTag = { Stream: 0, IndexedMask: 2, UsedMask: 3 } as const;

export function readSignature(list: MetadataNode | undefined): SignatureElement[] {
  return nodesOf(list).map((node) => {
    const [id, , type, kind, , interpolation, rows = 1, columns = 1, row = ALL_ONES, column = 0xff] = numbersOf(node);
    const systemValue = nameIn(SYSTEM_VALUES, kind);
    const indices = numbersOf(node.getNode(4));
    const isPlaced = row !== ALL_ONES && column !== 0xff;
    const tags = new Tags(node.getNode(10));
    return {
      id,
      semantic: systemValue === 'none' ? (node.getString(1) ?? '') : `SV_${systemValue}`,
      indices: indices.length === 0 && systemValue !== 'none' ? [0] : indices,
      systemValue,
      type: nameIn(COMPONENT_TYPES, type),
      interpolation: nameIn(INTERPOLATIONS, interpolation),
      rows,
      columns,
      register: isPlaced ? row : undefined,
      firstColumn: isPlaced ? column : 0,
      stream: tags.number(ElementTag.Stream) ?? 0,
      usedMask: tags.number(ElementTag.UsedMask) ?? 0,
      indexedMask: tags.number(ElementTag.IndexedMask) ?? 0,
    };
  });
}

/** Whether one of the elements is one of these system values. */
export function hasSystemValue(elements: readonly SignatureElement[], ...values: SystemValue[]): boolean {
  return elements.some((element) => values.includes(element.systemValue));
}

export function writesDepth(outputs: readonly SignatureElement[]): boolean {
  return hasSystemValue(outputs, 'Depth', 'DepthLessEqual', 'DepthGreaterEqual');
}

/** Whether a pixel shader with these inputs runs once for each sample. */
export function runsPerSample(inputs: readonly SignatureElement[]): boolean {
  return hasSystemValue(inputs, 'SampleIndex') || inputs.some((input) => input.interpolation.endsWith('sample'));
}
