/** Finds the bitcode in a file: raw, behind LLVM's wrapper header, or in a part of a DXIL container. */
import { byteStringOf } from '@gpuir/ir-core/internal';
import { BitcodeInput } from '../bitstream/bitcode-input.js';
import { BITCODE_MAGIC } from '../bitstream/format.js';
import { DIGEST_START, hasWrongDigest } from './digest.js';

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
export function findBitcode(
  bytes: Uint8Array,
  input: BitcodeInput,
  ignoreDigest: boolean,
): { bytes: Uint8Array; start: number } {
  let extent = new Extent(bytes, input, 'the file', 0, bytes.length);
  if (extent.code(0) === 'DXBC') extent = findProgram(containerIn(extent), ignoreDigest);
  if (extent.word(0) === WRAPPER_MAGIC) extent = extent.part('the wrapped bitcode', extent.word(8), extent.word(12));
  if (extent.word(0) !== BITCODE_MAGIC) throw extent.error(0, 'this is not LLVM bitcode: it lacks the magic number');
  return extent;
}

/** The parts of a DirectX container, in the order of its list. Throws an `IrError` if one lies outside it. */
export function containerParts(bytes: Uint8Array): { readonly name: string; readonly data: Uint8Array }[] {
  const container = containerIn(new Extent(bytes, new BitcodeInput(undefined), 'the file', 0, bytes.length));
  return partsIn(container).map(([name, extent]) => ({ name, data: extent.bytes }));
}

/** The header is `DXBC`, a 16-byte digest, a version, the size, a count of parts and their offsets. */
function containerIn(file: Extent): Extent {
  if (file.code(0) !== 'DXBC') throw file.error(0, "this is not a container: it lacks the code 'DXBC'");
  return file.part('the container', 0, file.word(24));
}

function partsIn(container: Extent): [code: string, data: Extent][] {
  const offsets = container.part('the list of parts', 32, 4 * container.word(28));
  return Array.from({ length: offsets.size / 4 }, (_, index) => {
    const offset = offsets.word(4 * index);
    return [container.code(offset), container.part('a part', offset + 8, container.word(offset + 4))];
  });
}

function findProgram(container: Extent, ignoreDigest: boolean): Extent {
  if (!ignoreDigest && hasWrongDigest(container.part('a header', 0, Math.max(container.size, 32)).bytes)) {
    const advice = 'if the change was meant, read it with --ignore-digest';
    throw container.error(
      DIGEST_START,
      `the digest is wrong, so this container has changed since it was signed: ${advice}`,
    );
  }
  const parts = new Map(partsIn(container).reverse());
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
