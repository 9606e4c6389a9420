/** The blocks of a module that has a `blockaddress`, which may name one before its function is read. */
import type { IrFunction } from '@gpuir/ir-core';
import { BasicBlock } from '@gpuir/ir-core/internal';
import type { BitRecord } from '../../bitstream/record.js';

export class AddressedBlocks {
  private readonly functions = new Map<IrFunction, Map<number, BasicBlock>>();

  constructor(private readonly record: BitRecord) {}

  get(fn: IrFunction, index: number): BasicBlock {
    let blocks = this.functions.get(fn);
    if (blocks === undefined) this.functions.set(fn, (blocks = new Map()));
    let block = blocks.get(index);
    if (block === undefined) {
      blocks.set(index, (block = new BasicBlock(fn.module.types.label)));
      block._parent = fn;
      // Constants are interned by this.
      block._position = this.record.offset + (index >>> 0);
    }
    return block;
  }

  /** Call once every body is read. */
  finish(): void {
    for (const [fn, blocks] of this.functions) {
      for (const [index, block] of blocks) {
        if (block._first === null)
          throw this.record.error(`a blockaddress names block ${index} of @${fn.name}, which has none`);
      }
    }
  }
}
