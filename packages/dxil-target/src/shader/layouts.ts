/** The fields of constant buffers and of structured buffers' elements, from `!dx.typeAnnotations`. */
import type { Metadata, MetadataNode, Module, StructType, Type, Value } from '@gpuir/ir-core';
import { COMPONENT_TYPES, MINIMUM_PRECISIONS, nameIn } from './enumerations.js';
import { readFlags } from './flags.js';
import type { Resource } from './resources.js';
import { numbersOf, Tags, word } from './tuples.js';

/** One variable of a buffer, or one member of a struct in it. */
export interface BufferField {
  /** A byte string. */
  readonly name: string;
  /** As in HLSL: `float3`, `float4x4`, or a struct's name. */
  readonly type: string;
  /** In bytes from the start of the buffer, or of the element. In an array of structs, that of the first. */
  readonly offset: number;
  /** In bytes, without any padding after it. */
  readonly size: number;
  /** The lengths of an array. */
  readonly dimensions?: readonly number[];
  /** Of a matrix. */
  readonly isRowMajor?: boolean;
  /** Of a struct. */
  readonly fields?: readonly BufferField[];
}

export const TYPE_ANNOTATIONS = 'dx.typeAnnotations';

/** The first operand of each list in `!dx.typeAnnotations`. Pairs of a subject and its annotation follow. */
export const AnnotationList = { Structs: 0, Functions: 1 } as const;

const FieldTag = { Matrix: 2, Offset: 3, Name: 6, ComponentType: 7 } as const;

/** The pairs of one of the two lists. */
export function annotationsOf(
  module: Module,
  which: number,
): [subject: Metadata | null, annotation: Metadata | null][] {
  const operands =
    module.getNamedMetadata(TYPE_ANNOTATIONS).find((list) => list.getNumber(0) === which)?.operands ?? [];
  return operands.flatMap((subject, at) => (at % 2 === 1 ? [[subject, operands[at + 1] ?? null]] : []));
}

/** Drops from one of the two lists the pairs whose subject fails the test, and then the list if it is empty. */
export function filterAnnotations(module: Module, which: number, keeps: (subject: Value | undefined) => boolean): void {
  const pairs = annotationsOf(module, which);
  const kept = pairs.filter(([subject]) => keeps(subject?.kind === 'value' ? subject.value : undefined));
  if (kept.length === pairs.length) return;
  const replacement = kept.length === 0 ? [] : [module.metadataTuple([word(module, which), ...kept.flat()])];
  const lists = module
    .getNamedMetadata(TYPE_ANNOTATIONS)
    .flatMap((list) => (list.getNumber(0) === which ? replacement : list));
  module.setNamedMetadata(TYPE_ANNOTATIONS, lists.length === 0 ? undefined : lists);
}

/** No real shader has near this many, but structs within structs can double the count at each level. */
const MOST_FIELDS = 100_000;

/** The resource must be one of this module's. Undefined if it has no fields, or the module does not describe them. */
export function readLayout(module: Module, resource: Resource): BufferField[] | undefined {
  const annotations = new Map<Type, MetadataNode>();
  for (const [subject, annotation] of annotationsOf(module, AnnotationList.Structs)) {
    if (subject?.kind === 'value' && annotation?.kind === 'node') annotations.set(subject.value.type, annotation);
  }
  const { type, kind } = resource;
  if (type?.kind !== 'struct' || !annotations.has(type) || !/^(?:C|T|Structured)Buffer$/.test(kind)) return undefined;
  const inRegisters = kind !== 'StructuredBuffer';
  const isNative = readFlags(module).has('NativeLowPrecision');
  let fieldsLeft = MOST_FIELDS;

  const fieldsOf = (struct: StructType, start: number): BufferField[] =>
    struct.fields.flatMap((fieldType, index) => {
      const node = annotations.get(struct)?.getNode(index + 1);
      if (node === undefined || fieldsLeft-- <= 0) return [];
      const tags = new Tags(node);
      const offset = inRegisters
        ? (tags.number(FieldTag.Offset) ?? 0)
        : module.dataLayout.fieldOffsetsOf(struct)[index];
      return [describe(fieldType, tags, start + offset)];
    });

  function describe(whole: Type, tags: Tags, offset: number): BufferField {
    const dimensions: number[] = [];
    let element = whole;
    for (; element.kind === 'array'; element = element.element) dimensions.push(element.length);
    const native = nameIn(COMPONENT_TYPES, tags.number(FieldTag.ComponentType));
    const bytes = /64|double/.test(native) ? 8 : isNative && /16|half/.test(native) ? 2 : 4;
    const component = isNative ? native : (MINIMUM_PRECISIONS[native] ?? native);
    const [rows, columns, orientation] = numbersOf(tags.node(FieldTag.Matrix));
    let shape: Pick<BufferField, 'type' | 'size' | 'isRowMajor' | 'fields'>;
    if (rows !== undefined) {
      // A matrix is an array of vectors, unless a library still has it as a struct.
      if (element.kind !== 'struct') dimensions.pop();
      const isRowMajor = orientation === 1;
      const size = isRowMajor ? spanOf(rows, columns * bytes) : spanOf(columns, rows * bytes);
      shape = { type: `${component}${rows}x${columns}`, size, isRowMajor };
    } else if (element.kind === 'struct') {
      const name = String(element.name ?? '').replace(/^(?:(?:hostlayout|dx\.alignment\.legacy|struct|class)\.)+/, '');
      shape = { type: name, size: annotations.get(element)?.getNumber(0) ?? 0, fields: fieldsOf(element, offset) };
    } else {
      const length = element.kind === 'vector' ? element.length : undefined;
      shape = { type: `${component}${length ?? ''}`, size: (length ?? 1) * bytes };
    }
    const count = dimensions.reduce((product, length) => product * length, 1);
    const { type: typeName, size: elementSize, ...rest } = shape;
    const size = inRegisters ? spanOf(count, elementSize) : module.dataLayout.allocSizeOf(whole);
    const name = tags.string(FieldTag.Name) ?? '';
    return { name, type: typeName, offset, size, ...(dimensions.length > 0 && { dimensions }), ...rest };
  }

  const fields = fieldsOf(type, 0);
  if (inRegisters) return fields;
  // The one member of a structured buffer's struct is its element.
  const [element] = fields;
  return element?.fields && !element.dimensions ? [...element.fields] : element && [{ ...element, name: '$Element' }];
}

/** In a constant buffer, each element of an array starts a register of 16 bytes. */
function spanOf(count: number, size: number): number {
  return count === 0 ? 0 : (count - 1) * Math.ceil(size / 16) * 16 + size;
}
