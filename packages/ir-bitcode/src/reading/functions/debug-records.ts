/** Reads debug records. In bitcode each comes after the instruction that it stands before. */
import { type Metadata, ValueAsMetadata, type Dialect, type Module, releasesOf } from '@gpuir/ir-core';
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
  if (layout === undefined || !(context.module.dialect.debugRecords || adoptRecords(context.module)))
    throw record.unknown(`function record ${code}`);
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

/** A producer that is not LLVM does not say whether it writes records, so the first one tells. */
function adoptRecords({ dialect }: Module): boolean {
  const { since } = releasesOf.feature('debugRecords');
  if (dialect.oldest === dialect.newest || dialect.newest < since) return false;
  Object.assign(dialect, { debugRecords: true, oldest: Math.max(dialect.oldest, since) } satisfies Partial<Dialect>);
  return true;
}
