/**
 * Sizes, alignments and offsets, all in bytes unless a name says bits. It takes the layouts of every LLVM
 * release, DXIL's included (`i8:32`, `f:64:64`), which current LLVM refuses.
 *
 * Sizes are JavaScript numbers: past 2^53 bytes they are approximate. A scalable vector counts as `vscale` 1.
 */
import type { StructType, Type, VectorType } from './type.js';

interface Alignments {
  readonly abi: number;
  readonly preferred: number;
}

interface PointerLayout extends Alignments {
  readonly bits: number;
  readonly indexBits: number;
}

interface StructLayout {
  readonly size: number;
  readonly alignment: number;
  readonly offsets: readonly number[];
}

const DEFAULTS = 'i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64-p:64:64';
/** Older releases ignore whatever follows `e`, `E` or `s`, and any fields beyond those that they need. */
const SPECIFICATION =
  /^(?:[eEs].*|ve|m:[elmowxa]|n(?:i:)?[1-9]\d*(?::[1-9]\d*)*|(?:F[in]\d+|[SPAG]\d+|p[uezo]*\d*(?:\(\w+\))?|[ifv]\d*|a0?)(?::\d+)*)$/;
const LARGEST_ALIGNMENT = 2 ** 15;
const LARGEST_FIELD = 2 ** 24 - 1;

function alignUp(offset: number, alignment: number): number {
  return Math.ceil(offset / alignment) * alignment;
}

function naturalAlignment(bits: number): number {
  let alignment = 1;
  while (alignment * 8 < bits) alignment *= 2;
  return alignment;
}

/** What decides sizes besides the text of `target datalayout`. */
export interface LayoutRules {
  /** Specifications that hold unless the text says otherwise: those of the module's triple. */
  readonly implied?: string;
  /** As in DXC, a vector lies in memory as an array does, and is aligned as its element is. */
  readonly vectorsAreArrays?: boolean;
}

/** A parsed `target datalayout`. */
export class DataLayout {
  readonly bigEndian: boolean = false;
  /** Where functions live. */
  readonly programAddressSpace: number = 0;
  /** Where allocas live. */
  readonly allocaAddressSpace: number = 0;
  /** Where new global variables belong. */
  readonly globalsAddressSpace: number = 0;

  private readonly vectorsAreArrays: boolean;
  private readonly alignsVectorsByElement: boolean = false;
  private readonly nonIntegralSpaces = new Set<number>();
  private readonly spacesWithOtherNull = new Set<number>();
  private readonly scalars = new Map<string, Alignments>();
  private readonly pointers = new Map<number, PointerLayout>();
  private readonly structs = new WeakMap<StructType, StructLayout>();
  private readonly integerWidths: number[] = [];

  /** Throws a `SyntaxError` that names the part of `text` that is malformed. */
  constructor(
    /** As the module spells it: '' where the layout is only implied. */
    readonly text: string,
    { implied = '', vectorsAreArrays = false }: LayoutRules = {},
  ) {
    this.vectorsAreArrays = vectorsAreArrays;
    for (const part of [DEFAULTS, implied, text].flatMap((each) => (each === '' ? [] : each.split('-')))) {
      if (!SPECIFICATION.test(part)) throw new SyntaxError(`'${part}' is not a data layout specification`);
      const letter = part[0];
      const [first, ...rest] = part.split(':').map((field) => Number(/\d+/.exec(field)?.[0] ?? 0));
      if ([first, ...rest].some((field) => field > LARGEST_FIELD))
        throw new SyntaxError(`a number in '${part}' is too large`);
      if (letter === 'e' || letter === 'E') this.bigEndian = letter === 'E';
      else if (part === 've') this.alignsVectorsByElement = true;
      else if (part.startsWith('ni:')) for (const space of rest) this.nonIntegralSpaces.add(space);
      else if (letter === 'S') alignmentsOf(part, first);
      else if (letter === 'P') this.programAddressSpace = first;
      else if (letter === 'A') this.allocaAddressSpace = first;
      else if (letter === 'G') this.globalsAddressSpace = first;
      else if (letter === 'p') this.addPointer(part, first, rest);
      else if ('ifva'.includes(letter)) this.addScalar(part, first, rest);
    }
  }

  /** The bits that a value holds: 1 for `i1`, 96 for `<3 x float>`. */
  bitSizeOf(type: Type): number {
    switch (type.kind) {
      case 'integer':
      case 'byte':
      case 'float':
        return type.bits;
      case 'pointer':
        return this.pointerBits(type.addressSpace);
      case 'vector':
        return type.length * this.bitSizeOf(type.element);
      case 'array':
        return type.length * this.allocSizeOf(type.element) * 8;
      case 'struct':
        return this.structLayout(type).size * 8;
      case 'x86_mmx':
        return 64;
      case 'x86_amx':
        return 8192;
      case 'target':
        return this.pointerBits(0);
      default:
        throw new Error(`${type} has no size`);
    }
  }

  /** The bytes that a load or a store touches. */
  storeSizeOf(type: Type): number {
    if (type.kind === 'vector' && this.vectorsAreArrays) return type.length * this.allocSizeOf(type.element);
    return Math.ceil(this.bitSizeOf(type) / 8);
  }

  /**
   * The distance in memory between the lanes of a vector. DXC pads each lane, so there a `<2 x half>` may have a
   * stride of 4. Undefined where lanes are not whole bytes, and are packed as the bits of one integer.
   */
  laneStrideOf(type: VectorType): number | undefined {
    if (this.vectorsAreArrays) return this.allocSizeOf(type.element);
    const bits = this.bitSizeOf(type.element);
    return bits % 8 === 0 ? bits / 8 : undefined;
  }

  /** The distance between neighbours in an array: the store size, padded to the ABI alignment. */
  allocSizeOf(type: Type): number {
    return alignUp(this.storeSizeOf(type), this.abiAlignmentOf(type));
  }

  /** The alignment that a load or a store without `align` assumes. */
  abiAlignmentOf(type: Type): number {
    return this.alignmentOf(type, 'abi');
  }

  /** The alignment that an alloca or a global without `align` gets. */
  preferredAlignmentOf(type: Type): number {
    return this.alignmentOf(type, 'preferred');
  }

  /** Where each field of a struct starts. */
  fieldOffsetsOf(type: StructType): readonly number[] {
    return this.structLayout(type).offsets;
  }

  pointerBits(addressSpace = 0): number {
    return this.pointerLayout(addressSpace).bits;
  }

  /** The width in which `getelementptr` adds up offsets. */
  indexBits(addressSpace = 0): number {
    return this.pointerLayout(addressSpace).indexBits;
  }

  /** Whether a pointer of that address space is a stable number, and nothing more. */
  isIntegral(addressSpace = 0): boolean {
    return !this.nonIntegralSpaces.has(addressSpace);
  }

  /** Whether the bits of `null` are all ones in that address space, as a layout may say from LLVM 23 on. */
  isNullAllOnes(addressSpace: number): boolean {
    return this.spacesWithOtherNull.has(addressSpace);
  }

  private alignmentOf(type: Type, which: keyof Alignments): number {
    switch (type.kind) {
      case 'integer': {
        const width = this.integerWidths.find((bits) => bits >= type.bits) ?? this.integerWidths.at(-1);
        return this.scalars.get(`i${width}`)![which];
      }
      case 'pointer':
        return this.pointerLayout(type.addressSpace)[which];
      case 'target':
        return this.pointerLayout(0)[which];
      case 'array':
        return this.alignmentOf(type.element, which);
      case 'struct':
        if (type.packed && which === 'abi') return 1;
        return Math.max(this.scalars.get('a0')![which], this.structLayout(type).alignment);
      default: {
        if (type.kind === 'vector' && this.vectorsAreArrays) return this.alignmentOf(type.element, which);
        const bits = this.bitSizeOf(type);
        const stated = this.scalars.get(`${type.kind === 'float' ? 'f' : 'v'}${bits}`)?.[which];
        if (stated !== undefined) return stated;
        const isByElement = type.kind === 'vector' && this.alignsVectorsByElement;
        return isByElement ? this.alignmentOf(type.element, which) : naturalAlignment(bits);
      }
    }
  }

  private pointerLayout(addressSpace: number): PointerLayout {
    return this.pointers.get(addressSpace) ?? this.pointers.get(0)!;
  }

  private structLayout(type: StructType): StructLayout {
    const known = this.structs.get(type);
    if (known !== undefined) return known;
    if (type.opaque) throw new Error(`${type} has no size`);
    let size = 0;
    let alignment = 1;
    const offsets = type.fields.map((field) => {
      const fieldAlignment = type.packed ? 1 : this.abiAlignmentOf(field);
      const offset = alignUp(size, fieldAlignment);
      size = offset + this.allocSizeOf(field);
      alignment = Math.max(alignment, fieldAlignment);
      return offset;
    });
    const layout = { size: alignUp(size, alignment), alignment, offsets };
    this.structs.set(type, layout);
    return layout;
  }

  private addPointer(part: string, addressSpace: number, [bits, abi, preferred, indexBits]: number[]): void {
    if (!bits || !abi) throw new SyntaxError(`'${part}' needs a pointer size and an alignment`);
    if (/^p[uez]*o/.test(part)) this.spacesWithOtherNull.add(addressSpace);
    if (/^p[zo]*[ue]/.test(part)) this.nonIntegralSpaces.add(addressSpace);
    this.pointers.set(addressSpace, { bits, indexBits: indexBits || bits, ...alignmentsOf(part, abi, preferred) });
  }

  private addScalar(part: string, bits: number, [abi, preferred]: number[]): void {
    if (abi === undefined || (abi === 0 && part[0] !== 'a')) throw new SyntaxError(`'${part}' needs an alignment`);
    this.scalars.set(part[0] + (part[0] === 'a' ? 0 : bits), alignmentsOf(part, abi, preferred));
    if (part[0] === 'i') {
      this.integerWidths.push(bits);
      this.integerWidths.sort((a, b) => a - b);
    }
  }
}

function alignmentsOf(part: string, abiBits: number, preferredBits = abiBits): Alignments {
  const [abi, preferred] = [abiBits, preferredBits].map((bits) => (bits === 0 ? 1 : bits / 8));
  if (![abi, preferred].every((bytes) => bytes >= 1 && Number.isInteger(Math.log2(bytes)))) {
    throw new SyntaxError(`the alignments in '${part}' must be a power of two of bytes`);
  }
  if (preferred > LARGEST_ALIGNMENT) throw new SyntaxError(`an alignment in '${part}' is too large`);
  if (preferred < abi) throw new SyntaxError(`the preferred alignment in '${part}' is less than the required one`);
  return { abi, preferred };
}

const recent = new Map<string, DataLayout>();

/** The layout for this text. A folder of shaders has one or two, so modules share them rather than parse each again. */
export function sharedDataLayout(text: string): DataLayout {
  let layout = recent.get(text);
  if (layout === undefined) {
    if (recent.size >= 16) recent.clear();
    recent.set(text, (layout = new DataLayout(text)));
  }
  return layout;
}
