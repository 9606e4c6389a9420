/** Reads debug records. In bitcode each comes after the instruction that it stands before. */
import { type Metadata, ValueAsMetadata } from '@gpuir/ir-core';
import { DebugRecord } from '@gpuir/ir-core/internal';
import { DEBUG_RECORD_LAYOUTS } from '../../records/instruction-fields.js';
import { FunctionCode } from '../../records/record-codes.js';
import type { Body } from './body.js';

const LAYOUTS = new Map(DEBUG_RECORD_LAYOUTS.map((layout) => [layout.code, layout]));
LAYOUTS.set(
  FunctionCode.PlainDebugValue,
  DEBUG_RECORD_LAYOUTS.find(({ kind }) => kind === 'value')!,
);

export function readDebugRecord(body: Body, code: number): DebugRecord {
  const { record, context } = body;
  const layout = LAYOUTS.get(code);
  if (layout === undefined || !context.module.dialect.debugRecords) throw record.unknown(`function record ${code}`);
  const { kind, fields } = layout;
  const operands = new Array<Metadata>(fields.length);
  for (let field = 0; field < fields.length; field++) {
    const index = fields.indexOf(field);
    const isPlain = index === 0 && code === FunctionCode.PlainDebugValue;
    operands[index] = isPlain ? ValueAsMetadata.of(body.nextValue()) : context.metadata.defined(record.next());
  }
  record.finish('a debug record');
  return new DebugRecord(kind, operands);
}
