/** Notes the records of a use-list block. They have no meaning, but the writer needs them to make DXC's bytes again. */
import type { IrFunction, Module } from '@gpuir/ir-core';
import { type Block, END_BLOCK } from '../../bitstream/bitstream.js';
import type { UseListRecord } from '../../records/original-encoding.js';
import type { ModuleContext } from './module-context.js';

export function readUseLists(context: ModuleContext, block: Block, owner: Module | IrFunction): void {
  const { stream, record } = context;
  if (!context.keepsEncoding) return;
  const records: UseListRecord[] = [];
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    context.allocate(8 * record.length);
    records.push({ code, fields: Array.from(record.low.subarray(0, record.length)) });
  }
  context.original.useLists.set(owner, records);
}
