/** The way in: finds a file's top-level blocks, and reads its one module. */
import { limits, type Module } from '@gpuir/ir-core';
import { byteStringOf } from '@gpuir/ir-core/internal';
import { BitcodeInput } from '../bitstream/bitcode-input.js';
import { Bitstream, type Block, END_BLOCK } from '../bitstream/bitstream.js';
import { BITCODE_MAGIC } from '../bitstream/format.js';
import { findBitcode } from '../containers/find-bitcode.js';
import { BlockId } from '../records/block-ids.js';
import { IdentificationCode } from '../records/record-codes.js';
import { type BitcodeFile, readModule } from './module/module-block.js';

/** How to read bitcode. */
export interface BitcodeOptions {
  /** Names the file in diagnostics, and the module. */
  readonly name?: string;
  /** The dialect that the input is in, such as `llvm14` or `dxil`. By default the input itself tells. */
  readonly from?: string;
  /** Reads typed pointers as opaque. */
  readonly opaquePointers?: boolean;
  /** Reads a container even if it has changed since it was signed. */
  readonly ignoreDigest?: boolean;
}

/**
 * Reads raw bitcode, bitcode behind a wrapper header, or a DXIL container. The module has the dialect of the
 * release that wrote it, and is not verified. Each body is read when it is first used, so the `IrError` for a
 * damaged file may also come later.
 */
export function readBitcode(bytes: Uint8Array, options: BitcodeOptions = {}): Module {
  const input = new BitcodeInput(options.name);
  if (bytes.length > limits.inputSize) throw input.error(0, `the file is larger than ${limits.inputSize} bytes`);
  const bitcode = findBitcode(bytes, input, options.ignoreDigest === true);
  return readModule(readTopLevel(new Bitstream(bitcode.bytes, bitcode.start, input), input), options);
}

function readTopLevel(stream: Bitstream, input: BitcodeInput): BitcodeFile {
  const { record } = stream;
  let producer: string | undefined;
  let moduleBlock: Block | undefined;
  let strings: string | undefined;
  for (let word; (word = stream.peekWord()) !== undefined;) {
    if (word >>> 0 === BITCODE_MAGIC) throw record.error('this file holds more than one module');
    if ((word & 3) !== 1) break;
    stream.next();
    const block = stream.block;
    if (block.id === BlockId.Identification) {
      producer = readIdentification(stream, block, input);
    } else if (block.id === BlockId.StringTable) {
      strings ??= readStringTable(stream, block);
    } else if (block.id === BlockId.Module) {
      if (moduleBlock !== undefined) throw record.error('this file holds more than one module');
      moduleBlock = block;
    }
  }
  if (moduleBlock === undefined) throw record.error('the bitcode ends without a module');
  if (producer === undefined) input.producer = 'DXC, or LLVM 3.7 or older';
  return { stream, producer, moduleBlock, strings };
}

function readIdentification(stream: Bitstream, block: Block, input: BitcodeInput): string {
  const { record } = stream;
  stream.enter(block);
  for (let code; (code = stream.nextRecord()) !== END_BLOCK;) {
    if (code === IdentificationCode.Producer) input.producer = record.nextString();
    else if (code === IdentificationCode.Epoch && record.next() !== 0) throw record.unknown(`epoch ${record.at(0)}`);
  }
  return input.producer;
}

function readStringTable(stream: Bitstream, block: Block): string {
  let strings = '';
  stream.enter(block);
  while (stream.nextRecord() !== END_BLOCK) if (stream.record.blob !== null) strings = byteStringOf(stream.record.blob);
  return strings;
}
