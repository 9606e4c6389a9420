/** Reads debug records. In bitcode each comes after the instruction that it stands before. */
import { type Metadata, ValueAsMetadata } from '@gpuir/ir-core';
import { DebugRecord } from '@gpuir/ir-core/internal';
import type { Body } from './body.js';

/** In this record the last field is a value, where the others have metadata that wraps one. */
const PLAIN_VALUE = 64;

/** By code: the kind, and for each operand of the text, which field it is. */
const LAYOUTS: Readonly<Record<number, readonly [kind: string, fields: readonly number[]] | undefined>> = {
  61: ['value', [3, 1, 2, 0]],
  62: ['declare', [3, 1, 2, 0]],
  63: ['assign', [3, 1, 2, 4, 6, 5, 0]],
  [PLAIN_VALUE]: ['value', [3, 1, 2, 0]],
  65: ['label', [1, 0]],
  66: ['declare_value', [3, 1, 2, 0]],
};

export function readDebugRecord(body: Body, code: number): DebugRecord {
  const { record, context } = body;
  const layout = LAYOUTS[code];
  if (layout === undefined || !context.module.dialect.debugRecords) throw record.unknown(`function record ${code}`);
  const [kind, order] = layout;
  const fields = order.map((_, index): Metadata => {
    if (code === PLAIN_VALUE && index === 3) return ValueAsMetadata.of(body.nextValue());
    return context.metadata.defined(record.next());
  });
  record.finish('a debug record');
  return new DebugRecord(
    kind,
    order.map((index) => fields[index]),
  );
}
