/** Finds the bitcode in a file: raw, behind LLVM's wrapper header, or in a part of a DXIL container. */
import { byteStringOf } from '@gpuir/ir-core/internal';
import type { BitcodeInput } from '../bitstream/bitcode-input.js';

/** `BC`, 0xC0, 0xDE as a little-endian word. */
export const BITCODE_MAGIC = 0xdec04342;
const WRAPPER_MAGIC = 0x0b17c0de;

/** A range of the file. Every read is checked against its end. */
class Extent {
  constructor(
    private readonly file: Uint8Array,
    private readonly input: BitcodeInput,
    private readonly name: string,
    readonly start: number,
    readonly size: number,
  ) {}

  get bytes(): Uint8Array {
    return this.file.subarray(this.start, this.start + this.size);
  }

  part(name: string, offset: number, size: number): Extent {
    if (offset + size > this.size) {
      throw this.error(Math.min(offset, this.size), `${name} runs past the end of ${this.name}`);
    }
    return new Extent(this.file, this.input, name, this.start + offset, size);
  }

  word(offset: number): number {
    const { start } = this.part('a header', offset, 4);
    return new DataView(this.file.buffer, this.file.byteOffset).getUint32(start, true);
  }

  code(offset: number): string {
    return byteStringOf(this.part('a header', offset, 4).bytes);
  }

  error(offset: number, message: string): Error {
    return this.input.error(this.start + offset, message);
  }
}

/** The bitcode, from its magic number on, and where in the file it starts. */
export function findBitcode(bytes: Uint8Array, input: BitcodeInput): { bytes: Uint8Array; start: number } {
  let extent = new Extent(bytes, input, 'the file', 0, bytes.length);
  if (extent.code(0) === 'DXBC') extent = findProgram(extent);
  if (extent.word(0) === WRAPPER_MAGIC) extent = extent.part('the wrapped bitcode', extent.word(8), extent.word(12));
  if (extent.word(0) !== BITCODE_MAGIC) throw extent.error(0, 'this is not LLVM bitcode: it lacks the magic number');
  return extent;
}

/** The header is `DXBC`, a 16-byte hash, a version, the size, a count of parts and their offsets. */
function findProgram(file: Extent): Extent {
  const container = file.part('the container', 0, file.word(24));
  const offsets = container.part('the list of parts', 32, 4 * container.word(28));
  const parts = new Map<string, Extent>();
  for (let at = 0; at < offsets.size; at += 4) {
    const offset = offsets.word(at);
    const code = container.code(offset);
    if (!parts.has(code)) parts.set(code, container.part('a part', offset + 8, container.word(offset + 4)));
  }
  // `ILDB` is the same program as `DXIL`, with its debug info.
  const program = parts.get('ILDB') ?? parts.get('DXIL');
  if (program === undefined) {
    const isOld = parts.has('SHEX') || parts.has('SHDR');
    const reason = isOld ? ': it holds Shader Model 5 or older bytecode, which is not LLVM IR' : '';
    throw container.error(0, `this container has no DXIL or ILDB part${reason}`);
  }
  if (program.code(8) !== 'DXIL') throw program.error(8, "the program's header lacks the code 'DXIL'");
  return program.part('the bitcode', 8 + program.word(16), program.word(20));
}
