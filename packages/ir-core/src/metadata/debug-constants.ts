/** From the symbolic constants of debug info to their numbers, and back. */
import { between, type Release, type Releases, since, until } from '../releases/release.js';
import { DEBUG_CONSTANT_FAMILIES, type DebugConstantFamily } from './debug-constant-table.js';
import type { DebugKeywords } from './metadata.js';

/** The names that a release has changed or added in a way that a writer must know of. */
export const DATED_DEBUG_CONSTANTS: Readonly<Record<string, Releases | undefined>> = {
  DW_TAG_auto_variable: until(3.7),
  DW_TAG_arg_variable: until(3.7),
  DW_CC_LLVM_OpenCLKernel: until(20),
  DW_CC_LLVM_DeviceKernel: since(21),
  DW_LANG_Kotlin: since(16),
  DW_LANG_Zig: since(16),
  DW_LANG_Crystal: since(16),
  DW_LANG_C_plus_plus_17: since(16),
  DW_LANG_C_plus_plus_20: since(16),
  DW_LANG_C17: since(16),
  DW_LANG_Fortran18: since(16),
  DW_LANG_Ada2005: since(16),
  DW_LANG_Ada2012: since(16),
  DW_LANG_Mojo: since(17),
  DW_LANG_HIP: since(19),
  DW_LANG_Assembly: since(19),
  DW_LANG_C_sharp: since(19),
  DW_LANG_GLSL: since(19),
  DW_LANG_GLSL_ES: since(19),
  DW_LANG_HLSL: since(19),
  DW_LANG_OpenCL_CPP: since(19),
  DW_LANG_CPP_for_OpenCL: since(19),
  DW_LANG_SYCL: since(19),
  DW_LANG_Ruby: since(19),
  DW_LANG_Move: since(19),
  DW_LANG_Hylo: since(19),
  DW_LANG_Metal: since(20),
  DW_OP_LLVM_fragment: since(4),
  DW_OP_LLVM_convert: since(9),
  DW_OP_LLVM_tag_offset: since(9),
  DW_OP_LLVM_entry_value: since(10),
  DW_OP_LLVM_implicit_pointer: since(12),
  DW_OP_LLVM_arg: since(13),
  DW_OP_LLVM_extract_bits_sext: since(19),
  DW_OP_LLVM_extract_bits_zext: since(19),
  DIFlagBlockByrefStruct: until(9),
  DIFlagReservedBit4: since(10),
  DIFlagExternalTypeRef: until(4),
  DIFlagReserved: between(5, 9),
  DIFlagExportSymbols: since(10),
  DIFlagMainSubprogram: between(4, 8),
  DIFlagArgumentNotModified: between(9, 9),
  DIFlagFixedEnum: between(7, 7),
  DIFlagEnumClass: since(8),
  DIFlagTrivial: between(7, 8),
  DIFlagNonTrivial: since(9),
  DIFlagIndirectVirtualBase: since(4),
  DIFlagSingleInheritance: since(3.9),
  DIFlagMultipleInheritance: since(3.9),
  DIFlagVirtualInheritance: since(3.9),
  DIFlagIntroducedVirtual: since(3.9),
  DIFlagBitField: since(3.9),
  DIFlagNoReturn: since(4),
  DIFlagTypePassByValue: since(6),
  DIFlagTypePassByReference: since(6),
  DIFlagThunk: since(7),
  DIFlagBigEndian: since(8),
  DIFlagLittleEndian: since(8),
  DIFlagAllCallsDescribed: since(8),
  DebugDirectivesOnly: since(8),
  DISPFlagPure: since(9),
  DISPFlagElemental: since(9),
  DISPFlagRecursive: since(9),
  DISPFlagMainSubprogram: since(9),
  DISPFlagDeleted: since(10),
  DISPFlagObjCDirect: since(10),
  CSK_SHA256: since(11),
  Apple: since(17),
  DIFlagNameIsSimplified: since(22),
};

interface Constant {
  readonly code: number;
  /** The one object that every field with just this name shares. */
  readonly keywords: DebugKeywords;
}

const families: Partial<Record<DebugConstantFamily, ReadonlyMap<string, Constant>>> = {};

function constantsOf(family: DebugConstantFamily): ReadonlyMap<string, Constant> {
  const { prefix, codes } = DEBUG_CONSTANT_FAMILIES[family];
  return (families[family] ??= new Map(
    Object.entries(codes()).map(([name, code]) => [
      prefix + name,
      { code, keywords: { kind: 'keywords', words: [prefix + name] } },
    ]),
  ));
}

export function isDebugConstantOf(family: DebugConstantFamily, word: string): boolean {
  return constantsOf(family).has(word);
}

let everyCode: Map<string, number> | undefined;

function codeOf(word: string): number | undefined {
  everyCode ??= new Map(
    (Object.keys(DEBUG_CONSTANT_FAMILIES) as DebugConstantFamily[]).flatMap((family) =>
      [...constantsOf(family)].map(([name, { code }]) => [name, code] as const),
    ),
  );
  return everyCode.get(word) ?? (/^\d+$/.test(word) ? Number(word) : undefined);
}

/** The field that holds these constants, as in `debugConstant('DW_OP_deref')`. Throws for a name that LLVM lacks. */
export function debugConstant(...words: string[]): DebugKeywords {
  const unknown = words.find((word) => codeOf(word) === undefined);
  if (unknown !== undefined) throw new Error(`debug info has no constant '${unknown}'`);
  return { kind: 'keywords', words };
}

/** The number that the constants stand for together. Undefined if one of them is not known. */
export function debugConstantValue({ words }: DebugKeywords): number | undefined {
  let value = 0;
  for (const word of words) {
    const code = codeOf(word);
    if (code === undefined) return undefined;
    value = (value | code) >>> 0;
  }
  return value;
}

/** The constants of a family that a release has, in the order of the table. */
function constantsIn(family: DebugConstantFamily, release: Release): Constant[] {
  return [...constantsOf(family)].flatMap(([name, constant]) => {
    const releases = DATED_DEBUG_CONSTANTS[name];
    return releases === undefined || (releases.since <= release && release <= releases.until) ? constant : [];
  });
}

/** The keywords of a family by their numbers, as a release spells them. */
export function debugConstantsByCode(family: DebugConstantFamily, release: Release): Map<number, DebugKeywords> {
  return new Map(
    constantsIn(family, release)
      .reverse()
      .map(({ code, keywords }) => [code, keywords]),
  );
}

/** The pairs of bits in `DIFlags` that each hold one of three values, which LLVM prints first. */
const FLAG_FIELDS = [0x3, 0x30000];
const INDIRECT_VIRTUAL_BASE = 0x24;

/** Splits flags into their keywords as a release does. Bits without one stay a number. */
export function debugFlagSplitter(
  family: 'flag' | 'subprogramFlag',
  release: Release,
): (bits: number) => DebugKeywords {
  const names = debugConstantsByCode(family, release);
  const known = new Map<number, DebugKeywords>();
  const split = (bits: number): DebugKeywords => {
    const wide = family === 'flag' ? FLAG_FIELDS.map((mask) => bits & mask).concat(INDIRECT_VIRTUAL_BASE) : [];
    const words: string[] = [];
    let rest = bits;
    for (const part of [...wide, ...Array.from({ length: 31 }, (_, bit) => 1 << bit)]) {
      if (part === 0 || (rest & part) !== part || !names.has(part)) continue;
      words.push(names.get(part)!.words[0]);
      rest &= ~part;
    }
    return { kind: 'keywords', words: rest === 0 ? words : [...words, `${rest >>> 0}`] };
  };
  return (bits) => known.get(bits) ?? known.set(bits, split(bits)).get(bits)!;
}

// prettier-ignore
const ARGUMENT_COUNTS: Readonly<Record<string, number | undefined>> = {
  DW_OP_constu: 1, DW_OP_consts: 1, DW_OP_deref_size: 1, DW_OP_plus_uconst: 1, DW_OP_regx: 1, DW_OP_LLVM_tag_offset: 1,
  DW_OP_LLVM_entry_value: 1, DW_OP_LLVM_arg: 1, DW_OP_bregx: 2, DW_OP_bit_piece: 2, DW_OP_LLVM_fragment: 2,
  DW_OP_LLVM_convert: 2, DW_OP_LLVM_extract_bits_sext: 2, DW_OP_LLVM_extract_bits_zext: 2,
};

/** How many arguments follow an operation of a `DIExpression`. Before LLVM 5, `plus` and `minus` took one too. */
export function debugOperationArgumentCount(operation: string): number {
  return ARGUMENT_COUNTS[operation] ?? (operation.startsWith('DW_OP_breg') ? 1 : 0);
}
